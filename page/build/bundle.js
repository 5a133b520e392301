// Puts the engine, the scripts, the styles and the font into one HTML file.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import subsetFont from "subset-font";
import { PAGE } from "./tools.js";

const FONT = "node_modules/@fontsource/noto-sans-math";
/** All that a typeset answer or value can show. */
const MATHS = "0123456789.+-−×·/()[]!%√Γ=≈<>^e*… ";

const read = (/** @type {string} */ path) => readFileSync(join(PAGE, path));

/**
 * @param {string} entry
 * @param {Record<string, string>} constants
 */
async function compile(entry, constants = {}) {
  const quoted = Object.entries(constants).map(([name, text]) => [name, JSON.stringify(text)]);
  const { outputFiles } = await build({
    entryPoints: [join(PAGE, "src", entry)],
    define: Object.fromEntries(quoted),
    target: ["chrome113", "firefox121", "safari17"],
    bundle: true,
    minify: true,
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

/** Phones have no maths font, and without one roots and brackets don't stretch. */
async function mathsFont() {
  const whole = read(`${FONT}/files/noto-sans-math-latin-400-normal.woff2`);
  const font = (await subsetFont(whole, MATHS, { targetFormat: "woff2" })).toString("base64");
  return `@font-face{font-family:"Tchisla Math";src:url(data:font/woff2;base64,${font})}
:root math{font-family:"Tchisla Math",math}`;
}

/** @param {Buffer} engine */
export async function bundle(engine) {
  const script = await compile("main.tsx", { WORKER_SCRIPT: await compile("engine/worker.ts") });
  const licences = ["../LICENSE", "node_modules/preact/LICENSE", `${FONT}/LICENSE`];
  /** @type {Record<string, string>} */
  const parts = {
    script,
    scriptHash: createHash("sha256").update(script).digest("base64"),
    font: await mathsFont(),
    style: await compile("styles/index.css"),
    engine: gzipSync(engine, { level: 9 }).toString("base64"),
    licences: licences.map((path) => read(path).toString().replace(/-{2,}/g, "")).join("\n\n"),
  };
  return read("src/index.html")
    .toString()
    .replace(/\{\{(\w+)\}\}/g, (whole, name) => parts[name] ?? whole);
}
