import { openFiles } from "./files.js";

/** @import { Frames } from "./frames.js" */
/** @import { Keyboard } from "./keyboard.js" */

let pasted = "";

/** A page sees the clipboard only during a paste, so this is the text of the latest one. */
export function pastedText() {
  return pasted;
}

/**
 * @param {Frames} frames
 * @param {Keyboard} keyboard
 */
export function watchPaste(frames, keyboard) {
  addEventListener("paste", (event) => {
    event.preventDefault();
    pasted = (event.clipboardData?.getData("text/plain") ?? "").replace(/\r\n?/g, "\n");
    const file = event.clipboardData?.files[0];
    if (file && (!pasted || pasted === file.name)) openFiles(frames, [file]);
    else keyboard.tap("V", true);
  });
}

/**
 * @param {Frames} frames
 * @param {string} text
 */
export function copyText(frames, text) {
  // The older way comes first, because it also works over plain http and inside a frame.
  let copied = false;
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
    copied = true;
  };
  addEventListener("copy", fill);
  document.execCommand("copy");
  removeEventListener("copy", fill);
  if (copied) return;
  (navigator.clipboard?.writeText(text) ?? Promise.reject()).catch(() => {
    frames.send((program) =>
      program.warn("The browser did not allow copying. Allow the clipboard for this site."),
    );
  });
}

/**
 * False if the browser offers no way to.
 * @param {Frames} frames
 * @param {Uint8Array} png
 */
export function copyPng(frames, png) {
  if (!navigator.clipboard?.write) return false;
  const item = new ClipboardItem({ "image/png": new Blob([png.slice()], { type: "image/png" }) });
  navigator.clipboard.write([item]).catch(() => {
    frames.send((program) =>
      program.warn("The browser did not allow copying the image. Save the PNG instead."),
    );
  });
  return true;
}
