import $ from "jquery";
import "./jquery-global.js";
import "jquery-ui/dist/jquery-ui.js";
import "jquery-ui/dist/themes/base/jquery-ui.css";
import * as data from "./data.js";
import { each, flag, labelled, mount, selectHtml, tickedIn } from "./plain.js";
import { isoDate, localDate } from "./shell.js";

const input = (host, props) => $(labelled(host, props, `<input id="${props.id}" value="${props.value}">`));

const checks =
  (type, labels) =>
  (host, { label, value, set }) => {
    const box = (name) =>
      `<label for="${name}">${name}</label><input type="${type}" name="choice" id="${name}" value="${name}" ${flag("checked", value.includes(name))} ${flag("disabled", data.isDisabled(name))}>`;
    host.innerHTML = `<fieldset><legend>${label}</legend>${each(labels, box)}</fieldset>`;
    $("input", host)
      .checkboxradio()
      .on("change", () => set(tickedIn(host)));
  };

mount(
  {
    dialog(page, form) {
      const dialog = $(`<div title="Project settings">${form}</div>`).dialog({
        autoOpen: false,
        modal: true,
        width: 450,
        height: 400,
      });
      $("<button>Edit project</button>")
        .appendTo(page)
        .button()
        .on("click", () => dialog.dialog("open"));
    },
  },
  {
    select: (host, props) =>
      $(labelled(host, props, selectHtml(props, data.TEAMS))).selectmenu({
        change: (_, { item }) => props.set(item.value),
      }),
    autocomplete(host, props) {
      input(host, props).autocomplete({
        source: data.CITIES,
        select: (_, { item }) => props.set(item.value),
        change: ({ target }) => props.set(target.value),
      });
    },
    date(host, props) {
      const field = input(host, props).datepicker().datepicker("setDate", localDate(props.value));
      field.on("change", () => props.set(isoDate(field.datepicker("getDate"))));
    },
    number(host, props) {
      const field = input(host, props).spinner({
        stop: () => props.set(field.val()),
        change: () => props.set(field.val()),
      });
    },
    slider(host, { label, value, set }) {
      host.innerHTML = `<p>${label}</p><div></div>`;
      $("div", host).slider({ value, step: 5, change: (_, handle) => set(handle.value) });
    },
    checkboxes: checks("checkbox", data.CHANNELS),
    radios: checks("radio", data.PLANS),
    tabs(host, { set }) {
      host.innerHTML = `<ul>${each(data.TABS, (tab) => `<li><a href="#${tab}">${tab}</a></li>`)}</ul>${each(data.TABS, (tab) => `<div id="${tab}">Nothing yet</div>`)}`;
      $(host).tabs({
        disabled: [data.TABS.findIndex(data.isDisabled)],
        activate: (_, { newTab }) => set(newTab.text()),
      });
    },
    menu(host, { set }) {
      host.innerHTML = `<ul style="width: 150px">${each(data.ACTIONS, (action) => `<li class="${flag("ui-state-disabled", data.isDisabled(action))}"><div>${action}</div></li>`)}</ul>`;
      $("ul", host).menu({ select: (_, { item }) => set(item.text()) });
    },
    "icon-button"(host, { set }) {
      data.TOOLTIPS.forEach((tip, index) => {
        const html = `<button class="ui-button ui-widget ui-corner-all" title="${tip}"><span class="ui-icon ui-icon-${index ? "star" : "copy"}"></span></button>`;
        $(html)
          .appendTo(host)
          .on("click", () => set(tip));
      });
      $(document).tooltip();
    },
  },
);
