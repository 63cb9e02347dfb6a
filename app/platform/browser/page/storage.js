// Keeps work across a reload. Settings and copies of unsaved work go in localStorage, which all tabs share.
// What this tab shows goes in sessionStorage.

/** @import { Frames } from "./frames.js" */

export const PRIVATE = "/private"; // kPrivateFolder in page.hpp
const CONFIG = `${PRIVATE}/gridscope`;
const UNSAVED = `${CONFIG}/unsaved`;
const REST = 500; // milliseconds after a frame

export class Keeper {
  #files;
  #frames;
  #embedded;
  /** @type {Map<string, string>} each file as this tab last stored it, so that other tabs' are left alone */
  #stored = new Map();
  #timer = 0;
  #warned = false;

  /**
   * @param {MemoryFiles} files
   * @param {Frames} frames
   * @param {boolean} embedded and so must leave the visitor's own work alone
   */
  constructor(files, frames, embedded) {
    this.#files = files;
    this.#frames = frames;
    this.#embedded = embedded;
    files.mkdirTree(UNSAVED);
    if (!embedded) this.#loadFiles();
    frames.onDrawn = () => {
      this.#timer ||= setTimeout(() => this.#store(), REST);
    };
    frames.onPause = () => this.#store();
    addEventListener("pagehide", () => this.#store());
    document.addEventListener("visibilitychange", () => this.#store());
  }

  /** What this tab last showed. A link that is followed anew starts afresh. */
  tabState() {
    const [navigation] = performance.getEntriesByType("navigation");
    if (location.hash && navigation instanceof PerformanceNavigationTiming && navigation.type === "navigate")
      return "";
    try {
      return sessionStorage.getItem(this.#tabKey()) ?? "";
    } catch {
      return "";
    }
  }

  #tabKey() {
    return `gridscope ${location.pathname}${location.search}${location.hash}`;
  }

  #loadFiles() {
    try {
      for (const [path, entry] of Object.entries(localStorage)) {
        if (!path.startsWith(`${CONFIG}/`)) continue;
        const space = entry.indexOf(" ");
        const time = Number(entry.slice(0, space));
        this.#files.writeFile(path, entry.slice(space + 1));
        this.#files.utime(path, time, time);
        this.#stored.set(path, entry);
      }
    } catch {
      // Storage that is off or damaged must never stop the program.
    }
  }

  #storeFiles() {
    const paths = [CONFIG, UNSAVED]
      .flatMap((folder) => this.#files.readdir(folder).map((name) => `${folder}/${name}`))
      .filter((path) => /\.(json|gridscope)$/.test(path));
    for (const path of this.#stored.keys()) {
      if (paths.includes(path)) continue;
      localStorage.removeItem(path);
      this.#stored.delete(path);
    }
    for (const path of paths) {
      const entry = `${this.#files.stat(path).mtime.getTime()} ${this.#files.readFile(path, { encoding: "utf8" })}`;
      if (entry === this.#stored.get(path)) continue;
      localStorage.setItem(path, entry);
      this.#stored.set(path, entry);
    }
  }

  #store() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const tab = this.#frames.program?.tabState();
    try {
      if (tab !== undefined) sessionStorage.setItem(this.#tabKey(), tab);
      if (!this.#embedded) this.#storeFiles();
    } catch {
      if (this.#embedded || this.#warned) return;
      this.#warned = true;
      this.#frames.send((program) => {
        program.warn(
          "This browser's storage is full or turned off, so save your work before you leave the page.",
        );
      });
    }
  }
}
