// Nothing that a person made vanishes.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { desktop, scratch } from "./driver.mjs";

const stored = (tab, words) =>
  tab.page.waitForFunction(
    (words) => Object.values(localStorage).some((text) => text.includes(words)),
    words,
  );

const copyNamed = (tab, end) => Object.keys(tab.state.controls).find((name) => name.endsWith(end));

export default (site) => {
  test("two tabs that edit the same unsaved deck each keep their version", async (t) => {
    const first = await site.open(t);
    await first.click("Deck");
    await first.enter("Deck title", "Lecture A");
    await stored(first, "Lecture A");
    const second = await first.sibling(site.probed());
    await second.click("Deck");
    await second.enter("Deck title", "Lecture B");
    await stored(second, "Lecture B");
    await first.page.close();
    const third = await second.sibling(site.probed(desktop("link", "--site", site.address, "--grid", "2")));
    await second.page.close();
    third.expect("kept under File, Unsaved work");
    await third.click("File");
    assert.ok(copyNamed(third, " Lecture B"));
    await third.click(copyNamed(third, " Lecture A"));
    assert.equal(await third.page.title(), "*Lecture A - gridscope");
  });

  test("a link that opens in the presenter says where the work went", async (t) => {
    const tab = await site.open(t);
    await tab.enter("gridDim.x", "5");
    writeFileSync(join(scratch, "ask.gridscope"), '{"format": "gridscope", "steps": [{"caption": "Look"}]}');
    const link = desktop("link", "--site", site.address, "ask.gridscope");
    await tab.page.evaluate((hash) => (location.hash = hash), new URL(link).hash);
    await tab.until(() => "Leave" in tab.state.controls);
    tab.expect("kept under File, Unsaved work");
  });

  test("an added header is no edit, and a reload remembers what is", async (t) => {
    const [main, header] = [join(scratch, "hw.cpp"), join(scratch, "size.h")];
    writeFileSync(main, '#include "size.h"\n__global__ void k() {}\nint main() { k<<<1, N>>>(); }');
    writeFileSync(header, "#define N 7\n");
    const tab = await site.open(t);
    await tab.drop(main);
    await tab.until(() => tab.shows("Missing header"));
    await tab.drop(header);
    await tab.until(() => tab.scene.block[0] === 7);
    assert.ok(!("Revert" in tab.state.controls));

    await tab.click("Source file", "size.h", "Editor");
    await tab.page.keyboard.type("// mine");
    await tab.sync();
    await tab.reload();
    await tab.click("File", "Save the code");
    const saved = tab.page.waitForEvent("download", (download) => download.suggestedFilename() === "size.h");
    await tab.click("Accept");
    assert.match(readFileSync(await (await saved).path(), "utf8"), /mine/);
    await tab.click("Revert");
    assert.deepEqual(tab.scene.code.files[1].text, ["#define N 7", ""]);
  });

  test("a slash stays in a download's name, and the file input is in the document", async (t) => {
    const tab = await site.open(t);
    await tab.press("Control+s");
    await tab.page.keyboard.type("Week 3/4 grids");
    assert.equal(basename(await tab.download(() => tab.press("Enter"))), "Week 3-4 grids.gridscope");
    const [picker] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.press("Control+o")]);
    assert.ok(await picker.element().evaluate((input) => input.isConnected));
  });
};
