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

async function typeInEditor(tab, text) {
  await tab.click("Editor");
  await tab.press("Control+End");
  await tab.page.keyboard.type(text);
  await tab.press("Escape");
}

async function openExercise(tab, name) {
  await tab.click("Lessons", `Exercise ${name}`);
  await tab.until(() => tab.scene.code?.exercise?.name === name);
}

function linkToTalk(site) {
  const scene = { tab: "code", code: { files: [{ name: "a.cu", text: "__global__ void k() {}" }] } };
  const steps = ["First", "Second"].map((caption) => ({ caption, scene }));
  writeFileSync(join(scratch, "talk.gridscope"), JSON.stringify({ format: "gridscope", steps }));
  return desktop("link", "--site", site.address, "talk.gridscope");
}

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

  test("an exercise's progress outlives another exercise and a reload", async (t) => {
    const tab = await site.open(t);
    await openExercise(tab, "square");
    await typeInEditor(tab, "//mine");
    await openExercise(tab, "blocks");
    await tab.reload();
    await openExercise(tab, "square");
    assert.match(JSON.stringify(tab.scene), /mine/);
  });

  test("a second tab keeps the marks of finished lessons", async (t) => {
    const first = await site.open(t);
    const second = await first.sibling(site.probed());
    await first.page.bringToFront();
    await first.click("Lessons", "variables");
    await first.press("End", "ArrowRight");
    await stored(first, '"variables"');
    await second.page.bringToFront();
    await second.click("View", "Larger");
    await second.page.close();
    await first.page.close();
    const third = await first.sibling(site.probed());
    await third.click("Lessons");
    third.expect("done");
  });

  for (const way of ["a link", "a closed tab", "Back and a reload"]) {
    test(`code typed in the presenter outlives ${way}`, async (t) => {
      let tab = await site.open(t, linkToTalk(site));
      await tab.press("PageDown");
      await typeInEditor(tab, "//live");
      if (way === "Back and a reload") {
        await tab.press("PageUp");
        await tab.reload();
        await tab.press("PageDown");
      } else {
        if (way === "a link") await tab.page.goto(site.probed(desktop("link", "--site", site.address)));
        else await tab.page.close();
        if (way === "a closed tab") tab = await tab.sibling(site.probed());
        await tab.until(() => tab.shows("kept under File, Unsaved work"));
        await tab.click("File");
        await tab.click(Object.keys(tab.state.controls).find((name) => /^\d{4}-/.test(name)));
      }
      assert.match(JSON.stringify(tab.scene), /live/);
    });
  }

  test("a program's files are dropped one by one, and its main file again", async (t) => {
    const sources = {
      "main.cu":
        'int count();\n__global__ void k() {}\nint main() { int n; fscanf(fopen("n.txt", "r"), "%d", &n); k<<<count(), n>>>(); }',
      "count.cu": "int count() { return 3; }",
      "n.txt": "19",
    };
    const tab = await site.open(t);
    for (const [name, text] of Object.entries(sources)) {
      writeFileSync(join(scratch, name), text);
      await tab.drop(join(scratch, name));
      await tab.until(() => JSON.stringify(tab.scene).includes(name));
    }
    await tab.until(() => tab.scene.block[0] === 19);
    writeFileSync(join(scratch, "main.cu"), sources["main.cu"].replace(", n>>>", ", n + 1>>>"));
    await tab.drop(join(scratch, "main.cu"));
    await tab.until(() => tab.scene.grid[0] === 3 && tab.scene.block[0] === 20);

    await tab.click("File", "Save the code");
    const unedited = tab.page.waitForEvent("download", (file) => file.suggestedFilename() === "count.cu");
    await tab.click("Accept");
    assert.equal(readFileSync(await (await unedited).path(), "utf8"), sources["count.cu"]);
  });

  test("with storage full, no notice says that edits are kept, and none are dropped", async (t) => {
    const tab = await site.open(t);
    await tab.page.evaluate(() => {
      for (let size = 1 << 22, key = 0; size >= 1;) {
        try {
          localStorage.setItem(String(key++), "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    await tab.click("Code");
    await typeInEditor(tab, "//mine");
    tab.expect("not being kept");
    await tab.page.goto(site.probed(desktop("link", "--site", site.address, "--grid", "9")));
    await tab.until(() => tab.shows("would be lost"));
    assert.ok(!tab.shows("are kept") && JSON.stringify(tab.scene).includes("mine"));
  });

  for (const lasts of [true, false]) {
    test(`lasting storage is asked for, and is ${lasts ? "granted" : "refused"}`, async (t) => {
      const tab = await site.open(t);
      await tab.page.evaluate((lasts) => {
        navigator.storage.persist = async () => ((window.asked = true), lasts);
      }, lasts);
      await tab.click("Code");
      await typeInEditor(tab, "//mine");
      assert.ok(await tab.page.evaluate(() => window.asked));
      assert.equal(tab.shows("save your work to a file"), !lasts);
    });
  }

  test("a slash stays in a download's name, and the file input is in the document", async (t) => {
    const tab = await site.open(t);
    await tab.press("Control+s");
    await tab.page.keyboard.type("Week 3/4 grids");
    assert.equal(basename(await tab.download(() => tab.press("Enter"))), "Week 3-4 grids.gridscope");
    const [picker] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.press("Control+o")]);
    assert.ok(await picker.element().evaluate((input) => input.isConnected));
  });
};
