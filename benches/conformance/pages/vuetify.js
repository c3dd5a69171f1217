import { createVuetify } from "vuetify";
import * as components from "vuetify/components";
import * as directives from "vuetify/directives";
import { isDisabled, TEAMS } from "./data.js";
import { mount } from "./vue.js";
import "vuetify/styles";
import "@mdi/font/css/materialdesignicons.css";

const field = (tag, attributes = "", content = "") =>
  `<${tag} :label="label" v-bind="model" ${attributes}>${content}</${tag}>`;
const table = (attributes, size = "PAGE_SIZE") =>
  `<v-data-table :headers="headers" :items="PROJECTS" :items-per-page="${size}" density="compact" ${attributes} />`;

mount(
  {
    install: (app) => app.use(createVuetify({ components, directives })),
    scope: {
      teams: TEAMS.map((title) => ({ title, value: title, props: { disabled: isDisabled(title) } })),
      headers: [
        { title: "Project", key: "name" },
        { title: "Seats", key: "seats" },
        { title: "Team", key: "team" },
      ],
    },
    root: (content) => `<v-app><v-main>${content}</v-main></v-app>`,
    text: `<v-text-field label="Team lead" name="decoy" />`,
    dialog: (form) => `
      <v-dialog max-width="500">
        <template #activator="{ props }"><v-btn v-bind="props" text="Edit project" /></template>
        <template #default="{ isActive }">
          <v-card title="Project settings">
            <v-card-text>${form}</v-card-text>
            <v-card-actions><v-btn text="Cancel" @click="isActive.value = false" /></v-card-actions>
          </v-card>
        </template>
      </v-dialog>`,
    drawer: (form) => `
      <v-btn text="Edit project" @click.stop="open = !open" />
      <v-navigation-drawer v-model="open" temporary location="right" width="400">${form}</v-navigation-drawer>`,
    row: () => `
      <v-data-table :headers="headers.with(2, { title: column, key: 'control' })" :items="ROWS">
        <template #item.control="{ item }"><control :row="item.id" /></template>
      </v-data-table>`,
  },
  {
    select: field("v-select", `:items="teams"`),
    searchable: field("v-autocomplete", `:items="CITIES"`),
    multiple: field("v-select", `:items="teams" multiple chips`),
    autocomplete: field("v-combobox", `:items="CITIES"`),
    tags: field("v-combobox", `:items="LABELS" multiple chips closable-chips`),
    date: `<v-date-input :label="label" :min="FIRST_DAY" :max="LAST_DAY" :model-value="value && localDate(value)" @update:model-value="set(isoDate($event))" />`,
    "date-range": `<v-date-input :label="label" multiple="range" :model-value="draft ?? value.map(localDate)" @update:model-value="draft = $event; set([$event?.at(0), $event?.at(-1)].map(isoDate))" />`,
    time: field("v-time-input"),
    number: field("v-number-input", `:min="1" :max="20"`),
    slider: field("v-slider", `:step="5"`),
    switch: field("v-switch"),
    checkboxes: `<v-checkbox v-for="channel in options(CHANNELS)" v-bind="{ ...channel, ...model }" hide-details />`,
    radios: field("v-radio-group", "", `<v-radio v-for="plan in options(PLANS)" v-bind="plan" />`),
    tabs: `<v-tabs v-bind="model"><v-tab v-for="tab in TABS" :value="tab" :disabled="isDisabled(tab)">{{ tab }}</v-tab></v-tabs>`,
    menu: `
      <v-menu>
        <template #activator="{ props }"><v-btn v-bind="props">Actions</v-btn></template>
        <v-list><v-list-item v-for="action in ACTIONS" :title="action" :value="action" :disabled="isDisabled(action)" @click="set(action)" /></v-list>
      </v-menu>`,
    tree: `<v-treeview :items="FOLDERS" item-title="label" activatable @update:activated="set([...$event])" />`,
    sort: table(`@update:sort-by="set($event.flatMap((by) => [by.key, by.order]))"`),
    filter: `<v-text-field label="Search" prepend-inner-icon="mdi-magnify" single-line v-bind="model" />${table(`:search="value"`)}`,
    paging: table(`@update:page="set"`),
    "page-size": table(`@update:items-per-page="set"`, "value"),
    upload: `<v-file-input :label="label" @update:model-value="set($event?.name)" />`,
    rating: `<div>{{ label }}</div><v-rating v-bind="model" />`,
    "icon-button": `
      <v-tooltip v-for="(tip, index) in TOOLTIPS" :text="tip" location="bottom">
        <template #activator="{ props }"><v-btn v-bind="props" :icon="index ? 'mdi-eye' : 'mdi-content-copy'" @click="set(tip)" /></template>
      </v-tooltip>`,
  },
);

// An application fills the window, which would put the decoys out of sight.
document.querySelector(".v-application__wrap").style.minHeight = 0;
