import { CopyOutlined, DownOutlined, EyeOutlined, UploadOutlined } from "@ant-design/icons";
import * as A from "antd";
import dayjs from "dayjs";
import * as data from "./data.js";
import { mount } from "./react.jsx";

/** A control in its form item, which hands it its value and id. `draw` gets what else it needs. */
const item = (draw, { toValue = (value) => value } = {}) =>
  function Item({ label, value, set }) {
    if (!label) return draw({ value, onChange: (next) => set(next) });
    return (
      <A.Form.Item label={label} name="control" initialValue={toValue(value) ?? undefined}>
        {draw({ onChange: (next) => set(next) }, value)}
      </A.Form.Item>
    );
  };

const teams = data.options(data.TEAMS);
const limits = { minDate: dayjs(data.FIRST_DAY), maxDate: dayjs(data.LAST_DAY) };

const NAME = { title: "Project", dataIndex: "name" };
const Projects = ({ team, seats, ...props }) => (
  <A.Table
    rowKey="id"
    size="small"
    dataSource={data.PROJECTS}
    pagination={{ pageSize: data.PAGE_SIZE }}
    columns={[NAME, { title: "Team", dataIndex: "team", ...team }, { title: "Seats", dataIndex: "seats", ...seats }]}
    {...props}
  />
);

mount(
  {
    Provider: ({ children }) => <A.Form layout="vertical">{children}</A.Form>,
    Text: ({ label }) => (
      <A.Form.Item label={label} name="lead">
        <A.Input name="decoy" />
      </A.Form.Item>
    ),
    Button: A.Button,
    Table: ({ rows, column, render }) => (
      <A.Table
        rowKey="id"
        dataSource={rows}
        columns={[NAME, { title: "Seats", dataIndex: "seats" }, { title: column, render: (_, row) => render(row) }]}
      />
    ),
    dialog: ({ title, open, close, children }) => (
      <A.Modal title={title} open={open} onOk={close} onCancel={close}>
        {children}
      </A.Modal>
    ),
    drawer: ({ title, open, close, children }) => (
      <A.Drawer title={title} open={open} onClose={close}>
        {children}
      </A.Drawer>
    ),
  },
  {
    select: item((props) => <A.Select placeholder="Select a team" style={{ width: 200 }} options={teams} {...props} />),
    searchable: item((props) => (
      <A.Select showSearch placeholder="Select a city" options={data.options(data.CITIES)} {...props} />
    )),
    multiple: item((props) => <A.Select mode="multiple" allowClear options={teams} {...props} />),
    autocomplete: item((props, text) => (
      <A.AutoComplete options={text ? data.options(data.citiesWith(text)) : []} {...props} />
    )),
    tags: item((props) => <A.Select mode="tags" options={data.options(data.LABELS)} {...props} />),
    cascade: item((props) => <A.Cascader placeholder="Please select" options={data.REGIONS} {...props} />),
    date: item(({ onChange }) => <A.DatePicker {...limits} onChange={(_, text) => onChange(text)} />, {
      toValue: dayjs,
    }),
    "date-range": item(
      ({ onChange }) => <A.DatePicker.RangePicker {...limits} onChange={(_, texts) => onChange(texts)} />,
      { toValue: (days) => days.map((day) => dayjs(day)) },
    ),
    time: item(({ onChange }) => <A.TimePicker format="HH:mm" onChange={(_, text) => onChange(text)} />, {
      toValue: (time) => dayjs(`${data.FIRST_DAY}T${time}`),
    }),
    number: item((props) => <A.InputNumber min={1} max={20} {...props} />),
    slider: item((props) => <A.Slider step={5} {...props} />),
    switch: item((props) => <A.Switch {...props} />),
    checkboxes: item((props) => <A.Checkbox.Group options={data.options(data.CHANNELS)} {...props} />),
    radios: item(({ onChange }) => (
      <A.Radio.Group options={data.options(data.PLANS)} onChange={(event) => onChange(event.target.value)} />
    )),
    rating: item((props) => <A.Rate {...props} />),
    upload: ({ label, set }) => (
      <A.Form.Item label={label} name="files" valuePropName="fileList" getValueFromEvent={(event) => event.fileList}>
        <A.Upload beforeUpload={() => false} onChange={({ file }) => set(file.name)}>
          <A.Button icon={<UploadOutlined />}>Choose file</A.Button>
        </A.Upload>
      </A.Form.Item>
    ),
    tabs: ({ value, set }) => (
      <A.Tabs
        activeKey={value}
        onChange={set}
        items={data.options(data.TABS).map((tab) => ({ ...tab, key: tab.value, children: "Nothing yet" }))}
      />
    ),
    menu: ({ label, set }) => (
      <A.Dropdown
        trigger={[label ? "hover" : "click"]}
        menu={{
          items: data.options(data.ACTIONS).map((action) => ({ ...action, key: action.value })),
          onClick: ({ key }) => set(key),
        }}
      >
        <A.Button>
          Actions <DownOutlined />
        </A.Button>
      </A.Dropdown>
    ),
    tree: ({ set }) => (
      <A.Tree treeData={data.FOLDERS} fieldNames={{ title: "label" }} onSelect={(keys) => set(keys)} />
    ),
    sort: ({ set }) => (
      <Projects
        seats={{ sorter: (a, b) => a.seats - b.seats }}
        onChange={(_, __, { field, order }) => set(order && [field, order.replace("end", "")])}
      />
    ),
    filter: ({ set }) => (
      <Projects
        team={{
          filters: data.TEAMS.map((text) => ({ text, value: text })),
          onFilter: (team, row) => row.team === team,
          sorter: (a, b) => a.team.localeCompare(b.team),
        }}
        onChange={(_, { team }, { order }) => set([team ?? [], order ?? []].flat())}
      />
    ),
    paging: ({ set }) => <Projects onChange={({ current }) => set(current)} />,
    "icon-button": ({ set }) =>
      data.TOOLTIPS.map((tip, index) => (
        <A.Tooltip key={tip} title={tip}>
          <A.Button shape="circle" icon={index ? <EyeOutlined /> : <CopyOutlined />} onClick={() => set(tip)} />
        </A.Tooltip>
      )),
  },
);
