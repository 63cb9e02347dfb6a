// One finger taps, drags or scrolls a panel. Two pan and zoom.

/** @import { Frames } from "./frames.js" */
/** @import { Keyboard } from "./keyboard.js" */

const SLOP = 8; // CSS pixels that a tap may move
const [LEFT, MIDDLE] = [0, 2];

/**
 * @param {Frames} frames
 * @param {Keyboard} keyboard
 */
export function watchTouch(frames, keyboard) {
  /** @type {Map<number, {x: number, y: number}>} */
  const fingers = new Map();
  // The press is held back until the finger's intent is clear, or a scroll would move the slider under it.
  /** @type {"undecided" | "drag" | "scroll" | "pinch" | "over"} */
  let gesture = "over";
  let axis = 0; // of a scroll
  let last = { x: 0, y: 0, span: 0 };

  const measure = () => {
    const [a, b = a] = fingers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.hypot(a.x - b.x, a.y - b.y) };
  };

  /** @param {Program} program */
  const letGo = (program) => {
    program.setButton(LEFT, false);
    program.setButton(MIDDLE, false);
    program.removePointer();
  };

  /** @param {Program} program */
  const touch = (program) => {
    if (fingers.size > 2) return;
    letGo(program);
    last = measure();
    program.movePointer(last.x, last.y, true);
    gesture = fingers.size === 1 ? "undecided" : "pinch";
    if (gesture === "pinch") program.setButton(MIDDLE, true);
  };

  /** @param {Program} program */
  const move = (program) => {
    const now = measure();
    const [across, down] = [now.x - last.x, now.y - last.y];
    if (gesture === "undecided") {
      if (Math.hypot(across, down) < SLOP * devicePixelRatio) return;
      if (program.inputWaits()) frames.drawNow(); // to learn what is under the finger
      axis = Math.abs(down) > Math.abs(across) ? 1 : 0;
      gesture = program.scrollPanel(axis, 0) ? "scroll" : "drag";
      if (gesture === "drag") program.setButton(LEFT, true);
    }
    if (gesture === "scroll") program.scrollPanel(axis, axis === 0 ? -across : -down);
    if (gesture === "drag" || gesture === "pinch") program.movePointer(now.x, now.y, true);
    if (gesture === "pinch" && now.span > 0 && last.span > 0) program.pinch(now.span / last.span);
    last = now;
  };

  /** @param {PointerEvent} event */
  const lift = (event) => {
    if (!fingers.delete(event.pointerId)) return;
    const tapped = gesture === "undecided" && event.type === "pointerup";
    gesture = "over";
    frames.send((program) => {
      if (tapped) program.setButton(LEFT, true);
      letGo(program);
    });
    if (!tapped) return;
    frames.drawNow();
    keyboard.focus();
  };

  const { canvas } = frames;
  canvas.addEventListener("pointerdown", (event) => {
    if (event.pointerType !== "touch") return;
    fingers.set(event.pointerId, frames.pixelAt(event));
    frames.send(touch);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    fingers.set(event.pointerId, frames.pixelAt(event));
    frames.send(move);
  });
  canvas.addEventListener("pointerup", lift);
  canvas.addEventListener("pointercancel", lift);
}
