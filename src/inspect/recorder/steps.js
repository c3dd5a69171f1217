import { button, byId, h } from "../../view/dom.js";
import { panel } from "../panel.js";

/** @typedef {(at: number, was: string, change: EntryChange) => void} ChangeEntry */

/** @type {string | null} The name of the control that is to have the focus once the list has been drawn again. */
let focusNext = null;

/**
 * The sentences and checks, each of which can be retyped, moved and removed.
 * @param {RecorderState} state
 * @param {ChangeEntry} change
 */
export function showSteps({ entries, done }, change) {
  panel("steps", [entries, done], () => {
    const focused = byId("steps").contains(document.activeElement) ? document.activeElement?.ariaLabel : null;
    const wanted = focusNext ?? focused;
    focusNext = null;
    queueMicrotask(() => [...byId("steps").querySelectorAll("textarea, button")].forEach((control) => {
      if (control instanceof HTMLElement && control.ariaLabel === wanted) control.focus();
    }));
    if (entries.length === 0) return h("p.body.muted", "Use the page, and each thing that you do appears here as a sentence.");
    return h("ol.steps", ...entries.map((entry, at) => stepRow(entry, at, at < done, entries.length, change)));
  });
}

/**
 * @param {RecorderState["entries"][number]} entry
 * @param {number} at
 * @param {boolean} done
 * @param {number} length
 * @param {ChangeEntry} change
 */
function stepRow({ text, check }, at, done, length, change) {
  const field = /** @type {HTMLTextAreaElement} */ (h("textarea", { "aria-label": `Step ${at + 1}`, rows: "1", spellcheck: "false" }, text));
  field.addEventListener("change", () => change(at, text, field.value.trim() ? { text: field.value } : "remove"));
  field.addEventListener("keydown", (event) => {
    if (event.key === "Escape") field.value = text;
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    field.blur();
    field.focus();
  });
  /** @type {(sign: string, name: (number: number) => string, how: EntryChange, to: number) => HTMLElement} */
  const tool = (sign, name, how, to) => {
    const usable = to >= 0 && to < length;
    const press = () => {
      focusNext = name(to + 1);
      change(at, text, how);
    };
    return Object.assign(button("button.tool", press, sign), { ariaLabel: name(at + 1), title: name(at + 1), disabled: !usable });
  };
  return h(
    `li${check ? ".check" : ""}${done ? "" : ".undone"}`,
    h("span.number", `${at + 1}`),
    h("div", check && h("span.tag.passed", "check"), field, !done && h("span.tag.skipped", "not done")),
    tool("↑", (number) => `Move step ${number} up`, "up", at - 1),
    tool("↓", (number) => `Move step ${number} down`, "down", at + 1),
    tool("✕", (number) => `Remove step ${number}`, "remove", Math.max(Math.min(at, length - 2), 0)),
  );
}

/**
 * @param {RecorderState} state
 * @param {(check: string) => void} accept
 */
export function showSuggestions({ suggestions: own, proof, entries }, accept) {
  const suggestions = [...new Set([...(proof?.advised ?? []), ...own])];
  const none = entries.length ? "Nothing more has changed." : "None before the first step.";
  panel("suggestions", [suggestions, none], () => {
    const rows = suggestions.map((check) => h("li", button("button", () => accept(check), h("code", check))));
    return rows.length ? h("ul.suggestions", ...rows) : h("p.body.muted", none);
  });
}
