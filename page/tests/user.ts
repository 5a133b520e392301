// A user of the page. Every test also fails on a request, a console error or a dialog.

import { readFile } from "node:fs/promises";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import { PAGE_URL } from "./browser";

export { expect };

const WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

export const HOSTILE = `<img src=x onerror=alert(1)><script>alert(2)</script>`;

export const file = (name: string, text: string) => ({
  name,
  mimeType: "text/plain",
  buffer: Buffer.from(text),
});

export class User {
  constructor(readonly page: Page) {}

  /** The tab on show. */
  get tab() {
    return this.page.locator("main > section:not([hidden])");
  }

  get verdict() {
    return this.tab.locator(".verdict[aria-busy=false]");
  }

  get alert() {
    return this.tab.getByRole("alert");
  }

  open(link = "") {
    return this.page.goto(PAGE_URL + link);
  }

  goTo(tab: string) {
    return this.page.getByRole("link", { name: tab }).click();
  }

  button(name: string | RegExp) {
    return this.tab.getByRole("button", { name, exact: true });
  }

  field(name: string) {
    return this.tab.getByRole("textbox", { name, exact: true });
  }

  async press(...names: string[]) {
    for (const name of names) await this.button(name).click();
  }

  choose(name: string) {
    return this.tab.getByRole("radio", { name, exact: true }).click();
  }

  /** The text of the file that a button saves. */
  async save(name: string) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return readFile(await download.path(), "utf8");
  }

  /** Fails on any finding of axe against WCAG, or on sideways scrolling. */
  async audit() {
    const axe = new AxeBuilder({ page: this.page }).withTags(WCAG);
    const findings = (await axe.analyze()).violations.flatMap(({ id, nodes }) =>
      nodes.map(({ target }) => `${id}: ${target}`),
    );
    expect(findings).toEqual([]);
    const width = await this.page.evaluate(() => document.documentElement.scrollWidth);
    expect(width).toBeLessThanOrEqual(this.page.viewportSize()?.width ?? 0);
  }
}

export const test = base.extend<{ user: User }>({
  user: async ({ page, context }, use) => {
    const faults: string[] = [];
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(PAGE_URL) && !/^(blob|data):/.test(url)) faults.push(`request: ${url}`);
    });
    context.on("console", (message) => {
      if (message.type() === "error") faults.push(`console: ${message.text()}`);
    });
    context.on("weberror", (error) => faults.push(`uncaught: ${error.error()}`));
    context.on("dialog", (dialog) => {
      faults.push(`dialog: ${dialog.message()}`);
      dialog.dismiss();
    });
    await use(new User(page));
    expect(faults).toEqual([]);
  },
});
