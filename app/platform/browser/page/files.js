// The user's files come in by picker, drop or paste, and go out as downloads.

/** @import { Frames } from "./frames.js" */

const FOLDER = "/files";

/**
 * The program opens it by its name, as the desktop does.
 * @param {Frames} frames
 * @param {File} file
 */
export async function openFile(frames, file) {
  frames.wake();
  if (!frames.program?.admitsFile(file.name, file.size)) return;
  const bytes = await file.arrayBuffer().catch(() => null);
  frames.send((program) => {
    if (!bytes) return program.warn(`Cannot read ${file.name}: it is a folder, or it has been moved.`);
    const path = `${FOLDER}/${file.name}`;
    program.FS.writeFile(path, new Uint8Array(bytes));
    program.openPath(path);
    program.FS.unlink(path);
  });
}

/** @param {Frames} frames */
export function askForFile(frames) {
  // With no list of types, since an iPad grays out any that it does not know.
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.addEventListener("change", () => input.files?.[0] && openFile(frames, input.files[0]));
  input.click();
}

/**
 * @param {Frames} frames
 * @param {MemoryFiles} files
 */
export function watchDrops(frames, files) {
  files.mkdirTree(FOLDER);
  files.chdir(FOLDER);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) openFile(frames, file);
  });
}

/** @type {Promise<unknown>} */
let lastDownload = Promise.resolve();

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  // Spaced out, because Chrome drops all but the first ten of a burst.
  lastDownload = lastDownload.then(() => {
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    return new Promise((resolve) => setTimeout(resolve, 150));
  });
}
