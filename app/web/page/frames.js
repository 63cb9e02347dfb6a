// Draws a few frames after each event, and none at rest. Every call into the program goes through here.
import { hideCover, showCover } from "./cover.js";

const FRAMES_AFTER_EVENT = 3; // ImGui needs a few to size and place a popup
const UNTIL_AN_EVENT = 1e9;

export class Frames {
  /** @type {Program | null} none before the start, while the context is lost, and after a failure */
  program = null;
  /** Called after each frame. */
  onDrawn = () => {};
  /** Called when the program is about to become unreachable. */
  onPause = () => {};
  #gl;
  #owed = 0;
  #request = 0;
  #timer = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {WebGL2RenderingContext} gl
   */
  constructor(canvas, gl) {
    this.canvas = canvas;
    this.#gl = gl;
  }

  /**
   * @param {Program} program
   * @param {() => void} start
   */
  begin(program, start) {
    this.#fitCanvas();
    start();
    this.program = program;
    hideCover();
    this.#watchSize();
    this.#watchContext(program);
    this.wake();
    this.#draw();
  }

  /**
   * Gives the program an event.
   * @param {(program: Program) => void} deliver
   */
  send(deliver) {
    this.#guard(deliver);
    this.wake();
  }

  get atRest() {
    return this.#request === 0;
  }

  wake() {
    this.#owed = FRAMES_AFTER_EVENT;
    this.#schedule();
  }

  /** Browsers allow copying, pickers, full screen and the on-screen keyboard only during the user's gesture. */
  drawNow() {
    this.#draw();
    for (let more = 4; more > 0 && this.program?.inputWaits(); --more) this.#draw();
  }

  /** @param {string} reason */
  stop(reason) {
    if (this.#gl.isContextLost()) return; // which is the cause, and is about to be reported
    this.program = null;
    showCover(`gridscope stopped: ${reason}. Reload the page to go on from your last edit.`);
  }

  /**
   * The canvas's pixel under an event.
   * @param {{clientX: number, clientY: number}} event
   */
  pixelAt({ clientX, clientY }) {
    return { x: clientX * devicePixelRatio, y: clientY * devicePixelRatio };
  }

  /** @param {(program: Program) => void} call */
  #guard(call) {
    try {
      if (this.program) call(this.program);
    } catch (error) {
      console.error(error);
      this.stop(error instanceof Error ? error.message : "an unexpected error");
    }
  }

  #schedule() {
    this.#request ||= requestAnimationFrame(() => {
      this.#request = 0;
      this.#draw();
    });
  }

  #draw() {
    clearTimeout(this.#timer);
    this.#guard((program) => {
      // ImGui takes a quick press and release over several frames.
      if (program.inputWaits()) this.#owed = 1 + FRAMES_AFTER_EVENT;
      const patience = program.frame();
      if (--this.#owed > 0 || patience <= 0) this.#schedule();
      else if (patience < UNTIL_AN_EVENT) this.#timer = setTimeout(() => this.#schedule(), 1000 * patience);
      this.onDrawn();
    });
  }

  /** @param {ResizeObserverSize} [exact] in device pixels, where the browser tells */
  #fitCanvas(exact) {
    const box = this.canvas.getBoundingClientRect();
    /** @type {(length: number, told?: number) => number} */
    const pixels = (length, told = -2) => {
      const estimate = Math.round(length * devicePixelRatio);
      return Math.max(1, Math.abs(told - estimate) <= 1 ? told : estimate);
    };
    const [width, height] = [pixels(box.width, exact?.inlineSize), pixels(box.height, exact?.blockSize)];
    if (width !== this.canvas.width || height !== this.canvas.height)
      Object.assign(this.canvas, { width, height });
  }

  #watchSize() {
    /** @param {ResizeObserverSize} [exact] */
    const resize = (exact) => {
      this.#fitCanvas(exact);
      this.send((program) => program.resize());
      this.#draw(); // a resized canvas is blank
    };
    new ResizeObserver(([entry]) => resize(entry.devicePixelContentBoxSize?.[0])).observe(this.canvas);
    // Moving to another screen changes the ratio, but not the size.
    const watchRatio = () => {
      const changed = () => {
        resize();
        watchRatio();
      };
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
    };
    watchRatio();
  }

  /** @param {Program} program */
  #watchContext(program) {
    let suspended = false;
    this.canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // which asks to have it back
      if (!this.program) return;
      this.onPause();
      program.suspend();
      this.program = null;
      suspended = true;
      showCover("The browser has paused its graphics. If they do not come back, reload: your work is kept.");
    });
    this.canvas.addEventListener("webglcontextrestored", () => {
      if (!suspended) return;
      suspended = false;
      this.program = program;
      hideCover();
      this.send(() => program.resume());
    });
  }
}
