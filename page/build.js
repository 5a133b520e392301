// Builds target/page/tchisla.html. Run it as `node page/build.js`.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compileEngine } from "./build/engine.js";
import { installPackages, missingTools, ROOT } from "./build/tools.js";

const missing = missingTools();
if (missing.length > 0) {
  console.error(["The page can't be built without:", ...missing].join("\n  - "));
  process.exit(2);
}
installPackages();
// It imports the packages, so it can be loaded only now.
const { bundle } = await import("./build/bundle.js");
const page = await bundle(compileEngine());

const folder = join(ROOT, "target", "page");
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "tchisla.html"), page);
console.log(`wrote ${join(folder, "tchisla.html")} (${(page.length / 1e6).toFixed(1)} MB)`);
