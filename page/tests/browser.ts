// The browser and the files that the tests and the benchmark use.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PAGE_FILE = join(ROOT, "target/page/tchisla.html");
export const PAGE_URL = pathToFileURL(PAGE_FILE).href;

export const PHONE = { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

const onPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
  .find(existsSync);

export const launchOptions = { executablePath: process.env.CHROMIUM ?? onPath };

/** What one of the two programs prints. A wrong answer ends it with 1, which is no failure here. */
export function command(program: string, words: string[], folder = ROOT): string {
  const path = join(process.env.TCHISLA_PROGRAMS ?? join(ROOT, "target/debug"), program);
  try {
    return execFileSync(path, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
  } catch (error) {
    const { status, stdout } = error as { status?: number; stdout: string };
    if (status === 1) return stdout;
    throw error;
  }
}
