// Lends the browser's driver to a test in Python. Each line in is [tab, action, ...arguments], and each line out
// is the tab's state after it.
import { createInterface } from "node:readline";
import { findChromium, Site, Tab } from "./driver.mjs";

if (!findChromium()) process.exit();
const site = await Site.start();
const endings = [];
const blank = await site.newPage({ after: (ending) => endings.push(ending) });
const tabs = new Map();

const ACTIONS = {
  sync() {},
  focus: (tab) => tab.page.bringToFront(),
  click: (tab, x, y) => tab.page.mouse.click(x, y),
  key: (tab, key) => tab.page.keyboard.press(key),
  type: (tab, text) => tab.page.keyboard.type(text),
  reload: (tab) => tab.page.reload(),
  go: (tab, link) => tab.page.goto(site.probed(link)),
  close: (tab, abruptly) => tab.page.close({ runBeforeUnload: !abruptly }),
  async paste(tab, text) {
    await tab.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await tab.page.keyboard.press("Control+v");
  },
  async drop(tab, path) {
    const before = (await tab.sync()).state.frame;
    await tab.drop(path);
    await tab.page.waitForTimeout(150); // the file is read in the background
    await tab.until(() => tab.state.frame > before);
  },
};

const copies = () =>
  Object.entries(localStorage)
    .filter(([path]) => path.includes("/unsaved/"))
    .join(" ");

console.log(site.address);
for await (const line of createInterface({ input: process.stdin })) {
  const [id, action, ...rest] = JSON.parse(line);
  if (!tabs.has(id)) tabs.set(id, new Tab(await blank.context().newPage()));
  const tab = tabs.get(id);
  await ACTIONS[action](tab, ...rest);
  if (action === "close") console.log("{}");
  else console.log(JSON.stringify({ ...(await tab.sync()).state, copies: await tab.page.evaluate(copies) }));
}
for (const ending of endings) await ending();
await site.stop();
