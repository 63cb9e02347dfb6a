// Runs jobs for jobs.js. The first message is the compiled interpreter, and each later one is a job.
import createProgram from "./interpreter.js";
import { instantiate } from "./load.js";

const REPORT_EVERY = 30; // milliseconds
const MOST_KEPT_BYTES = 1 << 30; // its memory never shrinks, so a worker that has grown this far is replaced

/** @param {JobReport} message */
const report = (message) => postMessage(message);

/** @type {Promise<Program> | undefined} */
let program;

addEventListener("message", async ({ data }) => {
  if (!program) {
    program = instantiate(createProgram, data, null, {});
    return;
  }
  let reported = -Infinity;
  try {
    (await program).runJob(data.request, {
      progress(progress) {
        if (performance.now() - reported < REPORT_EVERY) return;
        reported = performance.now();
        report({ progress });
      },
      finish: (bytes) =>
        report({ result: bytes.slice(), reusable: bytes.buffer.byteLength <= MOST_KEPT_BYTES }),
      fail: (failure) => report({ failure }),
    });
  } catch (error) {
    const tooDeep = /call stack|recursion|out of bounds/i.test(String(error));
    report({
      failure: tooDeep ? "calls are nested too deeply for a browser" : `the worker failed (${error})`,
    });
  }
});
