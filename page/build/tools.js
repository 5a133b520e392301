// Finds and runs the programs that the build needs.

import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PAGE = join(ROOT, "page");
export const TARGET = "wasm32-unknown-unknown";
const OLDEST_NODE = 26;

/**
 * @param {string} program
 * @param {string[]} words
 * @param {import("node:child_process").SpawnSyncOptions} options
 */
function spawn(program, words, options) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = program === "npm" && process.platform === "win32";
  return spawnSync(program, words, { cwd: ROOT, shell, ...options });
}

/**
 * What a program prints, or nothing if it is absent or fails.
 * @param {string} program
 * @param {string[]} words
 */
export function outputOf(program, words) {
  const { status, stdout } = spawn(program, words, {});
  return status === 0 ? stdout.toString().trim() : undefined;
}

/**
 * Runs a program, and ends the build if it fails.
 * @param {string} program
 * @param {string[]} words
 */
export function run(program, words, cwd = ROOT) {
  if (spawn(program, words, { cwd, stdio: "inherit" }).status !== 0) {
    console.error(`The page was not built: \`${program} ${words.join(" ")}\` failed.`);
    process.exit(1);
  }
}

/** Each missing tool, with how to get it. */
export function missingTools() {
  const missing = [];
  if (Number.parseInt(process.versions.node, 10) < OLDEST_NODE) {
    missing.push(`Node.js ${OLDEST_NODE} or later (this is ${process.versions.node})`);
  }
  if (!outputOf("npm", ["--version"])) {
    missing.push("npm, which comes with Node.js");
  }
  if (!outputOf("cargo", ["--version"])) {
    missing.push("Rust: install it with rustup, so that `cargo` is on the PATH");
  }
  const library = outputOf("rustc", ["--print", "target-libdir", "--target", TARGET]);
  if (!library || !existsSync(library)) {
    missing.push(`Rust's WebAssembly target: run \`rustup target add ${TARGET}\``);
  }
  return missing;
}

/** Installs the npm packages, unless they are newer than the lock file. */
export function installPackages() {
  const changed = (/** @type {string} */ file) =>
    statSync(join(PAGE, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changed("node_modules/.package-lock.json") < changed("package-lock.json")) {
    run("npm", ["ci", "--ignore-scripts"], PAGE);
  }
}
