// @ts-check
import { App, Button, Card, Descriptions, Dropdown, Form, Input, Modal, Radio, Tabs, Timeline } from "antd";
import { useState } from "react";
import { call, useResource } from "./api.js";
import { money, REQUIRED } from "./format.js";

/** @param {{ id: string }} props */
export function DealPage({ id }) {
  const { message } = App.useApp();
  const { data, reload } = useResource(`deals/${id}`);
  const [losing, setLosing] = useState(false);
  const [noteForm] = Form.useForm();
  const [lossForm] = Form.useForm();
  if (!data) return <Card loading />;
  /** @type {import("../records.mjs").Deal} */
  const deal = data;

  /** @param {Partial<typeof deal>} change */
  async function update(change) {
    await call("PATCH", `deals/${id}`, change);
    message.success("Deal updated");
    setLosing(false);
    reload();
  }

  const facts = Object.entries({
    Company: deal.company,
    Owner: deal.owner,
    Stage: deal.stage,
    Amount: money(deal.amount),
    "Close date": deal.closes,
    Tags: deal.tags.join(", "),
  }).map(([label, children]) => ({ label, children }));

  const notes = (
    <>
      <Timeline items={deal.notes.map((content) => ({ content }))} />
      <Form
        name="note"
        form={noteForm}
        layout="vertical"
        onFinish={({ text }) => update({ notes: [...deal.notes, text] }).then(() => noteForm.resetFields())}
      >
        <Form.Item name="text" label="New note" rules={REQUIRED}>
          <Input.TextArea rows={3} />
        </Form.Item>
        <Button htmlType="submit">Add note</Button>
      </Form>
    </>
  );

  const actions = [
    { key: "won", label: "Mark as won", onClick: () => update({ stage: "Won" }) },
    { key: "lost", label: "Mark as lost", onClick: () => setLosing(true) },
  ];

  return (
    <Card
      title={<h2>{deal.name}</h2>}
      extra={
        <Dropdown trigger={["click"]} menu={{ items: actions }}>
          <Button>More actions</Button>
        </Dropdown>
      }
    >
      <Tabs
        items={[
          { key: "overview", label: "Overview", children: <Descriptions bordered column={2} items={facts} /> },
          { key: "notes", label: "Notes", children: notes },
        ]}
      />
      <Modal
        title="Why was it lost?"
        open={losing}
        okText="Confirm"
        onOk={lossForm.submit}
        onCancel={() => setLosing(false)}
      >
        <Form
          name="loss"
          form={lossForm}
          onFinish={({ reason }) => update({ stage: "Lost", notes: [...deal.notes, `Lost: ${reason}`] })}
        >
          <Form.Item name="reason" label="Reason" rules={REQUIRED}>
            <Radio.Group options={["Price", "Timing", "Competitor"]} />
          </Form.Item>
        </Form>
      </Modal>
    </Card>
  );
}
