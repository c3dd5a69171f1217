import flatpickr from "flatpickr";
import "flatpickr/dist/flatpickr.css";
import { formField, frame } from "./bootstrap-frame.js";
import { FIRST_DAY, LAST_DAY } from "./data.js";
import { mount } from "./plain.js";

const picker = (settings) => (host, props) =>
  flatpickr(formField(host, props, `<input id="${props.id}" class="form-control" placeholder="Select Date..">`), {
    defaultDate: props.value,
    onChange: (_, text) => props.set(text.split(" to ")),
    ...settings,
  });

const limits = { minDate: FIRST_DAY, maxDate: LAST_DAY };

mount(frame, {
  date: picker(limits),
  "date-range": picker({ mode: "range", ...limits }),
  time: picker({ enableTime: true, noCalendar: true, dateFormat: "H:i" }),
});
