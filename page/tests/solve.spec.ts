import { expect, test } from "./user";

test("hints come one at a time, and the rest only when asked for", async ({ user }) => {
  await user.open("#solve");
  await user.audit();
  await user.press("100 from 2s");
  await expect(user.tab.locator("[data-status=solved] .count")).toHaveText("5 digits");
  const hints = user.tab.getByRole("list", { name: "Hints" }).getByRole("listitem");
  await expect(hints).toHaveCount(0);
  await user.press("Hint");
  await expect(hints).toHaveText([/^The last operation is/]);
  await user.press("Next hint");
  await expect(hints).toHaveCount(2);
  await expect(user.tab.locator("math")).toHaveCount(0);

  await user.press("Answer", "Steps", "Other answers");
  await expect(user.tab.locator(".steps li").last()).toContainText("= 100");
  await expect(user.tab.getByRole("figure", { name: "Other answers" })).toBeVisible();
  await user.audit();
  const answer = await user.tab.locator(".answer code").innerText();
  await user.goTo("Check");
  await user.field("Answer").fill(answer);
  await expect(user.verdict).toHaveAttribute("data-verdict", "best");
});

test("a range of any length is solved a screenful at a time", async ({ user }) => {
  await user.open("#solve?target=1-99999999&digit=7");
  const solved = user.tab.locator("[data-status=solved]");
  await expect(solved).toHaveCount(100);
  await expect(user.tab.locator("math")).toHaveCount(0);
  await user.press("Later puzzles");
  await expect(solved.first()).toContainText("101 from 7s");
  await user.tab.getByLabel("Show answers").check();
  await expect(user.tab.locator("math")).toHaveCount(100);
  await solved.first().locator("summary").click();
  await user.press("Steps");
  await expect(user.tab.locator(".steps li").last()).toContainText("= 101");
  await user.audit();
});

test("a long search shows its best so far, leaves the page free, and stops", async ({ user }) => {
  await user.open("#solve?target=98765432123457&digit=5");
  const count = user.tab.locator(".solution .count");
  await expect(count).toContainText("the best so far");
  await user.goTo("Check");
  await user.field("Answer").fill("5+5");
  await expect(user.verdict).toHaveAttribute("data-verdict", "wrong-value");
  await user.goTo("Solve");
  await expect(user.button("Stop")).toBeVisible();
  await Promise.all([
    Promise.race(user.page.workers().map((it) => it.waitForEvent("close"))),
    user.press("Stop"),
  ]);
  await expect(user.tab.getByText("The search was stopped.")).toBeVisible();
  await user.press("Answer");
  await expect(user.tab.locator(".answer math")).toBeVisible();
  await user.audit();
});

test("several long searches each show their best so far", async ({ user }) => {
  await user.open("#solve?target=7+98765432123457+12345678987654&digit=7");
  await expect(user.tab.locator(".solution .count")).toHaveText(["1 digit", /so far/, /so far/]);
  await user.press("Stop");
  await expect(user.tab.locator("[data-status=solved]")).toHaveCount(1);
});

test("where there is no answer, it says which rule would give one", async ({ user }) => {
  await user.open("#solve?target=113&rules=four-fours");
  await expect(user.tab.locator(".solution")).toContainText("No answer");
  await expect(user.tab.getByText(/There is one if you tick .* under Rules/)).toBeVisible();
  await user.button(/^Rules/).click();
  await user.tab.getByLabel("Gamma function").check();
  await expect(user.tab.locator("[data-status=solved] .count")).toHaveText("4 digits");
});

test("bad targets and rules are refused by cause", async ({ user }) => {
  await user.open("#solve");
  for (const [target, cause] of [
    ["", "Type a target"],
    ["9-1", "range is reversed"],
    ["1-999999999999", "past the limit"],
    ["5#0", "digit must be from 1 to 9"],
  ] as const) {
    await user.field("Target").fill(target);
    await user.press("Solve");
    await expect(user.alert).toContainText(cause);
  }
  await user.open("#solve?target=5&count=999");
  await expect(user.alert).toContainText("from 1 to 255");
  await user.audit();
});
