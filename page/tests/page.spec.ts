// What holds for the page as a whole: links, failures of the engine, and size.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { PAGE_FILE, PAGE_URL } from "./browser";
import { expect, HOSTILE, test, User } from "./user";

test("a link carries the puzzle and its rules, and no answer", async ({ user, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await user.open("#check");
  await user.field("Target").fill("22/7");
  await user.tab.getByLabel("Digit", { exact: true }).selectOption("7");
  await user.field("Answer").fill("7+7");
  await user.button(/^Rules/).click();
  await user.choose("Four fours");
  await user.field("Exact number of digits").fill("5");
  await user.tab.getByLabel("Percentages").check();
  await user.tab.getByLabel("Powers").uncheck();
  await user.press("Copy link");
  const link = await user.page.evaluate(() => navigator.clipboard.readText());
  const fields = "target=22%2F7&digit=7&rules=four-fours&count=5&allow=percent&forbid=pow";
  expect(link).toBe(`${PAGE_URL}#check?${fields}`);
  await expect(user.page).toHaveURL(link);

  const friend = new User(await context.newPage());
  await friend.page.goto(link);
  await expect(friend.field("Target")).toHaveValue("22/7");
  await expect(friend.button("Percent")).toBeVisible();
  await friend.field("Answer").fill("(7+7+7+7/7)/7");
  await expect(friend.verdict).toContainText("not exactly 5");
});

test("text in a link stays text, and a bad link can be left", async ({ user }) => {
  const text = encodeURIComponent(HOSTILE);
  await user.open(`#solve?target=${text}`);
  await expect(user.alert).toContainText("<img can't be used");
  await user.open(`#solve?target=5&digit=5&allow=${text}`);
  await expect(user.alert).toContainText("<img is not a rule word");
  await user.button(/^Rules/).click();
  await user.press("Reset the rules");
  await expect(user.tab.locator(".solution .count")).toHaveText("1 digit");
  await user.open(`#play?board=${text}&target=%E0%A4%A`);
  await expect(user.alert).toContainText("<img src=x");
  await user.press("Back to the board");
  await expect(user.tab.getByRole("heading", { name: "Make 1 from 4s" })).toBeVisible();
  await expect(user.page.locator("img")).toHaveCount(0);
});

test("a failure inside the engine costs a message and nothing else", async ({ user }) => {
  await user.open();
  await user.field("Answer").fill("4/4");
  await user.press("Next");
  await expect(user.tab.getByRole("heading", { name: "Make 2 from 4s" })).toBeVisible();
  await expect(user.verdict).toContainText("For example");
  // The engine's next call traps as it hands a string back.
  await user.page.workers()[0]?.evaluate(() => {
    TextDecoder.prototype.decode = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await user.field("Answer").fill("4");
  await expect(user.verdict).toContainText("The engine failed");
  await user.field("Answer").fill("√4");
  await expect(user.tab.locator(".tally")).toHaveText("2 solved · 2 records");
});

test("a browser that can't run the engine is told so", async ({ user }) => {
  await user.page.addInitScript("delete window.WebAssembly");
  await user.open();
  await expect(user.alert).toContainText("can't start in this browser");
});

test("it is at most 5 MB, and 2 MB gzipped", () => {
  const page = readFileSync(PAGE_FILE);
  expect(page.length).toBeLessThanOrEqual(5e6);
  expect(gzipSync(page).length).toBeLessThanOrEqual(2e6);
});
