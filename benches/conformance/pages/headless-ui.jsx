import * as H from "@headlessui/react";
import { useState } from "react";
import * as data from "./data.js";
import { mount, tableOf, toggled } from "./react.jsx";
import "./headless.css";

const Field = ({ label, children, ...props }) =>
  label ? (
    <H.Field {...props}>
      <H.Label>{label}</H.Label>
      {children}
    </H.Field>
  ) : (
    children
  );

const Listbox = ({ label, value, set, multiple }) => (
  <Field label={label}>
    <H.Listbox value={value} onChange={set} multiple={multiple}>
      <H.ListboxButton>{[value].flat().join(", ") || "Select a team"}</H.ListboxButton>
      <H.ListboxOptions anchor="bottom" className="popup">
        {data.TEAMS.map((team) => (
          <H.ListboxOption key={team} value={team} disabled={data.isDisabled(team)}>
            {team}
          </H.ListboxOption>
        ))}
      </H.ListboxOptions>
    </H.Listbox>
  </Field>
);

function Combobox({ label, value, set }) {
  const [query, setQuery] = useState("");
  return (
    <Field label={label}>
      <H.Combobox value={value} onChange={set} onClose={() => setQuery("")}>
        <H.ComboboxInput onChange={(event) => setQuery(event.target.value)} />
        <H.ComboboxOptions anchor="bottom" className="popup">
          {data.citiesWith(query).map((city) => (
            <H.ComboboxOption key={city} value={city}>
              {city}
            </H.ComboboxOption>
          ))}
        </H.ComboboxOptions>
      </H.Combobox>
    </Field>
  );
}

mount(
  {
    Text: ({ label }) => (
      <Field label={label}>
        <H.Input name="decoy" />
      </Field>
    ),
    Table: tableOf(),
    dialog: ({ title, open, close, children }) => (
      <H.Dialog open={open} onClose={close}>
        <H.DialogBackdrop className="overlay" />
        <div style={{ position: "fixed", inset: 0 }}>
          <H.DialogPanel className="modal">
            <H.DialogTitle>{title}</H.DialogTitle>
            {children}
            <button onClick={close}>Cancel</button>
          </H.DialogPanel>
        </div>
      </H.Dialog>
    ),
  },
  {
    select: Listbox,
    searchable: Combobox,
    multiple: (props) => <Listbox multiple {...props} />,
    switch: ({ label, value, set }) => (
      <Field label={label}>
        <H.Switch className="box" checked={value} onChange={set} />
      </Field>
    ),
    checkboxes: ({ value, set }) =>
      data.CHANNELS.map((channel) => (
        <Field key={channel} label={channel} disabled={data.isDisabled(channel)}>
          <H.Checkbox
            className="box"
            checked={value.includes(channel)}
            onChange={(on) => set(toggled(value, channel, on))}
          />
        </Field>
      )),
    radios: ({ label, value, set }) => (
      <H.RadioGroup aria-label={label} value={value} onChange={set}>
        {data.PLANS.map((plan) => (
          <Field key={plan} label={plan} disabled={data.isDisabled(plan)}>
            <H.Radio className="box" value={plan} />
          </Field>
        ))}
      </H.RadioGroup>
    ),
    tabs: ({ set }) => (
      <H.TabGroup onChange={(index) => set(data.TABS[index])}>
        <H.TabList>
          {data.TABS.map((tab) => (
            <H.Tab key={tab} disabled={data.isDisabled(tab)}>
              {tab}
            </H.Tab>
          ))}
        </H.TabList>
        <H.TabPanels>
          {data.TABS.map((tab) => (
            <H.TabPanel key={tab}>Nothing yet</H.TabPanel>
          ))}
        </H.TabPanels>
      </H.TabGroup>
    ),
    menu: ({ set }) => (
      <H.Menu>
        <H.MenuButton>Actions</H.MenuButton>
        <H.MenuItems anchor="bottom" className="popup">
          {data.ACTIONS.map((action) => (
            <H.MenuItem key={action} disabled={data.isDisabled(action)}>
              <button onClick={() => set(action)}>{action}</button>
            </H.MenuItem>
          ))}
        </H.MenuItems>
      </H.Menu>
    ),
  },
);
