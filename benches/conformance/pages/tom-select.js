import TomSelect from "tom-select";
import { formField, frame } from "./bootstrap-frame.js";
import { CITIES, LABELS, TEAMS } from "./data.js";
import { mount, selectHtml } from "./plain.js";
import "tom-select/dist/css/tom-select.bootstrap5.css";

const select = (labels, settings) => (host, props) => {
  const element = formField(
    host,
    props,
    selectHtml(props, labels, `placeholder="Select an option..." autocomplete="off"`),
  );
  new TomSelect(element, { onChange: props.set, ...settings });
};

mount(frame, {
  select: select(TEAMS),
  searchable: select(CITIES, { plugins: ["dropdown_input"] }),
  multiple: select(TEAMS, { plugins: ["remove_button"] }),
  tags: select(LABELS, { create: true }),
});
