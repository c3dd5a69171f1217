import { button, fill, h } from "./dom.js";
import { count } from "./words.js";

/**
 * The number of the element that a target such as `7` or `3:2` names; NaN for a key or the page.
 * @param {string | null} target
 */
export function targetIndex(target) {
  return Number.parseInt(target ?? "", 10);
}

/**
 * A page in a browser's frame, with its elements numbered. Without a screenshot they are drawn as a sketch.
 * @param {Seen} page
 * @param {Viewport} viewport
 * @param {string | null} image The screenshot's address.
 * @param {number} [chosen] The element to outline.
 */
export function pageView(page, viewport, image, chosen) {
  const view = () => pageScreen(page.elements, viewport, image, chosen);
  const enlarge = () => showEnlarged(pageFrame(page, view(), button("button.link", closeEnlarged, "Close")));
  const screen = view();
  screen.addEventListener("click", enlarge);
  return pageFrame(page, screen, button("button.link", enlarge, "Enlarge"));
}

/**
 * @param {{url: string, title: string}} page
 * @param {HTMLElement} screen
 * @param {HTMLElement} [control]
 */
export function pageFrame({ url, title }, screen, control) {
  const caption = h("figcaption", title && h("span.title", title), h("span.address", { title: url }, url), control);
  return h("figure.page", caption, screen);
}

/** @param {HTMLElement} frame */
function showEnlarged(frame) {
  const dialog = /** @type {HTMLDialogElement} */ (h("dialog.enlarged", { "aria-label": "Enlarged page" }, frame));
  dialog.addEventListener("click", closeEnlarged);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

function closeEnlarged() {
  document.querySelector("dialog")?.close();
}

/**
 * @param {ElementRow[]} elements
 * @param {Viewport} viewport
 * @param {string | null} image
 * @param {number} [chosen]
 */
function pageScreen(elements, [width, height], image, chosen) {
  const shown = elements.filter((element) => !element.states?.includes("offscreen"));
  const taken = shown.map(({ rect }) => rect);
  // The chosen element has the first pick of the room for its number.
  const boxes = shown
    .toSorted((a, b) => Number(b.index === chosen) - Number(a.index === chosen))
    .map(({ index, name, value, rect }) => {
      const kind = `div.box.${badgeSide(index, rect, taken, [width, height])}${index === chosen ? ".chosen" : ""}`;
      const box = h(kind, { "data-index": `${index}`, title: name }, h("b", `${index}`), h("span", value || name));
      return placed(box, rect, [width, height]);
    });
  const label = `${image ? "Screenshot" : "Sketch"} of the page`;
  const picture = image && h("img", { src: image, alt: "" });
  const screen = h(image ? "div.screen" : "div.screen.sketch", { role: "img", "aria-label": label }, picture, ...boxes);
  if (picture) picture.addEventListener("error", () => fill(screen, ...boxes).classList.add("sketch"));
  return sized(screen, [width, height]);
}

/**
 * @param {HTMLElement} screen
 * @param {Viewport} viewport
 */
export function sized(screen, [width, height]) {
  screen.style.setProperty("--width", `${width}`);
  screen.style.setProperty("--height", `${height}`);
  return screen;
}

/**
 * Puts an element over its part of a screen.
 * @param {HTMLElement} element
 * @param {Rect} rect
 * @param {Viewport} viewport
 */
export function placed(element, rect, [width, height]) {
  element.style.left = `${(rect.x / width) * 100}%`;
  element.style.top = `${(rect.y / height) * 100}%`;
  element.style.width = `${(rect.width / width) * 100}%`;
  element.style.height = `${(rect.height / height) * 100}%`;
  return element;
}

/**
 * The side of a box on which its number hides no other element or number. That room is then taken.
 * @param {number} index
 * @param {Rect} rect
 * @param {Rect[]} taken
 * @param {Viewport} viewport
 */
function badgeSide(index, rect, taken, [right, bottom]) {
  // As view.css sizes it.
  const [width, height] = [right * (0.007 + 0.009 * `${index}`.length), right * 0.018];
  const rooms = {
    above: { x: rect.x, y: rect.y - height, width, height },
    before: { x: rect.x - width, y: rect.y, width, height },
    below: { x: rect.x, y: rect.y + rect.height, width, height },
  };
  /** @type {(a: Rect, b: Rect) => boolean} */
  const overlap = (a, b) =>
    Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > 1 &&
    Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > 1;
  const isLarge = (/** @type {Rect} */ other) => other.width > 8 * width && other.height > 4 * height;
  const isFree = (/** @type {Rect} */ room) =>
    Math.min(room.x, room.y) >= 0 && room.y + height <= bottom && taken.every((other) => isLarge(other) || !overlap(room, other));
  const [side, room] = Object.entries(rooms).find(([, room]) => isFree(room)) ?? [];
  if (room) taken.push(room);
  return side ?? (rect.y < height ? "below.crowded" : "above.crowded");
}

/**
 * @param {ElementRow[]} elements
 * @param {number} [chosen]
 */
export function elementTable(elements, chosen) {
  const head = h("tr", ...["#", "Role", "Name", "Value", "State"].map((name) => h("th", { scope: "col" }, name)));
  const rows = elements.map(({ index, role, name, value, states = [] }) =>
    h(
      index === chosen ? "tr.chosen" : "tr",
      { "data-index": `${index}` },
      ...[`${index}`, role, name, value, states.join(", ")].map((text) => h("td", text)),
    ),
  );
  const table = h("table", h("thead", head), h("tbody", ...rows));
  return h("div.elements", { tabindex: "0", role: "group", "aria-label": count(elements.length, "element") }, table);
}

/**
 * Pointing at an element's box, row or bar lights up the others.
 * @param {HTMLElement} root
 */
export function linkElements(root) {
  root.addEventListener("pointerover", ({ target }) => {
    const index = target instanceof Element && target.closest("[data-index]")?.getAttribute("data-index");
    for (const lit of root.querySelectorAll(".lit")) lit.classList.remove("lit");
    for (const same of index ? root.querySelectorAll(`[data-index="${Number(index)}"]`) : []) same.classList.add("lit");
  });
}
