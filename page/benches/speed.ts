// Prints the page's sizes and times. TCHISLA_PROGRAMS names a folder of release builds to compare with.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { command, PAGE_FILE, ROOT } from "../tests/browser";
import { expect, file, test } from "../tests/user";

const RUNS = 5;
const PUZZLES = readFileSync(join(ROOT, "fixtures/speed-sample.txt"), "utf8").trim().split(/\s+/);

function report(what: string, times: number[]) {
  const sorted = times.toSorted((one, other) => one - other).map(Math.round);
  console.log(`${what}: median ${sorted[sorted.length >> 1]} ms, worst ${sorted.at(-1)} ms`);
}

async function throttle(page: Page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
}

/** Starts a clock at the next event of a type, to stop at the first frame with `selector` in it. */
async function stopwatch(page: Page, type: string, selector: string) {
  const watch = await page.evaluateHandle(
    ([type, selector]) => ({
      time: new Promise<number>((resolve) => {
        const start = ({ timeStamp }: Event) => {
          const observer = new MutationObserver(() => {
            if (!document.querySelector(selector)) return;
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
          });
          observer.observe(document.body, { subtree: true, childList: true, attributes: true });
        };
        addEventListener(type, start, { once: true, capture: true });
      }),
    }),
    [type, selector] as const,
  );
  return () => watch.evaluate(({ time }) => time);
}

test("size", () => {
  const page = readFileSync(PAGE_FILE);
  console.log(`${page.length} bytes, ${gzipSync(page).length} gzipped`);
});

test("opening, throttled", async ({ user, page }) => {
  await throttle(page);
  // The keypad's operators are the last thing that the engine supplies.
  await page.addInitScript(() => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector("[aria-label=Plus]")) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => performance.mark("usable")));
    }).observe(document, { subtree: true, childList: true });
  });
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    await page.goto("about:blank");
    await user.open();
    const mark = await page.waitForFunction(
      () => performance.getEntriesByName("usable")[0]?.startTime,
    );
    times.push(Number(await mark.jsonValue()));
  }
  report("from opening to usable", times);
});

for (const link of ["#check?target=1024&digit=8", "#check", "#play?board=8&target=1024"]) {
  test(`typing in ${link}, throttled`, async ({ user, page }) => {
    await throttle(page);
    await user.open(link);
    await user.field("Answer").focus();
    const times = [];
    for (const key of "sqrt((sqrt(8)+sqrt(8))^8)+8!/8!-8/8") {
      const time = await stopwatch(page, "keydown", ".verdict[aria-busy=false] .headline");
      await page.keyboard.press(key);
      times.push(await time());
    }
    report("from a key press to its verdict", times);
  });
}

test("solving", async ({ user, page }) => {
  const times = { page: [] as number[], native: [] as number[] };
  for (let run = 0; run < RUNS; run++) {
    await page.goto("about:blank");
    await user.open("#solve");
    await user.field("Target").fill(PUZZLES.join(" "));
    const time = await stopwatch(page, "submit", ".solve:not(:has(.working)) .solutions");
    await user.press("Solve");
    times.page.push(await time());
    await expect(user.tab.locator("[data-status=solved]")).toHaveCount(PUZZLES.length);
    const start = performance.now();
    command("tchisla", ["solve", "--threads", "1", ...PUZZLES]);
    times.native.push(performance.now() - start);
  }
  report(`${PUZZLES.length} puzzles in the page`, times.page);
  report("and on one native thread", times.native);
});

test("grading", async ({ user, page }) => {
  const key = command("tchisla", ["solve", "1-100", "--rules", "four-fours", "--format", "csv"]);
  const rows = key.trim().split("\n").slice(1);
  const answers = rows.map((row) => row.split(",")[3]);
  // Each made-up pupil gives a neighbouring puzzle's answer to one puzzle in five.
  const pupil = (_: unknown, who: number) => [
    `Pupil ${who + 1}`,
    ...answers.map((right, at) => ((at + who) % 5 ? right : answers.at(at - 1))),
  ];
  const header = ["Name", ...answers.map((_, at) => `Make ${at + 1}`)];
  const form = [header, ...Array.from({ length: 28 }, pupil)].join("\n");
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    await page.goto("about:blank");
    await user.open("#teach");
    await user.choose("Grade answers");
    await user.tab.getByLabel("Choose a key").setInputFiles(file("key.csv", key));
    await user.button("Remove key.csv").waitFor();
    const time = await stopwatch(page, "change", "iframe[aria-busy=false]");
    await user.tab.getByLabel("Choose sheets").setInputFiles(file("class.csv", form));
    times.push(await time());
    await expect(user.tab.getByRole("status")).toHaveText("28 candidates, 100 puzzles");
  }
  report("a class of 28 with 100 puzzles, until its report is drawn", times);
});
