import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./browser";
import { expect, file, HOSTILE, test, User } from "./user";

const VERSION_1 = join(ROOT, "fixtures/progress/version-1.json");
const KEY = "tchisla.progress";

const tally = (user: User) => user.tab.locator(".tally");
const goal = (user: User) => user.tab.getByRole("heading", { level: 2 });

test("a player's best stands against the record, and survives a reload", async ({ user }) => {
  await user.open();
  await expect(goal(user)).toHaveText("Make 1 from 4s");
  await user.audit();
  await user.field("Answer").fill("44/44");
  await expect(user.button("1: your best 4, record 2")).toBeVisible();
  await user.press("Clear");
  const keypad = user.tab.getByRole("group", { name: "Keypad" });
  for (const name of ["4", "Divided by", "4"]) await keypad.getByLabel(name).click();
  await expect(tally(user)).toHaveText("1 solved · 1 record");
  await user.field("Answer").fill("444/444");
  await expect(user.verdict).toHaveAttribute("data-verdict", "correct");
  await user.field("Answer").press("Enter");
  await expect(goal(user)).toHaveText("Make 2 from 4s");
  await user.page.reload();
  await expect(user.button("1: your best 2, record 2")).toBeVisible();
  await user.audit();
});

test("there is a board for each digit and for four fours, with hints", async ({ user }) => {
  await user.open();
  await user.choose("7");
  await expect(goal(user)).toHaveText("Make 1 from 7s");
  await user.press("Later targets", "150");
  await expect(goal(user)).toHaveText("Make 150 from 7s");
  await user.choose("Four 4s");
  await user.press("7", "Hint");
  await expect(user.tab.getByRole("list", { name: "Hints" })).toContainText("last operation");
  await user.field("Answer").fill("44/4-4");
  await expect(user.button("7: solved")).toBeVisible();
  await user.audit();
});

test("the board is worked by keyboard", async ({ user }) => {
  await user.open("#play?board=9&target=5");
  await user.button("5").focus();
  await user.page.keyboard.press("ArrowRight");
  await user.page.keyboard.press("Enter");
  await expect(goal(user)).toHaveText("Make 6 from 9s");
  await user.page.keyboard.type("sqrt(9)!");
  await expect(tally(user)).toHaveText("1 solved · 1 record");
});

test("progress of format 1 loads whole, and is saved as it was", async ({ user }) => {
  await user.open("#play?board=2");
  await user.tab.getByLabel("Load progress").setInputFiles(VERSION_1);
  await expect(user.tab.getByText("Loaded 8 new or shorter answers.")).toBeVisible();
  await expect(user.button("100: your best 6, record 5")).toBeVisible();
  expect(await user.save("Save progress")).toBe(readFileSync(VERSION_1, "utf8"));
});

test("a bad file costs nothing, and its text stays text", async ({ user }) => {
  await user.open();
  await user.field("Answer").fill("4/4");
  const load = (text: string) =>
    user.tab.getByLabel("Load progress").setInputFiles(file("progress.json", text));
  await load(HOSTILE);
  await expect(user.alert).toContainText("not a file that Save progress wrote");
  const header = { format: "tchisla-progress", version: 1, playing: HOSTILE };
  await load(JSON.stringify({ ...header, version: 9 }));
  await expect(user.alert).toContainText("later Tchisla");
  await load(JSON.stringify({ ...header, boards: { 4: { 1: HOSTILE, 2: "4" }, [HOSTILE]: {} } }));
  await expect(user.tab.getByText("Left out 2 wrong answers.")).toBeVisible();
  await expect(tally(user)).toHaveText("1 solved · 1 record");
});

for (const [state, broken] of [
  [
    "full",
    "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
  ],
  ["refused", "Object.defineProperty(window, 'localStorage', { get() { throw new Error() } })"],
] as const) {
  test(`where storage is ${state}, it says so and still works`, async ({ user }) => {
    await user.page.addInitScript(broken);
    await user.open();
    await user.field("Answer").fill("4/4");
    await expect(tally(user)).toHaveText("1 solved · 1 record");
    await expect(user.alert).toContainText("won't store your progress");
    expect(JSON.parse(await user.save("Save progress")).boards).toEqual({ 4: { 1: "4/4" } });
  });
}

test("what a later release stored is not written over unasked", async ({ user }) => {
  const later = JSON.stringify({ format: "tchisla-progress", version: 2 });
  const stored = () => user.page.evaluate((key) => localStorage.getItem(key), KEY);
  await user.open();
  await user.page.evaluate((item) => localStorage.setItem(...item), [KEY, later] as const);
  await user.page.reload();
  await user.field("Answer").fill("4/4");
  await expect(tally(user)).toHaveText("1 solved · 1 record");
  expect(await stored()).toBe(later);
  await user.audit();
  await user.press("Replace the stored progress");
  expect(await stored()).toContain("4/4");
});

test("two tabs lose none of each other's progress", async ({ user, context }) => {
  const other = new User(await context.newPage());
  await user.open("#play?board=4&target=1");
  await other.open("#play?board=4&target=2");
  await user.field("Answer").fill("4/4");
  await expect(tally(user)).toContainText("1 solved");
  await other.field("Answer").fill("√4");
  await expect(tally(other)).toContainText("2 solved");
  await expect(tally(user)).toContainText("2 solved");
});
