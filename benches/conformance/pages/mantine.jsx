import * as M from "@mantine/core";
import { DatePickerInput, TimePicker } from "@mantine/dates";
import { ChevronDownIcon, CopyIcon, EyeOpenIcon } from "@radix-ui/react-icons";
import * as data from "./data.js";
import { mount, tableOf } from "./react.jsx";
import "@mantine/core/styles.css";
import "@mantine/dates/styles.css";

const input =
  (Input, props) =>
  ({ label, value, set }) => <Input label={label} value={value} onChange={set} {...props} />;

const teams = data.options(data.TEAMS);
const calendar = { minDate: data.FIRST_DAY, maxDate: data.LAST_DAY };
const Table = tableOf({
  Root: M.Table,
  Head: M.Table.Thead,
  Body: M.Table.Tbody,
  Row: M.Table.Tr,
  Th: M.Table.Th,
  Td: M.Table.Td,
});

const TreeNode = ({ node, expanded, hasChildren, elementProps }) => (
  <M.Group gap={5} {...elementProps}>
    {hasChildren && <ChevronDownIcon style={{ transform: `rotate(${expanded ? 180 : 0}deg)` }} />}
    <span>{node.label}</span>
  </M.Group>
);

function Tree({ value, set }) {
  const tree = M.useTree({ selectedState: value ?? [], onSelectedStateChange: set });
  return <M.Tree data={data.FOLDERS} tree={tree} selectOnClick renderNode={TreeNode} />;
}

mount(
  {
    Provider: M.MantineProvider,
    Text: ({ label }) => <M.TextInput label={label} name="decoy" />,
    Button: M.Button,
    Table,
    dialog: ({ title, open, close, children }) => (
      <M.Modal title={title} opened={open} onClose={close}>
        {children}
      </M.Modal>
    ),
    drawer: ({ title, open, close, children }) => (
      <M.Drawer title={title} opened={open} onClose={close}>
        {children}
      </M.Drawer>
    ),
  },
  {
    select: input(M.Select, { data: teams, placeholder: "Pick value" }),
    searchable: input(M.Select, { data: data.CITIES, searchable: true, nothingFoundMessage: "Nothing found..." }),
    multiple: input(M.MultiSelect, { data: teams, placeholder: "Pick value" }),
    autocomplete: input(M.Autocomplete, { data: data.CITIES }),
    tags: input(M.TagsInput, { placeholder: "Enter tag" }),
    cascade: input(M.Cascader, { data: data.REGIONS, placeholder: "Pick location" }),
    date: input(DatePickerInput, calendar),
    "date-range": input(DatePickerInput, { type: "range", ...calendar }),
    time: input(TimePicker),
    number: input(M.NumberInput, { min: 1, max: 20 }),
    upload: ({ label, set }) => (
      <M.FileInput label={label} placeholder="Pick file" onChange={(file) => set(file?.name)} />
    ),
    slider: ({ label, value, set }) => (
      <>
        <M.Text size="sm">{label}</M.Text>
        <M.Slider step={5} value={value} onChange={set} />
      </>
    ),
    rating: ({ label, value, set }) => (
      <>
        <M.Text size="sm">{label}</M.Text>
        <M.Rating value={value} onChange={set} />
      </>
    ),
    switch: ({ label, value, set }) => (
      <M.Switch label={label} checked={value} onChange={(event) => set(event.currentTarget.checked)} />
    ),
    checkboxes: input(M.Checkbox.Group, {
      children: (
        <M.Group>
          {data.options(data.CHANNELS).map((channel) => (
            <M.Checkbox key={channel.value} {...channel} />
          ))}
        </M.Group>
      ),
    }),
    radios: input(M.Radio.Group, {
      children: (
        <M.Group>
          {data.options(data.PLANS).map((plan) => (
            <M.Radio key={plan.value} {...plan} />
          ))}
        </M.Group>
      ),
    }),
    tabs: ({ value, set }) => (
      <M.Tabs value={value} onChange={set}>
        <M.Tabs.List>
          {data.TABS.map((tab) => (
            <M.Tabs.Tab key={tab} value={tab} disabled={data.isDisabled(tab)}>
              {tab}
            </M.Tabs.Tab>
          ))}
        </M.Tabs.List>
        <M.Tabs.Panel value={value}>Nothing yet</M.Tabs.Panel>
      </M.Tabs>
    ),
    menu: ({ set }) => (
      <M.Menu>
        <M.Menu.Target>
          <M.Button>Actions</M.Button>
        </M.Menu.Target>
        <M.Menu.Dropdown>
          {data.ACTIONS.map((action) => (
            <M.Menu.Item key={action} disabled={data.isDisabled(action)} onClick={() => set(action)}>
              {action}
            </M.Menu.Item>
          ))}
        </M.Menu.Dropdown>
      </M.Menu>
    ),
    tree: Tree,
    paging: ({ value, set }) => (
      <>
        <Table rows={data.projectsOn(value)} />
        <M.Pagination total={3} value={value} onChange={set} />
      </>
    ),
    "icon-button": ({ set }) =>
      data.TOOLTIPS.map((tip, index) => (
        <M.Tooltip key={tip} label={tip}>
          <M.ActionIcon variant="subtle" onClick={() => set(tip)}>
            {index ? <EyeOpenIcon /> : <CopyIcon />}
          </M.ActionIcon>
        </M.Tooltip>
      )),
  },
);
