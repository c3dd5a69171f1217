import Aura from "@primeuix/themes/aura";
import "primeicons/primeicons.css";
import {
  AutoComplete,
  Button,
  CascadeSelect,
  Checkbox,
  Column,
  Config,
  DataTable,
  DatePicker,
  Dialog,
  Drawer,
  FileUpload,
  InputNumber,
  InputText,
  Menu,
  MultiSelect,
  RadioButton,
  Rating,
  Select,
  Slider,
  Tab,
  TabList,
  Tabs,
  ToggleSwitch,
  Tooltip,
  Tree,
} from "primevue";
import { mount } from "../vue.js";

const components = {
  AutoComplete,
  Button,
  CascadeSelect,
  Checkbox,
  Column,
  DataTable,
  DatePicker,
  Dialog,
  Drawer,
  FileUpload,
  InputNumber,
  InputText,
  Menu,
  MultiSelect,
  RadioButton,
  Rating,
  Select,
  Slider,
  Tab,
  TabList,
  Tabs,
  ToggleSwitch,
  Tree,
};

const field = (tag, attributes, model = `v-bind="model"`) =>
  `<label v-if="label" for="control" style="display: block">{{ label }}</label><${tag} :inputId="label && 'control'" ${model} ${attributes} />`;
const dates = (attributes, value, stored) =>
  field(
    "DatePicker",
    attributes,
    `:modelValue="draft === undefined ? ${value} : draft" @update:modelValue="draft = $event; set(${stored})"`,
  );
const choices = (tag, labels) => `
  <div v-for="name in ${labels}"><${tag} v-bind="model" :inputId="name" :value="name" :disabled="isDisabled(name)" /> <label :for="name">{{ name }}</label></div>`;
const overlay = (tag, attributes) => (form) =>
  `<Button label="Edit project" @click="open = true" /><${tag} v-model:visible="open" header="Project settings" style="width: 28rem" ${attributes}>${form}</${tag}>`;
const table = (attributes, filter = "") => `
  <DataTable :value="PROJECTS" size="small" paginator :rows="PAGE_SIZE" ${attributes}>
    <Column field="name" header="Project" /><Column field="team" header="Team">${filter}</Column><Column field="seats" header="Seats" sortable />
  </DataTable>`;

const TEAMS = `:options="options(TEAMS)" optionLabel="label" optionValue="value" optionDisabled="disabled" placeholder="Select a team"`;
const LIMITS = `:minDate="localDate(FIRST_DAY)" :maxDate="localDate(LAST_DAY)"`;

mount(
  {
    install(app) {
      app.use(Config, { theme: { preset: Aura } }).directive("tooltip", Tooltip);
      for (const [name, component] of Object.entries(components)) app.component(name, component);
    },
    scope: { filters: { team: { value: null, matchMode: "contains" } } },
    text: `<div><label for="lead" style="display: block">Team lead</label><InputText id="lead" name="decoy" /></div>`,
    dialog: overlay("Dialog", "modal"),
    drawer: overlay("Drawer", `position="right"`),
    row: () => `
      <DataTable :value="ROWS">
        <Column field="name" header="Project" /><Column field="seats" header="Seats" />
        <Column :header="column"><template #body="{ data }"><control :row="data.id" /></template></Column>
      </DataTable>`,
  },
  {
    select: field("Select", TEAMS),
    searchable: field("Select", `:options="CITIES" filter placeholder="Select a city"`),
    multiple: field("MultiSelect", `${TEAMS} display="chip"`),
    autocomplete: field("AutoComplete", `:suggestions="draft" @complete="draft = citiesWith($event.query)"`),
    tags: field("AutoComplete", `multiple fluid :typeahead="false"`),
    cascade: field(
      "CascadeSelect",
      `:options="REGIONS" optionLabel="label" optionValue="value" optionGroupLabel="label" :optionGroupChildren="['children', 'children']" placeholder="Select a city"`,
    ),
    date: dates(LIMITS, "localDate(value)", "isoDate($event)"),
    "date-range": dates(
      `${LIMITS} selectionMode="range" :manualInput="false"`,
      "value.map(localDate)",
      "$event?.map(isoDate)",
    ),
    time: dates("timeOnly", "new Date(FIRST_DAY + 'T' + value)", "$event?.toTimeString().slice(0, 5)"),
    number: field("InputNumber", `:min="1" :max="20" showButtons`),
    slider: `<p id="volume">{{ label }}</p><Slider aria-labelledby="volume" :step="5" v-bind="model" />`,
    switch: field("ToggleSwitch", ""),
    checkboxes: choices("Checkbox", "CHANNELS"),
    radios: choices("RadioButton", "PLANS"),
    tabs: `<Tabs :value="value" @update:value="set"><TabList><Tab v-for="tab in TABS" :value="tab" :disabled="isDisabled(tab)">{{ tab }}</Tab></TabList></Tabs>`,
    menu: `
      <Button label="Actions" aria-haspopup="true" @click="$refs.menu.toggle($event)" />
      <Menu ref="menu" popup :model="options(ACTIONS).map((item) => ({ ...item, command: () => set(item.label) }))" />`,
    tree: `<Tree :value="FOLDERS" selectionMode="single" v-model:selectionKeys="draft" @nodeSelect="set($event.label)" />`,
    sort: table(`@sort="set([$event.sortField, $event.sortOrder > 0 ? 'asc' : 'desc'])"`),
    filter: table(
      `:filters="draft ?? filters" filterDisplay="menu" @update:filters="draft = $event; set($event.team.value)"`,
      `<template #filter="{ filterModel }"><InputText v-model="filterModel.value" placeholder="Search by team" /></template>`,
    ),
    paging: table(`@page="set($event.page + 1)"`),
    "page-size": table(`:rowsPerPageOptions="[5, 10]" @page="set($event.rows)"`),
    upload: `<FileUpload mode="basic" chooseLabel="Choose file" @select="set($event.files[0].name)" />`,
    rating: `<p>{{ label }}</p><Rating v-bind="model" />`,
    "icon-button": `<Button v-for="(tip, index) in TOOLTIPS" v-tooltip.bottom="tip" :icon="index ? 'pi pi-eye' : 'pi pi-copy'" rounded @click="set(tip)" />`,
  },
);
