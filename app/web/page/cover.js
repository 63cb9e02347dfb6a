// The message that stands in front of the canvas while there is nothing to draw.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${id}`);
}

/** @param {string} message */
export function showCover(message) {
  element("message", HTMLElement).textContent = message;
  element("progress", HTMLElement).hidden = true;
  element("cover", HTMLElement).hidden = false;
}

export function hideCover() {
  element("cover", HTMLElement).hidden = true;
}
