import * as C from "@chakra-ui/react";
import { CalendarIcon, ChevronRightIcon, CopyIcon, EyeOpenIcon } from "@radix-ui/react-icons";
import * as data from "../data.js";
import { mount, tableOf } from "../react.jsx";
import { cell } from "../shell.js";

/** Its docs leave the portal out inside a dialog or drawer. */
const Popup = ({ of: { Positioner, Content }, children }) => (
  <C.Portal disabled={["dialog", "drawer"].includes(cell.place)}>
    <Positioner>
      <Content>{children}</Content>
    </Positioner>
  </C.Portal>
);

const teams = C.createListCollection({ items: data.options(data.TEAMS) });
const Select = ({ label, value, set, multiple }) => (
  <C.Select.Root
    collection={teams}
    multiple={multiple}
    value={[value ?? []].flat()}
    onValueChange={(change) => set(change.value)}
  >
    <C.Select.HiddenSelect />
    {label && <C.Select.Label>{label}</C.Select.Label>}
    <C.Select.Control>
      <C.Select.Trigger>
        <C.Select.ValueText placeholder="Select team" />
      </C.Select.Trigger>
      <C.Select.IndicatorGroup>
        <C.Select.Indicator />
      </C.Select.IndicatorGroup>
    </C.Select.Control>
    <Popup of={C.Select}>
      {teams.items.map((item) => (
        <C.Select.Item key={item.value} item={item}>
          {item.label}
          <C.Select.ItemIndicator />
        </C.Select.Item>
      ))}
    </Popup>
  </C.Select.Root>
);

function Combobox({ label, set, free }) {
  const { contains } = C.useFilter({ sensitivity: "base" });
  const { collection, filter } = C.useListCollection({ initialItems: data.options(data.CITIES), filter: contains });
  const type = ({ inputValue }) => {
    filter(inputValue);
    if (free) set(inputValue);
  };
  return (
    <C.Combobox.Root
      collection={collection}
      allowCustomValue={free}
      onInputValueChange={type}
      onValueChange={({ value }) => set(value)}
    >
      <C.Combobox.Label>{label}</C.Combobox.Label>
      <C.Combobox.Control>
        <C.Combobox.Input placeholder="Type to search" />
        <C.Combobox.IndicatorGroup>
          <C.Combobox.ClearTrigger />
          <C.Combobox.Trigger />
        </C.Combobox.IndicatorGroup>
      </C.Combobox.Control>
      <Popup of={C.Combobox}>
        <C.Combobox.Empty>No items found</C.Combobox.Empty>
        {collection.items.map((item) => (
          <C.Combobox.Item key={item.value} item={item}>
            {item.label}
            <C.Combobox.ItemIndicator />
          </C.Combobox.Item>
        ))}
      </Popup>
    </C.Combobox.Root>
  );
}

const DatePicker = ({ label, value, set, range }) => (
  <C.DatePicker.Root
    selectionMode={range ? "range" : "single"}
    min={C.parseDate(data.FIRST_DAY)}
    max={C.parseDate(data.LAST_DAY)}
    value={C.parseDate([value].flat())}
    onValueChange={(change) => set(change.value.filter(Boolean).map(String))}
  >
    <C.DatePicker.Label>{label}</C.DatePicker.Label>
    <C.DatePicker.Control>
      <C.DatePicker.Input index={0} />
      {range && <C.DatePicker.Input index={1} />}
      <C.DatePicker.IndicatorGroup>
        <C.DatePicker.Trigger>
          <CalendarIcon />
        </C.DatePicker.Trigger>
      </C.DatePicker.IndicatorGroup>
    </C.DatePicker.Control>
    <Popup of={C.DatePicker}>
      {Object.entries({ day: C.DatePicker.DayTable, month: C.DatePicker.MonthTable, year: C.DatePicker.YearTable }).map(
        ([view, Grid]) => (
          <C.DatePicker.View key={view} view={view}>
            <C.DatePicker.Header />
            <Grid />
          </C.DatePicker.View>
        ),
      )}
    </Popup>
  </C.DatePicker.Root>
);

const overlay =
  (Kind) =>
  ({ title, open, close, children }) => (
    <Kind.Root lazyMount open={open} onOpenChange={close}>
      <C.Portal>
        <Kind.Backdrop />
        <Kind.Positioner>
          <Kind.Content>
            <Kind.Header>
              <Kind.Title>{title}</Kind.Title>
            </Kind.Header>
            <Kind.Body>{children}</Kind.Body>
            <Kind.CloseTrigger asChild>
              <C.CloseButton size="sm" />
            </Kind.CloseTrigger>
          </Kind.Content>
        </Kind.Positioner>
      </C.Portal>
    </Kind.Root>
  );

const folders = C.createTreeCollection({ rootNode: { value: "root", label: "", children: data.FOLDERS } });
const treeNode = ({ node, nodeState }) =>
  nodeState.isBranch ? (
    <C.TreeView.BranchControl>
      <C.TreeView.BranchIndicator>
        <ChevronRightIcon />
      </C.TreeView.BranchIndicator>
      <C.TreeView.BranchText>{node.label}</C.TreeView.BranchText>
    </C.TreeView.BranchControl>
  ) : (
    <C.TreeView.Item>
      <C.TreeView.ItemText>{node.label}</C.TreeView.ItemText>
    </C.TreeView.Item>
  );

const Table = tableOf({
  Root: C.Table.Root,
  Head: C.Table.Header,
  Body: C.Table.Body,
  Row: C.Table.Row,
  Th: C.Table.ColumnHeader,
  Td: C.Table.Cell,
});
const model = (value, set) => ({ value, onValueChange: (change) => set(change.value) });

mount(
  {
    Provider: ({ children }) => <C.ChakraProvider value={C.defaultSystem}>{children}</C.ChakraProvider>,
    Text: ({ label }) => (
      <C.Field.Root>
        <C.Field.Label>{label}</C.Field.Label>
        <C.Input name="decoy" />
      </C.Field.Root>
    ),
    Button: C.Button,
    Table,
    dialog: overlay(C.Dialog),
    drawer: overlay(C.Drawer),
  },
  {
    select: Select,
    multiple: (props) => <Select multiple {...props} />,
    searchable: Combobox,
    autocomplete: (props) => <Combobox free {...props} />,
    date: DatePicker,
    "date-range": (props) => <DatePicker range {...props} />,
    tags: ({ label, value, set }) => (
      <C.TagsInput.Root {...model(value, set)}>
        <C.TagsInput.Label>{label}</C.TagsInput.Label>
        <C.TagsInput.Control>
          <C.TagsInput.Items />
          <C.TagsInput.Input placeholder="Add tag..." />
        </C.TagsInput.Control>
      </C.TagsInput.Root>
    ),
    number: ({ label, value, set }) => (
      <C.Field.Root>
        <C.Field.Label>{label}</C.Field.Label>
        <C.NumberInput.Root min={1} max={20} {...model(String(value), set)}>
          <C.NumberInput.Control />
          <C.NumberInput.Input />
        </C.NumberInput.Root>
      </C.Field.Root>
    ),
    slider: ({ label, value, set }) => (
      <C.Slider.Root step={5} {...model([value].flat(), set)}>
        <C.Slider.Label>{label}</C.Slider.Label>
        <C.Slider.Control>
          <C.Slider.Track>
            <C.Slider.Range />
          </C.Slider.Track>
          <C.Slider.Thumbs />
        </C.Slider.Control>
      </C.Slider.Root>
    ),
    switch: ({ label, value, set }) => (
      <C.Switch.Root checked={value} onCheckedChange={({ checked }) => set(checked)}>
        <C.Switch.HiddenInput />
        <C.Switch.Control />
        {label && <C.Switch.Label>{label}</C.Switch.Label>}
      </C.Switch.Root>
    ),
    checkboxes: ({ label, value, set }) => (
      <C.Fieldset.Root>
        <C.CheckboxGroup value={value} onValueChange={set}>
          <C.Fieldset.Legend>{label}</C.Fieldset.Legend>
          {data.CHANNELS.map((channel) => (
            <C.Checkbox.Root key={channel} value={channel} disabled={data.isDisabled(channel)}>
              <C.Checkbox.HiddenInput />
              <C.Checkbox.Control />
              <C.Checkbox.Label>{channel}</C.Checkbox.Label>
            </C.Checkbox.Root>
          ))}
        </C.CheckboxGroup>
      </C.Fieldset.Root>
    ),
    radios: ({ value, set }) => (
      <C.RadioGroup.Root {...model(value, set)}>
        {data.PLANS.map((plan) => (
          <C.RadioGroup.Item key={plan} value={plan} disabled={data.isDisabled(plan)} mr="6">
            <C.RadioGroup.ItemHiddenInput />
            <C.RadioGroup.ItemIndicator />
            <C.RadioGroup.ItemText>{plan}</C.RadioGroup.ItemText>
          </C.RadioGroup.Item>
        ))}
      </C.RadioGroup.Root>
    ),
    tabs: ({ value, set }) => (
      <C.Tabs.Root {...model(value, set)}>
        <C.Tabs.List>
          {data.TABS.map((tab) => (
            <C.Tabs.Trigger key={tab} value={tab} disabled={data.isDisabled(tab)}>
              {tab}
            </C.Tabs.Trigger>
          ))}
        </C.Tabs.List>
        {data.TABS.map((tab) => (
          <C.Tabs.Content key={tab} value={tab}>
            Nothing yet
          </C.Tabs.Content>
        ))}
      </C.Tabs.Root>
    ),
    menu: ({ set }) => (
      <C.Menu.Root onSelect={({ value }) => set(value)}>
        <C.Menu.Trigger asChild>
          <C.Button variant="outline">Actions</C.Button>
        </C.Menu.Trigger>
        <Popup of={C.Menu}>
          {data.ACTIONS.map((action) => (
            <C.Menu.Item key={action} value={action} disabled={data.isDisabled(action)}>
              {action}
            </C.Menu.Item>
          ))}
        </Popup>
      </C.Menu.Root>
    ),
    tree: ({ set }) => (
      <C.TreeView.Root collection={folders} onSelectionChange={({ selectedValue }) => set(selectedValue)}>
        <C.TreeView.Label>Files</C.TreeView.Label>
        <C.TreeView.Tree>
          <C.TreeView.Node render={treeNode} />
        </C.TreeView.Tree>
      </C.TreeView.Root>
    ),
    paging: ({ value, set }) => (
      <>
        <Table rows={data.projectsOn(value)} />
        <C.Pagination.Root
          count={data.PROJECTS.length}
          pageSize={data.PAGE_SIZE}
          page={value}
          onPageChange={({ page }) => set(page)}
        >
          <C.ButtonGroup variant="ghost">
            <C.Pagination.Items render={(page) => <C.IconButton>{page.value}</C.IconButton>} />
          </C.ButtonGroup>
        </C.Pagination.Root>
      </>
    ),
    upload: ({ set }) => (
      <C.FileUpload.Root onFileAccept={({ files }) => set(files[0]?.name)}>
        <C.FileUpload.HiddenInput />
        <C.FileUpload.Trigger asChild>
          <C.Button variant="outline">Choose file</C.Button>
        </C.FileUpload.Trigger>
        <C.FileUpload.List />
      </C.FileUpload.Root>
    ),
    rating: ({ label, value, set }) => (
      <C.RatingGroup.Root count={5} {...model(value, set)}>
        <C.RatingGroup.HiddenInput />
        <C.RatingGroup.Label>{label}</C.RatingGroup.Label>
        <C.RatingGroup.Control />
      </C.RatingGroup.Root>
    ),
    "icon-button": ({ set }) =>
      data.TOOLTIPS.map((tip, index) => (
        <C.Tooltip.Root key={tip}>
          <C.Tooltip.Trigger asChild>
            <C.IconButton variant="ghost" aria-label={tip} onClick={() => set(tip)}>
              {index ? <EyeOpenIcon /> : <CopyIcon />}
            </C.IconButton>
          </C.Tooltip.Trigger>
          <Popup of={C.Tooltip}>{tip}</Popup>
        </C.Tooltip.Root>
      )),
  },
);
