import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratch } from "./driver.mjs";

export default (site) => {
  test("a typed kernel is checked, and so is a program dropped with its header", async (t) => {
    const tab = await site.open(t);
    await tab.click("Code");
    tab.expect("No problems found");
    await tab.click(tab.point("Editor", 0.9, 0.9));
    await tab.press("Control+a");
    await tab.page.keyboard.type("__global__ void k(int* out) {\nout[threadIdx.x - 1] = 1; // é\n}");
    await tab.until(() => tab.shows("Out of bounds"));
    assert.deepEqual(tab.scene.code.files[0].text.slice(1), ["  out[threadIdx.x - 1] = 1; // é", "}"]);

    const files = [join(scratch, "size.h"), join(scratch, "hello.cu")];
    writeFileSync(files[0], "#define N 7\n");
    writeFileSync(
      files[1],
      '#include "../common/size.h"\n__global__ void hi() { printf("hi\\n"); }\nint main() { hi<<<1, N>>>(); }',
    );
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await tab.devtools("Input.dispatchDragEvent", { type, x: 600, y: 300, data });
    await tab.until(() => tab.scene.block[0] === 7);
    tab.expect("No problems found");
  });
};
