// Keeps changing a fixture's pages as they render, in the ways named in `mutations`, which is defined before this.
/* global mutations */

const CONTROLS = "button, a, input, select";
const seen = new WeakSet();
let serial = 0;

const CHANGES = {
  order(element) {
    if (element.matches("article, [role=option], .anchor, header > *, main > section"))
      element.parentNode.prepend(element);
  },
  wrappers(element) {
    if (!element.matches(`${CONTROLS}, article, form, h2`) || element.closest("[role=listbox], .stepper, td")) return;
    if (element.matches("article")) return element.replaceChildren(wrapper(...element.childNodes));
    const box = wrapper();
    element.replaceWith(box);
    box.append(element);
  },
  classes(element) {
    element.classList.add(`css-${serial++}`, "btn-danger");
  },
  ids(element) {
    element.id ||= `generated-${serial++}`;
    element.dataset.testid = `node-${serial++}`;
  },
  extra(element) {
    if (element.matches("article, form, main, [role=dialog]"))
      element.insertAdjacentHTML(
        "afterbegin",
        "<button type=button>Share</button> <a href=/help>Help</a> <input type=checkbox aria-label=Compare style=width:1em>",
      );
  },

  renamed(element) {
    if (element.matches("form input")) element.ariaLabel = "Voucher";
  },
  removed(element) {
    if (element.matches("#free, #depart, [name=q]")) element.hidden = element.disabled = true;
  },
  dead(element) {
    if (!element.matches("form, [role=listbox]")) return;
    for (const type of ["submit", "click", "keydown"])
      element.addEventListener(type, (event) => (event.preventDefault(), event.stopImmediatePropagation()), true);
  },
  covered(element) {
    if (element.matches("body"))
      element.insertAdjacentHTML("beforeend", "<div style='position: fixed; inset: 0; z-index: 99'>Back soon</div>");
  },
  swapped(element) {
    if (element.matches("#from, #to")) element.ariaLabel = element.id === "to" ? "Where from?" : "Where to?";
    if (element.matches("article a")) element.href = "/stays/harbour-house";
    if (element.matches("[name=q]")) element.addEventListener("input", () => (element.value = "Alan Turing"), true);
  },
};

function wrapper(...children) {
  const box = document.createElement("div");
  box.style.display = "contents";
  box.append(...children);
  seen.add(box);
  return box;
}

function mutate() {
  for (const element of document.querySelectorAll("body, body *")) {
    if (seen.has(element)) continue;
    seen.add(element);
    for (const name of mutations) CHANGES[name](element);
  }
}

addEventListener("DOMContentLoaded", () => {
  mutate();
  new MutationObserver(mutate).observe(document.body, { childList: true, subtree: true });
});
