import { isDisabled, ROWS } from "./data.js";
import { app, cell, show } from "./shell.js";

/**
 * Draws the cell that the URL names, without a framework. A control gets the element to fill, and `id`, `value`, `set`
 * and, except in a row, `label`. `dialog` and `drawer` get the page's element and the form's HTML.
 */
export function mount(
  { text = `<label>Team lead <input name="decoy"></label>`, tableClass = "", ...overlays },
  controls,
) {
  const draw = controls[cell.control];
  show(cell.value);
  if (cell.place === "row") {
    const rows = ROWS.map(({ name, seats }) => `<tr><td>${name}</td><td>${seats}</td><td></td></tr>`).join("");
    app.innerHTML = `<table class="${tableClass}"><thead><tr><th>Project</th><th>Seats</th><th>${cell.label}</th></tr></thead><tbody>${rows}</tbody></table>`;
    const values = [...cell.value];
    app.querySelectorAll("td:last-child").forEach((host, row) => {
      const set = (value) => show(Object.assign(values, { [row]: value }));
      draw(host, { id: `control-${row}`, value: values[row], set });
    });
    return;
  }
  const form = `<div class="stack"><div>${text}</div><div id="host"></div></div>`;
  if (cell.place) overlays[cell.place](app, form);
  else app.innerHTML = form;
  draw(document.querySelector("#host"), { id: "control", label: cell.label, value: cell.value, set: show });
}

export const each = (items, html) => items.map(html).join("");
export const flag = (name, on) => (on ? name : "");

/** Fills `host` with a label and the HTML of its control, and gives the control. */
export function labelled(host, { id, label }, html, labelClass = "") {
  host.innerHTML = (label ? `<label class="${labelClass}" for="${id}">${label}</label> ` : "") + html;
  return host.querySelector(`#${id}`);
}

export function selectHtml({ id, value }, labels, attributes = "") {
  const chosen = [value].flat();
  const option = (label) =>
    `<option ${flag("selected", chosen.includes(label))} ${flag("disabled", isDisabled(label))}>${label}</option>`;
  return `<select id="${id}" ${flag("multiple", Array.isArray(value))} ${attributes}>${value ? "" : `<option value=""></option>`}${each(labels, option)}</select>`;
}

export const chosenIn = (select) => [...select.selectedOptions].map((option) => option.value);
export const tickedIn = (host) => [...host.querySelectorAll(":checked")].map((box) => box.value);
