// Turns the SVG of app/figure/svg_writer.cpp into pixels. An <img> would take any SVG, but only after
// a wait, and copying an image has to be done within the click that asks for it.

/**
 * Null if the browser has no room for it, which shows only as a canvas that stays empty.
 * @param {number} width
 * @param {number} height
 */
function makeContext(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) return null;
  context.fillRect(width - 1, height - 1, 1, 1);
  const works = context.getImageData(width - 1, height - 1, 1, 1).data[3] !== 0;
  context.clearRect(width - 1, height - 1, 1, 1);
  return works ? context : null;
}

/**
 * @param {Element} node
 * @param {string} name
 */
function numbers(node, name) {
  return (node.getAttribute(name)?.match(/-?[\d.]+(e[-+]?\d+)?/g) ?? []).map(Number);
}

/** @param {Element} node a rect or a path */
function outlineOf(node) {
  const path = new Path2D(node.getAttribute("d") ?? "");
  if (node.localName !== "rect") return path;
  const [x, y, width, height, radius] = ["x", "y", "width", "height", "rx"].map((name) =>
    Number(node.getAttribute(name)),
  );
  if (radius > 0 && path.roundRect) path.roundRect(x, y, width, height, radius);
  else path.rect(x, y, width, height);
  return path;
}

/**
 * False if the node has no such paint.
 * @param {CanvasRenderingContext2D} context
 * @param {Element} node
 * @param {"fill" | "stroke"} paint
 */
function usePaint(context, node, paint) {
  const color = node.getAttribute(paint) ?? "none";
  if (color === "none") return false;
  context[`${paint}Style`] = color;
  context.globalAlpha = Number(node.getAttribute(`${paint}-opacity`) ?? 1);
  return true;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Element} node
 * @param {Map<string, Path2D>} defined glyphs and clips
 */
function paintNode(context, node, defined) {
  /** @param {string} name */
  const referred = (name) => defined.get(/#([^)]+)/.exec(node.getAttribute(name) ?? "")?.[1] ?? "");
  if (node.localName === "rect" || node.localName === "path") {
    const outline = outlineOf(node);
    if (usePaint(context, node, "fill")) context.fill(outline);
    context.lineWidth = Number(node.getAttribute("stroke-width"));
    if (usePaint(context, node, "stroke")) context.stroke(outline);
    return;
  }
  context.save();
  if (node.localName === "use") {
    context.translate(Number(node.getAttribute("x")), 0);
    context.fill(referred("xlink:href") ?? new Path2D());
  } else if (node.localName === "g") {
    const clip = referred("clip-path");
    if (clip) context.clip(clip);
    const [a = 1, b = 0, c = 0, d = 1, e = 0, f = 0] = numbers(node, "transform");
    context.transform(a, b, c, d, e, f);
    usePaint(context, node, "fill");
    for (const child of node.children) paintNode(context, child, defined);
  }
  context.restore();
}

/** @type {Page["paintSvg"]} */
export function paintSvg(text) {
  const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  const [[width], [height]] = [numbers(svg, "width"), numbers(svg, "height")];
  const [left, top, across, down] = numbers(svg, "viewBox");
  const defined = new Map(
    [...svg.querySelectorAll("defs > *")].map((node) => [node.id, outlineOf(node.firstElementChild ?? node)]),
  );
  try {
    const context = makeContext(width, height);
    if (!context) return null;
    context.scale(width / across, height / down);
    context.translate(-left, -top);
    context.lineJoin = "round";
    for (const child of svg.children) paintNode(context, child, defined);
    return context.getImageData(0, 0, width, height).data;
  } catch {
    return null; // some browsers throw for want of memory
  }
}

/** @type {Page["encodePng"]} */
export function encodePng(pixels, width, height) {
  try {
    const context = makeContext(width, height);
    if (!context) return null;
    context.putImageData(new ImageData(new Uint8ClampedArray(pixels), width), 0, 0);
    const digits = context.canvas.toDataURL("image/png").split(",")[1];
    return digits ? Uint8Array.from(atob(digits), (byte) => byte.charCodeAt(0)) : null;
  } catch {
    return null;
  }
}
