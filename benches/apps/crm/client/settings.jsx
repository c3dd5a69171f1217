// @ts-check
import { App, Button, Card, Checkbox, Form, Input, Radio, Select, Switch, Tabs } from "antd";
import { call, useResource } from "./api.js";
import { options, REQUIRED } from "./format.js";

const GROUPS = {
  General: (
    <>
      <Form.Item name="workspace" label="Workspace name" rules={REQUIRED}>
        <Input />
      </Form.Item>
      <Form.Item name="currency" label="Currency">
        <Select options={options(["Euro", "Pound", "Yen"])} />
      </Form.Item>
    </>
  ),
  Notifications: (
    <>
      <Form.Item name="digest" label="Email digest">
        <Switch />
      </Form.Item>
      <Form.Item name="frequency" label="Frequency">
        <Radio.Group options={["Daily", "Weekly", "Monthly"]} />
      </Form.Item>
      <Form.Item name="events" label="Events">
        <Checkbox.Group options={["Deal won", "Deal lost", "Invoice paid"]} />
      </Form.Item>
    </>
  ),
};

export function Settings() {
  const { message } = App.useApp();
  const { data } = useResource("settings/1");
  /** @param {object} values */
  const save = (values) => call("PATCH", "settings/1", values).then(() => message.success("Settings saved"));
  const tabs = Object.entries(GROUPS).map(([key, fields]) => ({
    key,
    label: key,
    children: (
      <Form name={key} layout="vertical" initialValues={data} onFinish={save}>
        {fields}
        <Button type="primary" htmlType="submit">
          Save changes
        </Button>
      </Form>
    ),
  }));
  return (
    <Card title="Workspace settings" loading={!data}>
      <Tabs items={tabs} />
    </Card>
  );
}
