import { parseDate, parseTime } from "@internationalized/date";
import { CalendarIcon, ChevronDownIcon, ChevronRightIcon, CopyIcon, EyeOpenIcon } from "@radix-ui/react-icons";
import * as R from "react-aria-components";
import * as data from "../data.js";
import { mount } from "../react.jsx";
import "../headless.css";

const Options = ({ labels }) => (
  <R.Popover className="popup">
    <R.ListBox>
      {labels.map((label) => (
        <R.ListBoxItem key={label} id={label} isDisabled={data.isDisabled(label)}>
          {label}
        </R.ListBoxItem>
      ))}
    </R.ListBox>
  </R.Popover>
);

/** The library warns of a control without a name, so those in rows have one, as in its docs. */
const Select = ({ label, value, set, ...props }) => (
  <R.Select aria-label={label ? undefined : "Team"} value={value} onChange={set} {...props}>
    {label && <R.Label>{label}</R.Label>}
    <R.Button>
      <R.SelectValue />
      <ChevronDownIcon aria-hidden />
    </R.Button>
    <Options labels={data.TEAMS} />
  </R.Select>
);

const ComboBox = ({ label, ...props }) => (
  <R.ComboBox {...props}>
    <R.Label>{label}</R.Label>
    <R.Input />
    <R.Button>
      <ChevronDownIcon />
    </R.Button>
    <Options labels={data.CITIES} />
  </R.ComboBox>
);

const Segments = (props) => (
  <R.DateInput style={{ display: "inline-block", padding: 4 }} {...props}>
    {(segment) => <R.DateSegment segment={segment} />}
  </R.DateInput>
);

const Picker = ({ Root, Calendar, label, children, ...props }) => (
  <Root {...props}>
    <R.Label>{label}</R.Label>
    <R.Group>
      {children}
      <R.Button>
        <CalendarIcon />
      </R.Button>
    </R.Group>
    <R.Popover style={{ background: "white", border: "1px solid" }}>
      <R.Dialog>
        <Calendar>
          <header>
            <R.Button slot="previous">◀</R.Button>
            <R.Heading />
            <R.Button slot="next">▶</R.Button>
          </header>
          <R.CalendarGrid>{(date) => <R.CalendarCell date={date} />}</R.CalendarGrid>
        </Calendar>
      </R.Dialog>
    </R.Popover>
  </Root>
);

const Table = ({ rows, column = "Team", render = (row) => row.team, ...props }) => (
  <R.Table aria-label="Projects" {...props}>
    <R.TableHeader>
      <R.Column isRowHeader>Project</R.Column>
      <R.Column id="seats" allowsSorting={Boolean(props.onSortChange)}>
        Seats
      </R.Column>
      <R.Column>{column}</R.Column>
    </R.TableHeader>
    <R.TableBody>
      {rows.map((row) => (
        <R.Row key={row.id}>
          <R.Cell>{row.name}</R.Cell>
          <R.Cell>{row.seats}</R.Cell>
          <R.Cell>{render(row)}</R.Cell>
        </R.Row>
      ))}
    </R.TableBody>
  </R.Table>
);

const treeItem = ({ label, children }) => (
  <R.TreeItem key={label} id={label} textValue={label} style={{ paddingLeft: "calc(var(--tree-item-level) * 20px)" }}>
    <R.TreeItemContent>
      {children && (
        <R.Button slot="chevron">
          <ChevronRightIcon />
        </R.Button>
      )}
      {label}
    </R.TreeItemContent>
    {children?.map(treeItem)}
  </R.TreeItem>
);

const group =
  (Group, Field, Button, labels) =>
  ({ label, value, set }) => (
    <Group value={value} onChange={set}>
      <R.Label>{label}</R.Label>
      {labels.map((name) => (
        <Field key={name} value={name} isDisabled={data.isDisabled(name)}>
          <Button>
            <span className="box" />
            {name}
          </Button>
        </Field>
      ))}
    </Group>
  );

mount(
  {
    Text: ({ label }) => (
      <R.TextField name="decoy">
        <R.Label>{label}</R.Label>
        <R.Input />
      </R.TextField>
    ),
    Button: R.Button,
    Table,
    dialog: ({ title, open, close, children }) => (
      <R.ModalOverlay className="overlay" isDismissable isOpen={open} onOpenChange={close}>
        <R.Modal className="modal">
          <R.Dialog>
            <R.Heading slot="title">{title}</R.Heading>
            {children}
            <R.Button slot="close">Cancel</R.Button>
          </R.Dialog>
        </R.Modal>
      </R.ModalOverlay>
    ),
  },
  {
    select: Select,
    multiple: (props) => <Select selectionMode="multiple" {...props} />,
    searchable: ({ label, value, set }) => <ComboBox label={label} value={value} onChange={set} />,
    autocomplete: ({ label, set }) => <ComboBox label={label} allowsCustomValue onInputChange={set} />,
    date: ({ label, value, set }) => (
      <Picker
        Root={R.DatePicker}
        Calendar={R.Calendar}
        label={label}
        value={value ? parseDate(value) : null}
        onChange={(day) => set(day?.toString())}
      >
        <Segments />
      </Picker>
    ),
    "date-range": ({ label, value: [start, end], set }) => (
      <Picker
        Root={R.DateRangePicker}
        Calendar={R.RangeCalendar}
        label={label}
        value={start ? { start: parseDate(start), end: parseDate(end) } : null}
        onChange={(range) => set([range?.start.toString(), range?.end.toString()])}
      >
        <Segments slot="start" />
        <span aria-hidden="true">–</span>
        <Segments slot="end" />
      </Picker>
    ),
    time: ({ label, value, set }) => (
      <R.TimeField value={value ? parseTime(value) : null} onChange={(time) => set(time?.toString().slice(0, 5))}>
        <R.Label>{label}</R.Label>
        <Segments />
      </R.TimeField>
    ),
    number: ({ label, value, set }) => (
      <R.NumberField minValue={1} maxValue={20} value={value} onChange={set}>
        <R.Label>{label}</R.Label>
        <R.Group>
          <R.Button slot="decrement">-</R.Button>
          <R.Input />
          <R.Button slot="increment">+</R.Button>
        </R.Group>
      </R.NumberField>
    ),
    slider: ({ label, value, set }) => (
      <R.Slider step={5} value={value} onChange={set}>
        <R.Label>{label}</R.Label> <R.SliderOutput />
        <R.SliderTrack className="track">
          <R.SliderThumb className="box" style={{ top: "50%" }} />
        </R.SliderTrack>
      </R.Slider>
    ),
    switch: ({ label, value, set }) => (
      <R.SwitchField aria-label={label ? undefined : "Active"} isSelected={value} onChange={set}>
        <R.SwitchButton>
          <span className="box" />
          {label}
        </R.SwitchButton>
      </R.SwitchField>
    ),
    checkboxes: group(R.CheckboxGroup, R.CheckboxField, R.CheckboxButton, data.CHANNELS),
    radios: group(R.RadioGroup, R.RadioField, R.RadioButton, data.PLANS),
    tabs: ({ value, set }) => (
      <R.Tabs selectedKey={value} onSelectionChange={set}>
        <R.TabList aria-label="Sections" style={{ display: "flex", gap: 16 }}>
          {data.TABS.map((tab) => (
            <R.Tab key={tab} id={tab} isDisabled={data.isDisabled(tab)}>
              {tab}
            </R.Tab>
          ))}
        </R.TabList>
        {data.TABS.map((tab) => (
          <R.TabPanel key={tab} id={tab}>
            Nothing yet
          </R.TabPanel>
        ))}
      </R.Tabs>
    ),
    menu: ({ set }) => (
      <R.MenuTrigger>
        <R.Button>Actions</R.Button>
        <R.Popover className="popup">
          <R.Menu>
            {data.ACTIONS.map((action) => (
              <R.MenuItem key={action} isDisabled={data.isDisabled(action)} onAction={() => set(action)}>
                {action}
              </R.MenuItem>
            ))}
          </R.Menu>
        </R.Popover>
      </R.MenuTrigger>
    ),
    tree: ({ set }) => (
      <R.Tree aria-label="Files" selectionMode="single" onSelectionChange={(keys) => set([...keys])}>
        {data.FOLDERS.map(treeItem)}
      </R.Tree>
    ),
    sort: ({ value, set }) => {
      const sign = { asc: 1, desc: -1 }[value?.[1]] ?? 0;
      return (
        <Table
          rows={data.PROJECTS.toSorted((a, b) => sign * (a.seats - b.seats))}
          sortDescriptor={value ? { column: value[0], direction: `${value[1]}ending` } : undefined}
          onSortChange={({ column, direction }) => set([column, direction.replace("ending", "")])}
        />
      );
    },
    upload: ({ value, set }) => (
      <>
        <R.FileTrigger onSelect={(files) => set(files[0]?.name)}>
          <R.Button>Choose file</R.Button>
        </R.FileTrigger>
        <p>{value}</p>
      </>
    ),
    "icon-button": ({ set }) =>
      data.TOOLTIPS.map((tip, index) => (
        <R.TooltipTrigger key={tip}>
          <R.Button onPress={() => set(tip)}>{index ? <EyeOpenIcon /> : <CopyIcon />}</R.Button>
          <R.Tooltip className="popup">{tip}</R.Tooltip>
        </R.TooltipTrigger>
      )),
  },
);
