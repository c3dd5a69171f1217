import { Tooltip } from "bootstrap";
import { formField, frame } from "./bootstrap-frame.js";
import * as data from "./data.js";
import { chosenIn, each, flag, mount, selectHtml, tickedIn } from "./plain.js";

function select(host, props) {
  const element = formField(host, props, selectHtml(props, data.TEAMS, `class="form-select"`));
  element.onchange = () => props.set(chosenIn(element));
}

const input =
  (attributes, after = "") =>
  (host, props) => {
    const element = formField(
      host,
      props,
      `<input id="${props.id}" value="${props.value ?? ""}" ${attributes}>${after}`,
    );
    element.oninput = () => props.set(element.files?.[0]?.name ?? element.value);
  };

const checks =
  (type, labels) =>
  (host, { value, set }) => {
    host.innerHTML = each(
      labels,
      (label) => `
    <div class="form-check">
      <input class="form-check-input" type="${type}" name="choice" id="${label}" value="${label}" ${flag("checked", value.includes(label))} ${flag("disabled", data.isDisabled(label))}>
      <label class="form-check-label" for="${label}">${label}</label>
    </div>`,
    );
    host.onchange = () => set(tickedIn(host));
  };

function paging(host, { value, set }) {
  const link = (page) =>
    `<li class="page-item ${flag("active", page === value)}"><a class="page-link" href="#" ${flag(`aria-current="page"`, page === value)}>${page}</a></li>`;
  host.innerHTML = `
    <table class="table"><tbody>${each(data.projectsOn(value), ({ name, team }) => `<tr><td>${name}</td><td>${team}</td></tr>`)}</tbody></table>
    <nav aria-label="Page navigation"><ul class="pagination">${each([1, 2, 3], link)}</ul></nav>`;
  host.querySelectorAll("a").forEach((anchor, index) => {
    anchor.onclick = (event) => {
      event.preventDefault();
      set(index + 1);
      paging(host, { value: index + 1, set });
    };
  });
}

mount(frame, {
  select,
  multiple: select,
  autocomplete: input(
    `class="form-control" list="cities"`,
    `<datalist id="cities">${each(data.CITIES, (city) => `<option value="${city}">`)}</datalist>`,
  ),
  date: input(`class="form-control" type="date"`),
  number: input(`class="form-control" type="number"`),
  slider: input(`class="form-range" type="range" step="5"`),
  upload: input(`class="form-control" type="file" required`),
  checkboxes: checks("checkbox", data.CHANNELS),
  radios: checks("radio", data.PLANS),
  paging,
  switch(host, { id, label, set }) {
    host.innerHTML = `
      <div class="form-check form-switch">
        <input class="form-check-input" type="checkbox" role="switch" id="${id}">
        ${label ? `<label class="form-check-label" for="${id}">${label}</label>` : ""}
      </div>`;
    host.onchange = ({ target }) => set(target.checked);
  },
  tabs(host, { value, set }) {
    const tab = (name) => `
      <li class="nav-item" role="presentation">
        <button class="nav-link ${flag("active", name === value)}" data-bs-toggle="tab" data-bs-target="#${name}" type="button" role="tab" aria-controls="${name}" aria-selected="${name === value}" ${flag("disabled", data.isDisabled(name))}>${name}</button>
      </li>`;
    const pane = (name) =>
      `<div class="tab-pane fade ${flag("show active", name === value)}" id="${name}" role="tabpanel">Nothing yet</div>`;
    host.innerHTML = `<ul class="nav nav-tabs" role="tablist">${each(data.TABS, tab)}</ul><div class="tab-content">${each(data.TABS, pane)}</div>`;
    host.addEventListener("shown.bs.tab", ({ target }) => set(target.textContent));
  },
  menu(host, { set }) {
    const item = (action) =>
      `<li><button class="dropdown-item" type="button" ${flag("disabled", data.isDisabled(action))}>${action}</button></li>`;
    host.innerHTML = `
      <div class="dropdown">
        <button class="btn btn-secondary dropdown-toggle" type="button" data-bs-toggle="dropdown" aria-expanded="false">Actions</button>
        <ul class="dropdown-menu">${each(data.ACTIONS, item)}</ul>
      </div>`;
    for (const button of host.querySelectorAll(".dropdown-item")) button.onclick = () => set(button.textContent);
  },
  "icon-button"(host, { set }) {
    const icon = (index) => `<svg width="16" height="16"><circle cx="8" cy="8" r="${4 + 4 * index}" /></svg>`;
    host.innerHTML = each(
      data.TOOLTIPS,
      (tip, index) =>
        `<button type="button" class="btn" data-bs-toggle="tooltip" data-bs-title="${tip}">${icon(index)}</button>`,
    );
    for (const button of host.children) {
      new Tooltip(button);
      button.onclick = () => set(button.dataset.bsTitle);
    }
  },
});
