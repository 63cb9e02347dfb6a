import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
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
      '#include "../common/size.h"\n__global__ void hi() { printf("hi\\n"); }\nint main() { hi<<<1, N>>>(); cudaDeviceSynchronize(); }',
    );
    await tab.drop(...files);
    await tab.until(() => tab.scene.block[0] === 7);
    tab.expect("No problems found");

    writeFileSync(files[1], readFileSync(files[1], "utf8").replace("1, N", "1, N + 1"));
    await tab.drop(files[1]);
    await tab.until(() => tab.scene.block[0] === 8);
  });

  test("runaway code ends with its message, and a large launch is sampled", async (t) => {
    const tab = await site.open(t);
    const kernel = (body) => `__global__ void k(int* a) { ${body} }`;
    const cases = [
      ["too deep", `__device__ int f(int n) { return f(n + 1) + 1; }\n${kernel("a[0] = f(0);")}`],
      ["nested more than 256", kernel(`a[0] = ${"(".repeat(300)}1${")".repeat(300)};`)],
      ["No problems found", kernel(`int i = ${"(".repeat(240)}1${" + 1".repeat(900)}${")".repeat(240)};`)],
      ["seems endless", kernel("while (a[0] == 0) {}")],
      [
        "Too large to run whole",
        `${kernel("a[(size_t)blockIdx.x * 1024 + threadIdx.x] = 1;")}
         int main() { int* a; cudaMalloc(&a, 1L << 35); k<<<1 << 23, 1024>>>(a); }`,
      ],
    ];
    for (const [number, [words, source]] of cases.entries()) {
      const files = [join(scratch, `case${number}.cu`)];
      writeFileSync(files[0], source);
      await tab.drop(...files);
      await tab.until(() => tab.shows(`case${number}.cu`) && tab.shows(words));
    }
  });
};
