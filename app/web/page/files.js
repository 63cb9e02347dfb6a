// The user's files come in by picker, drop or paste, and go out as downloads.

/** @import { Frames } from "./frames.js" */

const FOLDER = "/files";

/**
 * The program opens them by their names, as the desktop does. A .cu file may come with its headers.
 * @param {Frames} frames
 * @param {File[]} files
 */
export async function openFiles(frames, files) {
  frames.wake();
  if (files.length === 0 || !files.every((file) => frames.program?.admitsFile(file.name, file.size))) return;
  const contents = await Promise.all(files.map((file) => file.arrayBuffer().catch(() => null)));
  frames.send((program) => {
    const unread = files.find((_, place) => !contents[place]);
    if (unread) return program.warn(`Cannot read ${unread.name}: it is a folder, or it has been moved.`);
    const byPath = new Map(files.map((file, place) => [`${FOLDER}/${file.name}`, contents[place]]));
    for (const [path, bytes] of byPath) program.FS.writeFile(path, bytes ? new Uint8Array(bytes) : "");
    program.openPaths([...byPath.keys()]);
    for (const path of byPath.keys()) program.FS.unlink(path);
  });
}

/** @param {Frames} frames */
export function askForFile(frames) {
  // With no list of types, since an iPad grays out any that it does not know.
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    hidden: true,
  });
  input.addEventListener("change", () => openFiles(frames, [...(input.files ?? [])]));
  // Safari may not report the choice of an input that is outside the document.
  document.querySelector("input[type=file]")?.remove();
  document.body.append(input);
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
    openFiles(frames, [...(event.dataTransfer?.files ?? [])]);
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
