// Runs test files in one browser: node [--test-name-pattern=TEXT] tests/web/main.mjs FILE...
import { after, describe } from "node:test";
import { pathToFileURL } from "node:url";
import { findChromium, Site } from "./driver.mjs";

const SKIPPED = 77;

if (!findChromium()) {
  console.log("skipped: install Chromium, or set GRIDSCOPE_CHROMIUM");
  process.exit(SKIPPED);
}
const files = process.argv.slice(2);
const suites = await Promise.all(files.map((file) => import(pathToFileURL(file))));
const site = await Site.start();
after(() => site.stop());
files.forEach((file, index) => describe(file, () => suites[index].default(site)));
