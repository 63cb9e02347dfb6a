// The site's own jobs.js and worker.js, with job_check.cpp in the place of the program.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "./driver.mjs";

async function connect() {
  const { Workers } = await import("./jobs.js");
  const { downloadModule, instantiate } = await import("./load.js");
  const module = await downloadModule("interpreter");
  const { default: create } = await import("./interpreter.js");
  let wake;
  const workers = new Workers(() => wake());
  window.check = await instantiate(create, module, { startJob: (...job) => workers.start(...job) }, {});
  window.resultOf = async (request) => {
    await new Promise((resolve) => {
      wake = resolve;
      window.check.start(request);
    });
    return window.check.finished() && window.check.take();
  };
}

export default (site) => {
  test("jobs run in a warm worker, and can fail or be cancelled", async (t) => {
    const page = await site.newPage(t);
    site.routes.set("index.html", (response) => response.end("<title>jobs</title>"));
    for (const type of ["js", "wasm"]) {
      site.routes.set(`interpreter.${type}`, (response) =>
        response.end(readFileSync(join(ROOT, `build/web-build/bin/job_check.${type}`))),
      );
    }
    let workers = 0;
    page.on("worker", () => ++workers);
    await page.goto(site.address);
    await page.evaluate(connect);
    const resultOf = (request) => page.evaluate((text) => window.resultOf(text), request);

    assert.equal(await resultOf("ab\0c"), "c\0ba");
    assert.equal(await resultOf("descend 3000"), "3000");
    assert.equal(workers, 1);
    assert.equal(await resultOf("throw"), "JobError: no luck");
    assert.equal(await resultOf("descend 9000000"), "JobError: calls are nested too deeply for a browser");

    await page.evaluate(() => window.check.start("spin"));
    await page.waitForFunction(() => window.check.progress() === 42 && !window.check.finished());
    const closed = page.workers().at(-1).waitForEvent("close");
    assert.equal(await resultOf("again"), "niaga");
    await closed;
  });
};
