import $ from "jquery";
import addSelect2 from "select2";
import "select2/dist/css/select2.css";
import { formField, frame } from "./bootstrap-frame.js";
import { CITIES, LABELS, TEAMS } from "./data.js";
import { chosenIn, mount, selectHtml } from "./plain.js";

addSelect2(window, $);

const select = (labels, settings) => (host, props) => {
  const element = formField(host, props, selectHtml(props, labels, `style="width: 100%"`));
  $(element)
    .select2({
      placeholder: "Select an option",
      dropdownParent: $(host.closest(".modal") ?? document.body),
      ...settings,
    })
    .on("change", () => props.set(chosenIn(element)));
};

mount(frame, {
  select: select(TEAMS, { minimumResultsForSearch: Infinity }),
  searchable: select(CITIES),
  multiple: select(TEAMS),
  tags: select(LABELS, { tags: true }),
});
