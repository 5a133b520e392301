import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./browser";
import { expect, file, HOSTILE, test, type User } from "./user";

const paper = (user: User, title: string) => user.tab.frameLocator(`iframe[title="${title}"]`);
const hand = (user: User, ...files: ReturnType<typeof file>[]) =>
  user.tab.getByLabel("Choose sheets").setInputFiles(files);

/** Presses Print, and says which document's dialog would open. */
async function printed(user: User) {
  const frame = user.tab.locator("iframe[aria-busy=false]:visible");
  await frame.evaluate((element: HTMLIFrameElement) => {
    const inner = element.contentWindow as Window;
    inner.print = () => element.setAttribute("data-printed", element.title);
  });
  await user.press("Print");
  return frame.getAttribute("data-printed");
}

test("a worksheet is made and printed, and its answers graded by its key", async ({ user }) => {
  await user.open("#teach?rules=four-fours");
  await user.audit();
  await user.field("Title").fill("Year 8");
  await user.field("Targets").fill("1-3");
  await user.field("Questions").fill("");
  await user.press("Make the worksheet");
  await expect(paper(user, "Worksheet").getByRole("heading", { name: "Year 8" })).toBeVisible();
  expect(await printed(user)).toBe("Worksheet");
  await user.audit();
  const sheet = await user.save("Save as text");
  await user.choose("Answer key");
  await expect(paper(user, "Answer key").locator("mfrac").first()).toBeVisible();
  expect(await printed(user)).toBe("Answer key");
  expect(await user.save("Save for grading")).toMatch(/^target,digit,count,answer,status,rules\n/);

  await user.choose("Grade answers");
  await user.press("Use the worksheet's");
  const filled = (answer: string) => sheet.replace(/^(1\D.*=).*$/m, `$1 ${answer}`);
  await hand(user, file("ada.txt", filled("44/44")), file("ben.txt", filled("4+4+4+4")));
  await expect(user.tab.getByRole("status")).toHaveText("2 candidates, 3 puzzles");
  expect(await printed(user)).toBe("Report");
  expect(await user.save("Save")).toContain("<math");
  const table = await user.save("Save as CSV");
  expect(table).toMatch(/ada,.*correct/);
  expect(table).toMatch(/ben,.*wrong-value/);
  expect(table.match(/missing/g)).toHaveLength(4);
  await user.audit();
});

test("files and folders are dropped in, and the report's links stay in it", async ({
  user,
  context,
}) => {
  await user.open("#teach");
  await user.choose("Grade answers");
  const mark = await user.tab.getByText("Drop answer sheets here").boundingBox();
  const files = [join(ROOT, "fixtures/interview/answers"), test.info().outputPath("eve.txt")];
  writeFileSync(files[1] as string, "8#4 = 4/.4");
  const drag = {
    x: mark?.x ?? 0,
    y: mark?.y ?? 0,
    data: { items: [], files, dragOperationsMask: 1 },
  };
  const session = await context.newCDPSession(user.page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, ...drag });
  }
  await expect(user.tab.getByRole("status")).toContainText("5 candidates");
  const report = paper(user, "Report");
  await report.getByRole("link", { name: "eve" }).first().click();
  await expect(report.locator(":target")).toContainText("forbid decimal points");
  await expect(report.locator("body")).not.toContainText("--allow");
});

test("names, titles and answers stay text", async ({ user }) => {
  await user.open("#teach");
  await user.field("Title").fill(HOSTILE);
  await user.press("Make the worksheet");
  await expect(paper(user, "Worksheet").locator("h1")).toHaveText(HOSTILE);
  await user.choose("Grade answers");
  await hand(user, file("<img src=x>.csv", `Name,Puzzle,Answer\n${HOSTILE},8#4,${HOSTILE}`));
  await expect(paper(user, "Report").locator("body")).toContainText("<img src=x onerror");
  await expect(paper(user, "Report").locator("img, script")).toHaveCount(0);
  await expect(user.button("Remove <img src=x>.csv")).toBeVisible();
});

test("what can't be made or read is refused by cause", async ({ user }) => {
  await user.open("#teach");
  await user.field("Targets").fill("1-5");
  await user.press("Make the worksheet");
  await expect(user.alert).toContainText("5 of the 12 puzzles");
  await user.choose("Grade answers");
  await hand(user, file("class.xlsx", "PK\x03\x04 cut short"));
  await expect(user.alert).toContainText("class.xlsx");
  await user.press("Remove class.xlsx");
  await hand(user, file("ada.txt", "8#4 = 4+4"));
  const key = file("key.csv", "target,digit,count,answer\n8,4,2,4*4");
  await user.tab.getByLabel("Choose a key").setInputFiles(key);
  await expect(user.alert).toContainText("key.csv can't be used as the key");
  await user.audit();
});

test("files past the page's limits are refused", async ({ user }) => {
  await user.open("#teach");
  await user.choose("Grade answers");
  const large = test.info().outputPath("large.csv");
  writeFileSync(large, "");
  truncateSync(large, 51e6);
  await user.tab.getByLabel("Choose sheets").setInputFiles(large);
  await expect(user.alert).toContainText("limit of 50 MB");
  await hand(user, file("long.csv", `Puzzle,Answer\n${"8#4,4+4\n".repeat(100_001)}`));
  await expect(user.alert).toContainText("limit of 100000 answers");
});
