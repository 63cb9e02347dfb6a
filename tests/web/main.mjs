// Runs every *.test.mjs here in one browser: node [--test-name-pattern=TEXT] tests/web/main.mjs
import { readdirSync } from "node:fs";
import { after, describe } from "node:test";
import { findChromium, Site } from "./driver.mjs";

const SKIPPED = 77;

if (!findChromium()) {
  console.log("skipped: install Chromium, or set GRIDSCOPE_CHROMIUM");
  process.exit(SKIPPED);
}
const files = readdirSync(import.meta.dirname).filter((name) => name.endsWith(".test.mjs"));
const suites = await Promise.all(files.map((file) => import(`./${file}`)));
const site = await Site.start();
after(() => site.stop());
files.forEach((file, index) => describe(file, () => suites[index].default(site)));
