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
    if (!embedded) {
      this.#loadFiles();
      addEventListener("storage", ({ key, newValue }) => {
        if (key?.startsWith(`${UNSAVED}/`)) this.#follow(key, newValue);
      });
    }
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

  /**
   * Takes a file as it is stored, by an earlier visit or by another tab.
   * @param {string} path
   * @param {string | null} entry
   */
  #follow(path, entry) {
    if (entry === null) {
      if (this.#stored.delete(path) && this.#paths().includes(path)) this.#files.unlink(path);
      return;
    }
    const space = entry.indexOf(" ");
    const time = Number(entry.slice(0, space));
    this.#files.writeFile(path, entry.slice(space + 1));
    this.#files.utime(path, time, time);
    this.#stored.set(path, entry);
  }

  #paths() {
    return [CONFIG, UNSAVED]
      .flatMap((folder) => this.#files.readdir(folder).map((name) => `${folder}/${name}`))
      .filter((path) => /\.(json|gridscope)$/.test(path));
  }

  #loadFiles() {
    try {
      for (const [path, entry] of Object.entries(localStorage)) {
        if (path.startsWith(`${CONFIG}/`)) this.#follow(path, entry);
      }
    } catch {
      // Storage that is off or damaged must never stop the program.
    }
  }

  #storeFiles() {
    const paths = this.#paths();
    for (const path of paths) {
      const entry = `${this.#files.stat(path).mtime.getTime()} ${this.#files.readFile(path, { encoding: "utf8" })}`;
      if (entry === this.#stored.get(path)) continue;
      localStorage.setItem(path, entry);
      this.#stored.set(path, entry);
    }
  }

  #dropRemovedFiles() {
    const paths = new Set(this.#paths());
    for (const path of this.#stored.keys()) {
      if (paths.has(path)) continue;
      localStorage.removeItem(path);
      this.#stored.delete(path);
    }
  }

  #store() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const tab = this.#frames.program?.tabState();
    try {
      if (!this.#embedded) {
        this.#dropRemovedFiles();
        this.#storeFiles();
      }
      if (tab !== undefined) sessionStorage.setItem(this.#tabKey(), tab);
    } catch {
      if (this.#embedded || this.#warned) return;
      this.#warned = true;
      this.#frames.send((program) => {
        program.warn(
          "This browser's storage is full or turned off, so save your work before you leave the page. " +
            "File, All unsaved work can make room.",
        );
      });
    }
  }
}
