import { expect, test } from "./user";

test("an answer is typeset, valued, counted and judged as it is typed", async ({ user }) => {
  await user.open("#check?target=100&digit=2");
  await user.field("Answer").pressSequentially("((22-2)/");
  await expect(user.verdict).toContainText("Unfinished");
  await expect(user.tab.locator(".display math")).toContainText("22−2");
  await user.field("Answer").pressSequentially("2)");
  await expect(user.verdict).toContainText("Not 100");
  await expect(user.tab.locator(".display .value")).toHaveText("= 10");
  await user.audit();
  await user.field("Answer").pressSequentially("^2");
  await expect(user.verdict).toContainText("Right, and the shortest5 digits");
  await expect(user.tab.locator(".display msup mfrac")).toBeVisible();
  await user.audit();
});

test("the fault is marked, and the rules can be changed", async ({ user }) => {
  await user.open("#check?target=12&digit=4");
  await user.field("Answer").fill("√4 + 4/.4");
  await expect(user.tab.locator("mark")).toHaveText(".4");
  await expect(user.verdict).toContainText("forbid decimal points");
  await expect(user.verdict).not.toContainText("--");
  await user.button(/^Rules/).click();
  await user.tab.getByLabel("Decimal points").check();
  await expect(user.verdict).toHaveAttribute("data-verdict", "correct");
  await user.audit();
});

test("the keypad edits at the caret, and has what the rules allow", async ({ user }) => {
  await user.open("#check?target=27&digit=3&forbid=factorial&allow=gamma");
  await user.press("3", "3", "Move left", "Power", "Move right", "Square root", "Delete");
  await expect(user.field("Answer")).toHaveValue("3^3");
  await expect(user.verdict).toHaveAttribute("data-verdict", "best");
  await expect(user.button("Factorial")).toHaveCount(0);
  await user.press("Clear", "Gamma", "3", "Close bracket");
  await expect(user.tab.locator(".display .value")).toHaveText("= 2");
});

test("a phone's own keyboard stays away until it is asked for", async ({ user, isMobile }) => {
  await user.open("#check");
  await expect(user.field("Answer")).toHaveAttribute("inputmode", "none");
  const toggle = user.button("Use the device's keyboard");
  await expect(toggle).toBeVisible({ visible: isMobile });
  if (!isMobile) return;
  await toggle.tap();
  await expect(user.field("Answer")).toHaveAttribute("inputmode", "text");
  await expect(user.field("Answer")).toBeFocused();
});

test("the keys stay where they are, whatever the verdict", async ({ user }) => {
  await user.open("#check?target=7&digit=4");
  const empty = await user.button("Plus").boundingBox();
  await user.field("Answer").fill(`${"√(4/(4+".repeat(12)}4${"))".repeat(12)}`);
  await expect(user.verdict).toContainText("Not 7");
  expect(await user.button("Plus").boundingBox()).toEqual(empty);
});

test("without a target, an answer is held to the puzzle it names or solves", async ({ user }) => {
  await user.open("#check");
  await user.field("Answer").fill(String.raw`$\sqrt{(\sqrt{8}+\sqrt{8})^8}$`);
  await expect(user.verdict).toContainText("Taken as 1024 from 8s");
  await expect(user.verdict).toHaveAttribute("data-verdict", "best");
  await user.field("Answer").fill("9#4 = 4+4");
  await expect(user.verdict).toContainText("Not 9");
  await user.field("Answer").fill("√2");
  await expect(user.verdict).toContainText("Type a target");
});

test("past the records, a search tells whether an answer is the shortest", async ({ user }) => {
  await user.open("#check?target=40320&digit=8");
  await user.field("Answer").fill("8!*8/8");
  await expect(user.verdict).toContainText("takes 1 digit");
});

test("bad input gets the command's refusals", async ({ user }) => {
  await user.open("#check?target=1/0");
  await user.field("Answer").fill("4");
  await expect(user.verdict).toContainText("divides by zero");
  await user.field("Target").fill("4");
  await user.field("Answer").fill("4+".repeat(6000));
  await expect(user.verdict).toContainText("limit of 10000 characters");
  await user.field("Answer").fill(`${"-(".repeat(3000)}4${")".repeat(3000)}`);
  await expect(user.verdict).toHaveAttribute("data-verdict", "best");
});
