import { createApp, ref, watchEffect } from "vue";
import * as data from "./data.js";
import { app, cell, isoDate, localDate, show } from "./shell.js";

/**
 * Draws the cell that the URL names, from templates. A control's template has `value`, `set`, `model` (both, as v-model
 * binds them) and, except in a row, `label`. `dialog` and `drawer` have `open`, and `row` hands each row's id to `control`.
 */
export function mount({ install, scope, root = (content) => content, text, ...places }, controls) {
  const value = ref(cell.value);
  watchEffect(() => show(value.value));
  const shared = { ...data, isoDate, localDate, ...scope };

  const control = {
    props: ["row"],
    template: `<div>${controls[cell.control]}</div>`,
    setup({ row }) {
      const inRow = row !== undefined;
      const set = (next) => (value.value = inRow ? value.value.with(row, next) : next);
      return { ...shared, label: inRow ? undefined : cell.label, set, draft: ref() };
    },
    computed: {
      value: ({ row }) => (row === undefined ? value.value : value.value[row]),
      model: ({ value, set }) => ({ modelValue: value, "onUpdate:modelValue": set }),
    },
  };

  const form = `<div class="stack">${text}<control /></div>`;
  const page = createApp({
    components: { control },
    template: root(cell.place ? places[cell.place](form) : form),
    setup: () => ({ ...shared, column: cell.label, open: ref(false) }),
  });
  install(page);
  page.mount(app);
}
