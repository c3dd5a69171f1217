import Select from "react-select";
import AsyncSelect from "react-select/async";
import CreatableSelect from "react-select/creatable";
import * as data from "./data.js";
import { mount, PlainText, tableOf } from "./react.jsx";

const field =
  (Component, props) =>
  ({ label, value, set }) => (
    <>
      {label && <label htmlFor="control">{label}</label>}
      <Component
        inputId={label && "control"}
        defaultValue={data.options([value || []].flat())}
        isOptionDisabled={(option) => option.disabled}
        onChange={(chosen) => set([chosen ?? []].flat().map((option) => option.value))}
        {...props}
      />
    </>
  );

const teams = data.options(data.TEAMS);
const loadOptions = (text, answer) => void setTimeout(() => answer(data.options(data.citiesWith(text))), 400);

mount(
  { Text: PlainText, Table: tableOf({ Root: (props) => <table width="100%" {...props} /> }) },
  {
    select: field(Select, { options: teams, isSearchable: false }),
    searchable: field(Select, { options: data.options(data.CITIES), isClearable: true }),
    multiple: field(Select, { options: teams, isMulti: true }),
    autocomplete: field(AsyncSelect, { loadOptions }),
    tags: field(CreatableSelect, { options: data.options(data.LABELS), isMulti: true }),
  },
);
