import assert from "node:assert/strict";
import { test } from "node:test";
import { desktop, Tab } from "./driver.mjs";

export default (site) => {
  const link = (...flags) => desktop("link", "--site", site.address, ...flags);

  test("a link from the desktop opens, and one from the browser opens on the desktop", async (t) => {
    const tab = await site.open(t, link("--grid", "6,2", "--block", "8,4"));
    assert.deepEqual([tab.scene.grid[0], tab.scene.block[0]], [6, 8]);
    await tab.enter("blockDim.x", "5");
    assert.equal(new URL(tab.page.url()).hash, "", "the address would name a scene that is no longer shown");
    await tab.reload();
    assert.equal(tab.scene.block[0], 5);

    await tab.click("File", "Share a link", "Copy the link");
    const copied = await tab.page.evaluate(() => navigator.clipboard.readText());
    assert.ok(copied.startsWith(`${site.address}#scene=1.`), copied);
    assert.deepEqual(JSON.parse(desktop("explain", copied, "--json")).block, [5, 4, 1]);

    await tab.page.evaluate(
      (text) => navigator.clipboard.writeText(text),
      link("--grid", "9", "--block", "2"),
    );
    await tab.press("Control+v");
    assert.equal(tab.scene.grid[0], 9);
    tab.expect("Your unsaved edits are kept");
  });

  test("a cut or oversized link says so, and changes nothing", async (t) => {
    const tab = await site.open(t, link("--lesson", "warps").slice(0, -40));
    tab.expect("This link is cut short");
    await tab.page.goto(site.probed(`#scene=1.${"A".repeat(40_000)}`));
    await tab.until(() => tab.shows("over the limit of 32,000 characters"));
    assert.deepEqual(tab.scene.grid, [3, 2, 1]);
  });

  test("an embedded scene has its sliders and no chrome", async (t) => {
    const page = await site.newPage(t);
    const source = site.probed(link("--embed", "--grid", "4", "--block", "8"));
    const frame = `<iframe src="${source}" width="960" height="540" style="border: 0"></iframe>`;
    site.routes.set("course.html", (response) =>
      response.end(`<body style="margin: 0; height: 300vh">${frame}`),
    );
    await page.goto(`${site.origin}/course.html`);
    const tab = await new Tab(page, page.frames()[1]).sync();
    for (const name of ["File", "Lessons", "Export", "Leave", "Next"])
      assert.ok(!(name in tab.state.controls), name);

    await page.mouse.move(...tab.point("Lattice"));
    await page.mouse.wheel(0, 100);
    await page.waitForFunction(() => scrollY === 100);
    await page.evaluate(() => scrollTo(0, 0));

    await tab.enter("gridDim.x", "6");
    await tab.press("Escape", "l");
    assert.ok(!("File" in tab.state.controls) && !tab.shows("Close"));
    const [whole] = await Promise.all([page.context().waitForEvent("page"), tab.click("Open in gridscope")]);
    await whole.waitForURL(/#scene=/);
    assert.equal(new URL(whole.url()).search, "");
    assert.equal(JSON.parse(desktop("explain", whole.url(), "--json")).grid[0], 6);
  });
};
