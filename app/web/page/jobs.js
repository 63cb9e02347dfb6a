// The browser's half of app/platform/background_job.hpp. A worker is kept warm between jobs.

export class Workers {
  #module;
  #onFinished;
  /** @type {Worker | null} */
  #spare = null;

  /**
   * @param {WebAssembly.Module} module
   * @param {() => void} onFinished
   */
  constructor(module, onFinished) {
    this.#module = module;
    this.#onFinished = onFinished;
  }

  /**
   * @param {number} address of a BackgroundJob::Function
   * @param {Uint8Array} request
   */
  start(address, request) {
    const worker = this.#spare ?? this.#spawn();
    this.#spare = null;
    /** @param {boolean} reusable */
    const end = (reusable) => {
      job.finished = true;
      worker.onmessage = worker.onerror = null;
      if (reusable && !this.#spare) this.#spare = worker;
      else worker.terminate();
    };
    const job = {
      finished: false,
      progress: 0,
      result: /** @type {Uint8Array} */ (new Uint8Array()),
      failure: /** @type {string | null} */ (null),
      cancel: () => {
        if (job.finished) return;
        end(false);
        this.#spare ??= this.#spawn();
      },
    };
    /** @param {JobReport} report */
    const receive = (report) => {
      Object.assign(job, report);
      if ("progress" in report) return;
      end("result" in report && report.reusable);
      this.#onFinished();
    };
    worker.onmessage = (event) => receive(event.data);
    worker.onerror = () => receive({ failure: "the browser could not start a worker; check the connection" });
    worker.postMessage({ address, request: request.slice() });
    return job;
  }

  #spawn() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("error", () => {
      if (this.#spare === worker) this.#spare = null;
    });
    worker.postMessage(this.#module);
    return worker;
  }
}
