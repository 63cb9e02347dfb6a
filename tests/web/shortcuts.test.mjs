// Presses every shortcut of the Keys dialog, as tests/gui/test_shortcuts.py does on the desktop.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, Tab } from "./driver.mjs";

const CASES = JSON.parse(readFileSync(join(ROOT, "tests/data/shortcuts.json"), "utf8"));

const valueAt = (state, path) =>
  path.split(".").reduce((value, key) => value[key], { ...state, ...state.deck.steps[0] });

const ACTIONS = {
  key: (tab, key) => tab.press(key),
  type: (tab, text) => tab.page.keyboard.type(text),
  click: (tab, control) => tab.click(control),
  cell: (tab, label) => tab.click(tab.cell(label)),
  enter: (tab, field, text) => tab.enter(field, text),
  double: (tab, control) => tab.page.mouse.dblclick(...tab.point(control)),
  drag: (tab, control) => tab.drag(tab.point(control), tab.point(control, 0.6, 0.6)),
  wheel: (tab, control) => tab.wheel(control, 1),
  copy: (tab, text) => tab.page.evaluate((text) => navigator.clipboard.writeText(text), text),
  picks: (tab, key) => Promise.all([tab.page.waitForEvent("filechooser"), tab.press(key)]),
  async starts(tab, key, words) {
    await tab.page.keyboard.press(key);
    await tab.page.waitForFunction(
      (words) =>
        window.gridscope.program.FS.readFile("/private/probe.json", { encoding: "utf8" }).includes(words),
      words,
    );
    await tab.page.keyboard.press(key);
  },
};

const CHECKS = {
  is: (tab, path, value) => assert.deepEqual(valueAt(tab.state, path), value),
  changed: (tab, path) => assert.notDeepEqual(valueAt(tab.state, path), valueAt(tab.before, path)),
  shows: (tab, words) => tab.expect(words),
  has: (tab, control) => assert.ok(control in tab.state.controls),
  lacks: (tab, control) => assert.ok(!(control in tab.state.controls)),
  fills: (tab) => tab.page.waitForFunction(() => document.fullscreenElement),
};

export default (site) => {
  for (const { name, steps } of CASES.filter(({ only }) => only !== "desktop")) {
    test(`the keys of ${name}`, async (t) => {
      const tab = await site.open(t, "", { viewport: { width: 1280, height: 800 } });
      for (const [number, [verb, ...words]] of steps.entries()) {
        try {
          if (verb in ACTIONS) tab.before = tab.state;
          await (ACTIONS[verb] ?? CHECKS[verb])(tab, ...words);
          await tab.sync();
        } catch (cause) {
          throw new Error(`after ${JSON.stringify(steps.slice(0, number + 1))}`, { cause });
        }
      }
    });
  }

  test("on a Mac the menus say Cmd", async (t) => {
    const page = await site.newPage(t);
    await page.addInitScript(() => Object.defineProperty(navigator, "platform", { value: "MacIntel" }));
    await page.goto(site.probed());
    const tab = await new Tab(page).sync();
    await tab.click("File");
    tab.expect("Cmd+S");
    await tab.press("Escape", "F1");
    assert.ok(tab.shows("Cmd+Z") && !tab.shows("Ctrl"));
  });
};
