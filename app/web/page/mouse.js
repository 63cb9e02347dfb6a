// The mouse and the trackpad.

/** @import { Frames } from "./frames.js" */
/** @import { Keyboard } from "./keyboard.js" */

const PER_NOTCH = [100, 3, 1]; // pixels, lines and pages, by WheelEvent.deltaMode
const BUTTONS = [1, 2, 4]; // the bits of PointerEvent.buttons, in ImGui's order

/**
 * @param {Frames} frames
 * @param {Keyboard} keyboard
 * @param {boolean} embedded
 */
export function watchMouse(frames, keyboard, embedded) {
  const { canvas } = frames;

  /** @param {PointerEvent} event */
  const update = (event) => {
    if (event.pointerType === "touch") return;
    const { x, y } = frames.pixelAt(event);
    keyboard.sendModifiers(event);
    frames.send((program) => {
      program.movePointer(x, y, false);
      BUTTONS.forEach((bit, button) => program.setButton(button, (event.buttons & bit) !== 0));
    });
    if (event.type === "pointerdown") {
      canvas.setPointerCapture(event.pointerId);
      keyboard.focus();
    }
    if (event.type === "pointerup") frames.drawNow();
  };
  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    canvas.addEventListener(type, update);
  }
  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") frames.send((program) => program.removePointer());
  });
  canvas.addEventListener("mousedown", (event) => event.preventDefault()); // or the text field would lose the focus
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  /** @param {WheelEvent} event */
  const turn = (event) => {
    // Until it is clicked, a frame lets the course page scroll past it.
    if (embedded && !event.ctrlKey && !document.hasFocus()) return;
    event.preventDefault();
    const perNotch = PER_NOTCH[event.deltaMode];
    const [across, up] = [-event.deltaX / perNotch, -event.deltaY / perNotch];
    // A pinch on a trackpad comes as Ctrl and the wheel. A real notch would be too much at once.
    if (event.ctrlKey) frames.send((program) => program.pinch(Math.exp(Math.max(-0.25, Math.min(up, 0.25)))));
    else frames.send((program) => program.turnWheel(across, up));
  };
  // Or a swipe to the side would leave the page.
  if (!embedded) document.documentElement.style.overscrollBehavior = "none";
  canvas.addEventListener("wheel", turn, { passive: false });
  watchSafariPinch(frames);
}

/**
 * Safari has events of its own for a pinch. On a touch screen, touch.js has already seen the fingers.
 * @param {Frames} frames
 */
function watchSafariPinch(frames) {
  let last = 1;
  for (const type of ["gesturestart", "gesturechange"]) {
    frames.canvas.addEventListener(type, (event) => {
      event.preventDefault();
      const scale = "scale" in event ? Number(event.scale) : 1;
      if (type === "gesturechange" && navigator.maxTouchPoints === 0)
        frames.send((program) => program.pinch(scale / last));
      last = scale;
    });
  }
}
