import { fill, h } from "./dom.js";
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
export function pageView(page, [width, height], image, chosen) {
  const boxes = page.elements
    .filter((element) => !element.states?.includes("offscreen"))
    .map((element) => elementBox(element, [width, height], element.index === chosen));
  const label = `${image ? "Screenshot" : "Sketch"} of the page`;
  const picture = image && h("img", { src: image, alt: "" });
  const screen = h(image ? "div.screen" : "div.screen.sketch", { role: "img", "aria-label": label }, picture, ...boxes);
  screen.style.aspectRatio = `${width} / ${height}`;
  screen.style.maxWidth = `${width}px`;
  if (picture) picture.addEventListener("error", () => fill(screen, ...boxes).classList.add("sketch"));
  const address = h("span.address", { title: page.url }, page.url);
  return h("figure.page", h("figcaption", page.title && h("span.title", page.title), address), screen);
}

/**
 * @param {ElementRow} element
 * @param {Viewport} viewport
 * @param {boolean} chosen
 */
function elementBox({ index, name, value, rect }, [width, height], chosen) {
  const attributes = { "data-index": `${index}`, title: name };
  const box = h(chosen ? "div.box.chosen" : "div.box", attributes, h("b", `${index}`), h("span", value || name));
  box.style.left = `${(rect.x / width) * 100}%`;
  box.style.top = `${(rect.y / height) * 100}%`;
  box.style.width = `${(rect.width / width) * 100}%`;
  box.style.height = `${(rect.height / height) * 100}%`;
  box.classList.toggle("topmost", rect.y < 24);
  return box;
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
