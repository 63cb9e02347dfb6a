import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { desktop, difference, ROOT, scratch } from "./driver.mjs";

const REVERSE = join(ROOT, "tests/data/exercises/reverse.cu");
const tool = (name, ...words) => execFileSync(name, words, { cwd: scratch, encoding: "utf8" });

async function fillGap(tab, which, code) {
  const gaps = tab.scene.code.files[0].text.flatMap((line, at) => (line.includes("TODO") ? [at + 1] : []));
  await tab.click(tab.point("Editor", 0.9, 0.5));
  await tab.press("Control+Home", ...Array(gaps[which]).fill("ArrowDown"), "End");
  await tab.page.keyboard.type(code);
  await tab.sync();
}

export default (site) => {
  test("an exercise goes from a link, over a reload, to a graded file", async (t) => {
    desktop("exercise", REVERSE, "-o", "lab.gridscope");
    const tab = await site.open(t, desktop("link", "--site", site.address, "lab.gridscope"));
    await tab.until(() => tab.shows("0 of 2 cases passed"));
    await fillGap(tab, 1, "reverse<<<n, 1>>>(in, out, n);");
    await tab.until(() => tab.shows("out: 7 of 8 wrong"));
    await tab.reload();
    await tab.until(() => tab.shows("out: 7 of 8 wrong"));
    await fillGap(tab, 0, "out[blockIdx.x] = in[n - 1 - blockIdx.x];");
    await tab.until(() => tab.shows("2 of 2 cases passed"));
    await tab.click("Hand in");
    const file = await tab.download(() => tab.click("Accept"));
    assert.match(desktop("grade", file, "--solution", REVERSE), /4 of 4 cases passed/);
  });

  test("an embedded exercise has its task, its cases and its hand-in button", async (t) => {
    desktop("exercise", REVERSE, "-o", "lab.gridscope");
    const tab = await site.open(t, desktop("link", "--site", site.address, "lab.gridscope", "--embed"));
    await tab.until(() => tab.shows("0 of 2 cases passed"));
    await tab.click("Case 2", "Hand in");
    assert.match(readFileSync(await tab.download(() => tab.click("Accept")), "utf8"), /void reverse/);
  });

  test("a built-in exercise opens from the list", async (t) => {
    const tab = await site.open(t);
    await tab.click("Lessons", "Exercise multiply");
    await tab.until(() => tab.shows("0 of 2 cases passed"));
  });

  test("a deck downloads as slides, and as a PDF like the desktop's", async (t) => {
    desktop("export", "--lesson", "reduction", "-o", "deck.gridscope");
    const tab = await site.open(t);
    await tab.drop(join(scratch, "deck.gridscope"));
    await tab.until(() => tab.shows("Caption of step 1"));
    const save = async (format) => {
      await tab.click("Export", format);
      await tab.until(() => "Save figure" in tab.state.controls);
      await tab.click("Save figure");
      return tab.download(() => tab.click("Accept"));
    };
    const count = "import pptx, sys; print(len(pptx.Presentation(sys.argv[1]).slides))";
    assert.equal(tool("python", "-c", count, await save("PPTX")), "8\n");

    const pdf = await save("PDF");
    tool("qpdf", "--check", pdf);
    assert.match(tool("pdftotext", pdf, "-"), /A reduction adds 16 numbers/);
    assert.deepEqual(JSON.parse(desktop("explain", pdf, "--step", "2", "--json")).block, [128, 1, 1]);
    desktop("export", "deck.gridscope", "-o", "desktop.pdf");
    const third = (file) => {
      tool("pdftoppm", "-f", "3", "-singlefile", "-png", file, "page");
      return tab.pixels(readFileSync(join(scratch, "page.png")), 0.4);
    };
    const share = difference(await third(pdf), await third("desktop.pdf"));
    assert.ok(share < 0.005, `${share} of the pixels differ`);
  });

  test("several units and a data file are dropped together", async (t) => {
    const sources = {
      "count.cpp": 'int count() { int n; fscanf(fopen("size.txt", "r"), "%d", &n); return n; }',
      "program.cu": "int count();\n__global__ void k() {}\nint main() { k<<<1, count()>>>(); }",
      "size.txt": "19",
    };
    for (const [name, text] of Object.entries(sources)) writeFileSync(join(scratch, name), text);
    const tab = await site.open(t);
    await tab.drop(...Object.keys(sources).map((name) => join(scratch, name)));
    await tab.until(() => tab.scene.block[0] === 19);
  });
};
