// Keys, and the text that they type on any layout.
import { element } from "./cover.js";

/** @import { Frames } from "./frames.js" */

export const isApple = /Mac|iPhone|iPad/.test(navigator.platform);

/** @type {Record<string, string | undefined>} where ImGui's name for a key is not the browser's */
const RENAMED = {
  ArrowLeft: "LeftArrow",
  ArrowRight: "RightArrow",
  ArrowUp: "UpArrow",
  ArrowDown: "DownArrow",
  " ": "Space",
  ".": "Period",
  "/": "Slash",
  "-": "Minus",
  "=": "Equal",
  "+": "Equal",
};
const NAMED = /^(Tab|Enter|Escape|Backspace|Delete|Insert|Home|End|PageUp|PageDown|Pause|F1|F5|F11)$/;
// With Ctrl or Cmd, any other key is left to the browser. So is V, which comes back as a paste.
const COMMANDS = /^([ACEFOSXYZ0]|Equal|Minus|Slash|\w+Arrow|Home|End|Backspace|Delete|Enter|Insert)$/;
// An on-screen keyboard reports Backspace only if there is something to delete.
const FILLER = " ";

/** @param {KeyboardEvent} event */
function nameOf({ key, code }) {
  if (NAMED.test(key)) return key;
  if (/^[a-z0-9]$/i.test(key)) return key.toUpperCase();
  // On a Cyrillic or Greek layout, Ctrl+C is the key where C would be.
  const byPlace = key > "~" ? /^(?:Key|Digit)(.)$/.exec(code)?.[1] : undefined;
  return RENAMED[key] ?? byPlace;
}

export class Keyboard {
  #frames;
  #embedded;
  #field = element("typing", HTMLTextAreaElement);
  #typing = false;
  #sent = FILLER;
  /** @type {Map<string, string>} ImGui's name for each key that is down */
  #held = new Map();

  /**
   * @param {Frames} frames
   * @param {boolean} embedded
   */
  constructor(frames, embedded) {
    this.#frames = frames;
    this.#embedded = embedded;
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keyup", (event) => this.#release(event));
    addEventListener("focus", () => frames.send((program) => program.setFocus(true)));
    addEventListener("blur", () => frames.send((program) => program.setFocus(false)));
    this.#field.addEventListener("input", (event) => this.#readField(event.isComposing));
    this.#field.addEventListener("compositionend", () => this.#readField(false));
    this.#clearField();
  }

  focus() {
    (this.#typing ? this.#field : this.#frames.canvas).focus({ preventScroll: true });
  }

  /**
   * @param {boolean} typing
   * @param {boolean} digits which gets a touch screen to show its keypad
   * @param {number} x
   * @param {number} y
   */
  setTyping(typing, digits, x, y) {
    if (typing) this.#field.inputMode = digits ? "numeric" : "text";
    if (typing)
      Object.assign(this.#field.style, {
        left: `${x / devicePixelRatio}px`,
        top: `${y / devicePixelRatio}px`,
      });
    if (typing === this.#typing) return;
    this.#typing = typing;
    this.#clearField();
    if (document.hasFocus()) this.focus();
  }

  /** @param {KeyboardEvent | MouseEvent} event */
  sendModifiers(event) {
    // Windows reports AltGr, which types { and [ on many layouts, as Ctrl and Alt.
    const altGr = event.getModifierState("AltGraph") || (event.ctrlKey && event.altKey);
    const [control, alt] = [event.ctrlKey && !altGr, event.altKey && !altGr];
    // The menus say Ctrl, so on a Mac it works as well as Cmd.
    const asCmd = isApple && control && event instanceof KeyboardEvent;
    this.#frames.send((program) =>
      program.setModifiers(control && !asCmd, event.shiftKey, alt, event.metaKey || asCmd),
    );
    return control || event.metaKey;
  }

  /**
   * Presses and releases a key.
   * @param {string} name
   * @param {boolean} command with Ctrl, or Cmd on a Mac
   */
  tap(name, command) {
    this.#frames.send((program) => {
      program.setModifiers(command && !isApple, false, false, command && isApple);
      program.setKey(name, true);
      program.setKey(name, false);
      program.setModifiers(false, false, false, false);
    });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    // These go on to the text field, where the browser composes them.
    if (event.isComposing || event.keyCode === 229 || event.key === "Dead") return;
    const command = this.sendModifiers(event);
    const name = nameOf(event);
    if (this.#isForBrowser(event, name ?? "", command)) return;
    const text = !command && [...event.key].length === 1 ? event.key : "";
    if (!name && !text) return;
    event.preventDefault();
    this.#frames.send((program) => {
      if (name) program.setKey(name, true);
      if (text) program.typeText(text);
      // A Mac reports no release while Cmd is down.
      if (name && event.metaKey) program.setKey(name, false);
    });
    if (name) this.#held.set(event.code, name);
    if (!event.repeat && (command || /^(Enter|Delete|F\d+)$/.test(event.key))) this.#frames.drawNow();
  }

  /**
   * @param {KeyboardEvent} event
   * @param {string} name
   * @param {boolean} command
   */
  #isForBrowser(event, name, command) {
    if (command && name === "F" && this.#embedded) return true;
    if (command) return !COMMANDS.test(name) || (event.shiftKey && name === "C");
    if (name === "Insert") return event.shiftKey; // a paste
    if (event.altKey && !event.ctrlKey && !isApple && !event.getModifierState("AltGraph")) return true;
    // A course page keeps its own ways to move on and to reload.
    return this.#embedded && (name === "F5" || (name === "Tab" && !this.#typing));
  }

  /** @param {KeyboardEvent} event */
  #release(event) {
    const name = this.#held.get(event.code);
    this.#held.delete(event.code);
    if (name) this.#frames.send((program) => program.setKey(name, false));
    this.sendModifiers(event);
  }

  /**
   * Sends the change in the field, so that a word shows while it is being composed.
   * @param {boolean} composing
   */
  #readField(composing) {
    const [before, now] = [[...this.#sent], [...this.#field.value]];
    let same = 0;
    while (same < before.length && before[same] === now[same]) ++same;
    for (let erased = same; erased < before.length; ++erased) this.tap("Backspace", false);
    for (const character of now.slice(same)) {
      if (character === "\n") this.tap("Enter", false);
      else this.#frames.send((program) => program.typeText(character));
    }
    this.#sent = this.#field.value;
    if (!composing) this.#clearField();
  }

  #clearField() {
    this.#field.value = this.#sent = FILLER;
  }
}
