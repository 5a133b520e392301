// The page says what the programs say. The cases are the project's own, and more of the same kinds
// from the folder that TCHISLA_SHARED names, if it is set.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { command, ROOT } from "./browser";
import { expect, test } from "./user";

const shared = process.env.TCHISLA_SHARED;
const SOURCES = {
  fixtures: join(ROOT, "fixtures"),
  ...(shared && { cases: join(shared, "cases") }),
};

test.setTimeout(600_000);

/** The rows of a table with a header. */
function table(path: string, separator = "\t"): Record<string, string>[] {
  const lines = readFileSync(path, "utf8").split("\n").filter(Boolean);
  const [names = [], ...rows] = lines.map((line) => line.split(separator));
  return rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at] ?? ""])));
}

const words = (flags = "") => flags.split(" ").filter(Boolean);

/** A link's fields have the names of the command's flags. */
function link(tab: string, flags: string[], fields: Record<string, string> = {}) {
  for (let at = 0; at < flags.length; at += 2) {
    const name = flags[at]?.slice(2) ?? "";
    fields[name] = [fields[name], flags[at + 1]].filter(Boolean).join();
  }
  return `#${tab}?${new URLSearchParams(fields)}`;
}

for (const [source, folder] of Object.entries(SOURCES)) {
  for (const name of ["verdicts.tsv", "spellings.tsv"]) {
    test(`the verdicts of ${source}/${name}`, async ({ user }) => {
      const rows = table(join(folder, name));
      expect(rows.length).toBeGreaterThan(0);
      for (const { puzzle = "", flags, answer = "", verdict = "" } of rows) {
        // An empty field is not an answer yet.
        if (!answer.trim()) continue;
        await user.open(link("check", words(flags), { target: puzzle }));
        await expect(user.field("Target")).toHaveValue(puzzle);
        await user.field("Answer").fill(answer);
        const shown = await user.verdict.getAttribute("data-verdict");
        const asked = ["check", "--format", "json", ...words(flags), "--", puzzle, answer];
        const said = command("tchisla-verify", asked).trim().split("\n");
        expect
          .soft(
            said.map((line) => JSON.parse(line).verdict),
            answer,
          )
          .toContain(shown);
        expect.soft(verdict.split("|"), answer).toContain(shown);
      }
    });
  }
}

const SHEETS = {
  "fixtures/sheets": join(ROOT, "fixtures/sheets"),
  "fixtures/sheets/cases": join(ROOT, "fixtures/sheets/cases"),
  ...(shared && { "cases/sheets": join(shared, "cases/sheets") }),
};

for (const [name, sheets] of Object.entries(SHEETS)) {
  test(`the reports on ${name}`, async ({ user }) => {
    const list = join(sheets, "expected.tsv");
    const rows: Record<string, string>[] = existsSync(list)
      ? table(list)
      : readdirSync(sheets, { withFileTypes: true })
          .filter((it) => it.isFile())
          .map((it) => ({ file: it.name }));
    expect(rows.length).toBeGreaterThan(0);
    for (const { file = "", flags } of rows) {
      await user.open(link("teach", words(flags)));
      await user.choose("Grade answers");
      await user.tab.getByLabel("Choose sheets").setInputFiles(join(sheets, file));
      const said = (format: string) =>
        command("tchisla-verify", ["grade", file, "--format", format, ...words(flags)], sheets);
      // The command's notes on the rules name its flags.
      const plain = (csv: string) => csv.replace(/"?(these rules forbid|it would be right).*/g, "");
      expect.soft(plain(await user.save("Save as CSV")), file).toBe(plain(said("csv")));
      expect.soft(await user.save("Save"), file).toBe(said("html"));
      await user.press(`Remove ${file}`);
    }
  });
}

test("the report on an interview with a key", async ({ user }) => {
  const answers = join(ROOT, "fixtures/interview/answers");
  const files = readdirSync(answers).sort();
  await user.open("#teach");
  await user.choose("Grade answers");
  await user.tab.getByLabel("Choose a key").setInputFiles(join(answers, "../key.csv"));
  await user.tab.getByLabel("Choose sheets").setInputFiles(files.map((it) => join(answers, it)));
  const asked = ["grade", ...files, "--key", "../key.csv", "--format", "html"];
  expect(await user.save("Save")).toBe(command("tchisla-verify", asked, answers));
});

test("the record counts", async ({ user }) => {
  const puzzles = readFileSync(join(ROOT, "fixtures/speed-sample.txt"), "utf8").trim().split(/\s+/);
  const rows = table(join(ROOT, "fixtures/key/best-known.csv"), ",");
  const records = new Map(rows.map((row) => [`${row.target}#${row.digit}`, row.count]));
  await user.open(link("solve", [], { target: puzzles.join(" ") }));
  await expect(user.tab.locator("[data-status=solved] .count")).toHaveText(
    puzzles.map((puzzle) => `${records.get(puzzle)} digits`),
  );
});
