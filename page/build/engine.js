// Compiles `tchisla-page` to WebAssembly, and writes its glue and types to page/generated.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { outputOf, PAGE, run, TARGET } from "./tools.js";

/** @returns {Buffer} the WebAssembly module */
export function compileEngine() {
  const library = ["--package=tchisla-page", "--crate-type=cdylib", `--target=${TARGET}`];
  const vectors = `--config=target.${TARGET}.rustflags=["-Ctarget-feature=+simd128"]`;
  run("cargo", ["rustc", "--release", "--locked", vectors, ...library]);

  const metadata = outputOf("cargo", ["metadata", "--format-version=1", "--no-deps"]);
  const built = JSON.parse(metadata ?? "").target_directory;
  const generated = join(PAGE, "generated");
  run("cargo", [
    "run",
    "--locked",
    `--manifest-path=${join(PAGE, "bindings", "Cargo.toml")}`,
    `--target-dir=${join(built, "page-bindings")}`,
    join(built, TARGET, "release", "tchisla_page.wasm"),
    generated,
  ]);
  return readFileSync(join(generated, "engine_bg.wasm"));
}
