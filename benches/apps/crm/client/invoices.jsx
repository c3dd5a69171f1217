// @ts-check
import {
  App,
  Button,
  Card,
  DatePicker,
  Descriptions,
  Flex,
  Form,
  Input,
  InputNumber,
  Radio,
  Select,
  Steps,
  Table,
} from "antd";
import { useState } from "react";
import { COMPANIES } from "../records.mjs";
import { call, useCollection } from "./api.js";
import { DAY, money, options, REQUIRED } from "./format.js";
import { navigate } from "./router.jsx";

const COLUMNS = [
  { title: "Number", dataIndex: "name" },
  { title: "Customer", dataIndex: "company" },
  { title: "Issued", dataIndex: "issued" },
  { title: "Terms", dataIndex: "terms" },
  { title: "Total", dataIndex: "total", render: money },
];

export function Invoices() {
  const { table } = useCollection("invoices");
  return (
    <Card
      title="All invoices"
      extra={
        <Button type="primary" onClick={() => navigate("/invoices/new")}>
          New invoice
        </Button>
      }
    >
      <Table {...table} columns={COLUMNS} />
    </Card>
  );
}

export function NewInvoice() {
  const { message } = App.useApp();
  const [step, setStep] = useState(0);
  const [draft, setDraft] = useState(/** @type {Record<string, any>} */ ({}));
  const total = draft.quantity * draft.price || 0;

  const steps = [
    {
      title: "Billing",
      fields: (
        <>
          <Form.Item name="company" label="Customer" rules={REQUIRED}>
            <Select showSearch options={options(COMPANIES)} />
          </Form.Item>
          <Form.Item name="issued" label="Issue date" rules={REQUIRED}>
            <DatePicker />
          </Form.Item>
          <Form.Item name="terms" label="Terms" initialValue="Net 14">
            <Radio.Group options={["Net 14", "Net 30", "Net 60"]} />
          </Form.Item>
        </>
      ),
    },
    {
      title: "Work",
      fields: (
        <>
          <Form.Item name="quantity" label="Hours" rules={REQUIRED}>
            <InputNumber min={1} />
          </Form.Item>
          <Form.Item name="price" label="Hourly rate" rules={REQUIRED}>
            <InputNumber min={0} />
          </Form.Item>
          <Form.Item name="memo" label="Memo">
            <Input />
          </Form.Item>
        </>
      ),
    },
    {
      title: "Review",
      fields: (
        <Descriptions
          items={[
            { label: "Customer", children: draft.company },
            { label: "Total", children: money(total) },
          ]}
        />
      ),
    },
  ];
  const last = step === steps.length - 1;

  /** @param {object} values */
  async function advance(values) {
    if (!last) {
      setDraft({ ...draft, ...values });
      setStep(step + 1);
      return;
    }
    const issued = draft.issued.format(DAY);
    await call("POST", "invoices", {
      name: `INV-${issued.replaceAll("-", "")}`,
      company: draft.company,
      terms: draft.terms,
      issued,
      total,
    });
    message.success("Invoice issued");
    navigate("/invoices");
  }

  return (
    <Card title="New invoice">
      <Steps current={step} items={steps.map(({ title }) => ({ title }))} />
      <Form name="invoice" layout="vertical" style={{ marginTop: 24 }} onFinish={advance}>
        <div key={step}>{steps[step].fields}</div>
        <Flex gap="small" style={{ marginTop: 16 }}>
          <Button disabled={!step} onClick={() => setStep(step - 1)}>
            Back
          </Button>
          <Button type="primary" htmlType="submit">
            {last ? "Issue invoice" : "Next"}
          </Button>
        </Flex>
      </Form>
    </Card>
  );
}
