import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { desktop, difference, ROOT, scratch, Tab } from "./driver.mjs";

const explain = (file) => JSON.parse(desktop("explain", file, "--json"));

export default (site) => {
  test("a scene opens by the picker, and saves as a download", async (t) => {
    desktop("export", "--grid", "5,2", "--block", "3,3", "-o", "größe 1.gridscope");
    const tab = await site.open(t);
    const [picker] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.click("File", "Open")]);
    await picker.setFiles(join(scratch, "größe 1.gridscope"));
    await tab.until(() => tab.scene.grid[0] === 5);
    await tab.enter("blockDim.x", "6");
    assert.equal(await tab.page.title(), "*größe 1.gridscope - gridscope");
    assert.deepEqual(explain(await tab.download(() => tab.press("Control+s"))).block, [6, 3, 1]);
    tab.expect("Downloaded größe 1.gridscope");
    assert.equal(await tab.page.title(), "größe 1.gridscope - gridscope");
  });

  test("a dropped figure opens, and anything else changes nothing", async (t) => {
    desktop("export", "--grid", "7", "--block", "4", "-o", "figure.pdf");
    const tab = await site.open(t);
    await tab.drop(join(scratch, "figure.pdf"));
    await tab.until(() => tab.scene.grid[0] === 7);
    await tab.drop(join(ROOT, "docs/window.png"));
    await tab.until(() => tab.shows("this PNG holds no scene"));
    assert.equal(tab.scene.grid[0], 7);
  });

  test("figures download and copy, and match the desktop's", async (t) => {
    const flags = ["--data", "11x5", "--block", "4,3", "--at", "6,4"];
    const tab = await site.open(t, desktop("link", "--site", site.address, ...flags));
    await tab.click("Export", "SVG", "Save figure");
    const svg = await tab.download(() => tab.click("Accept"));
    desktop("export", ...flags, "-o", "desktop.svg");
    assert.equal(readFileSync(svg, "utf8"), readFileSync(join(scratch, "desktop.svg"), "utf8"));

    await tab.click("Export", "PNG", "Save figure");
    const png = await tab.download(() => tab.click("Accept"));
    assert.deepEqual(explain(png).thread.global, [6, 4, 0]);
    desktop("export", ...flags, "-o", "desktop.png");
    const expected = await tab.pixels(readFileSync(join(scratch, "desktop.png")), 0.5);
    const share = difference(await tab.pixels(readFileSync(png), 0.5), expected);
    assert.ok(share < 0.001, `${share} of the pixels differ`);

    await tab.click("Export", "Copy as PNG");
    const copied = await tab.page.evaluate(async () => {
      for (let tries = 0; tries < 600; ++tries) {
        const [item] = await navigator.clipboard.read();
        const png = await item?.getType("image/png").catch(() => null);
        if (png) return (await png.bytes()).toBase64();
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
    });
    assert.ok(difference(await tab.pixels(Buffer.from(copied, "base64"), 0.5), expected) < 0.001);
  });

  test("work survives a reload in each tab, and the closing of its tab", async (t) => {
    const first = await site.open(t);
    await first.enter("gridDim.x", "5");
    await first.click(first.cell("13"));
    const { scene } = first;
    await first.reload();
    assert.deepEqual(first.scene, scene);

    const second = new Tab(await first.page.context().newPage());
    await second.page.goto(site.probed());
    await second.sync();
    second.expect("This is where you left off");
    assert.equal(second.scene.grid[0], 5);
    await second.enter("gridDim.x", "8");
    await second.reload();
    await first.page.bringToFront();
    await first.reload();
    assert.deepEqual([first.scene.grid[0], second.scene.grid[0]], [5, 8]);
  });

  test("with storage turned off it works, and warns", async (t) => {
    const page = await site.newPage(t);
    await page.addInitScript(() => {
      const refuse = () => {
        throw new DOMException("denied", "SecurityError");
      };
      for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get: refuse });
    });
    await page.goto(site.probed());
    const tab = new Tab(page);
    await tab.until(() => tab.shows("save your work before you leave"));
  });
};
