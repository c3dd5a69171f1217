/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Makes an element. A string child becomes a text node, so nothing from a page or a task is ever parsed as markup.
 * @param {string} selector A tag and its classes, such as `div.card`.
 * @param {Record<string, string | boolean> | Child} [first] Attributes, or the first child.
 * @param {Child[]} rest
 */
export function h(selector, first, ...rest) {
  const [tag = "div", ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  if (first && typeof first === "object" && !(first instanceof Node)) {
    for (const [name, value] of Object.entries(first)) {
      if (value !== false) element.setAttribute(name, value === true ? "" : value);
    }
    return fill(element, ...rest);
  }
  return fill(element, first, ...rest);
}

/**
 * Replaces an element's children, leaving out those that are not there.
 * @param {HTMLElement} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  return element;
}

/**
 * @param {string} selector
 * @param {() => void} press
 * @param {Child[]} children
 */
export function button(selector, press, ...children) {
  const element = h(selector, { type: "button" }, ...children);
  element.addEventListener("click", press);
  return element;
}

/**
 * A message of jev-run's, with what it puts in backticks set as code.
 * @param {string | null} message
 */
export function prose(message) {
  return (message ?? "").split(/`([^`\n]+)`/).map((part, at) => (at % 2 ? h("code.quoted", part) : part));
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * A titled card.
 * @param {string} title
 * @param {Child} aside Shown beside the title.
 * @param {Child[]} children
 */
export function card(title, aside, ...children) {
  return h("section.card", h("header", h("h3", title), aside && h("span.muted", aside)), ...children);
}

/**
 * Lets the arrow keys, Home and End press a list's links or buttons, so that a long list is one stop for Tab.
 * @param {HTMLElement} list
 */
export function arrowKeys(list) {
  list.addEventListener("keydown", (event) => {
    const items = [...list.querySelectorAll("a, button")].filter((item) => !item.closest("[hidden]"));
    const at = items.findIndex((item) => item === event.target);
    const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: items.length - 1 }[event.key];
    const item = to === undefined ? undefined : items[to];
    if (to === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!(item instanceof HTMLElement)) return;
    item.focus();
    item.click();
  });
}

/**
 * Marks one item of a list as current, and as the list's stop for Tab.
 * @param {HTMLElement[]} items
 * @param {HTMLElement | undefined} current
 */
export function markCurrent(items, current) {
  const stop = current && !current.closest("[hidden]") ? current : items.find((item) => !item.closest("[hidden]"));
  for (const item of items) {
    item.ariaCurrent = item === current ? "true" : null;
    item.tabIndex = item === stop ? 0 : -1;
  }
}
