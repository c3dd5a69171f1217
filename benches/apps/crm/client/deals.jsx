// @ts-check
import {
  App,
  Button,
  Card,
  DatePicker,
  Drawer,
  Flex,
  Form,
  Input,
  InputNumber,
  Popconfirm,
  Select,
  Table,
  Tag,
} from "antd";
import dayjs from "dayjs";
import { useState } from "react";
import { COMPANIES, OWNERS, STAGES, TAGS } from "../records.mjs";
import { call, useCollection } from "./api.js";
import { DAY, money, options, REQUIRED } from "./format.js";
import { Link, navigate } from "./router.jsx";

/** @typedef {import("../records.mjs").Deal} Deal */

/** @param {{ deal: Partial<Deal>, onSave: (values: object) => void }} props */
function DealForm({ deal, onSave }) {
  return (
    <Form
      name="deal"
      layout="vertical"
      initialValues={{ ...deal, closes: deal.closes && dayjs(deal.closes) }}
      onFinish={(values) => onSave({ ...values, closes: values.closes?.format(DAY) })}
    >
      <Form.Item name="name" label="Deal name" rules={REQUIRED}>
        <Input />
      </Form.Item>
      <Form.Item name="company" label="Company" rules={REQUIRED}>
        <Select showSearch options={options(COMPANIES)} />
      </Form.Item>
      <Form.Item name="stage" label="Stage">
        <Select options={options(STAGES)} />
      </Form.Item>
      <Form.Item name="amount" label="Amount" rules={REQUIRED}>
        <InputNumber min={0} style={{ width: "100%" }} />
      </Form.Item>
      <Form.Item name="closes" label="Close date">
        <DatePicker style={{ width: "100%" }} />
      </Form.Item>
      <Form.Item name="tags" label="Tags">
        <Select mode="multiple" options={options(TAGS)} />
      </Form.Item>
    </Form>
  );
}

export function Deals() {
  const { message } = App.useApp();
  const { table, refine, reload } = useCollection("deals");
  const [selected, setSelected] = useState(/** @type {import("react").Key[]} */ ([]));
  const [editor, setEditor] = useState({ open: false, deal: /** @type {Partial<Deal>} */ ({}) });
  const close = () => setEditor({ ...editor, open: false });

  /** @param {object} values */
  async function save(values) {
    if (editor.deal.id) {
      await call("PATCH", `deals/${editor.deal.id}`, values);
      close();
      reload();
    } else {
      const { id } = await call("POST", "deals", { owner: OWNERS[0], notes: [], ...values });
      navigate(`/deals/${id}`);
    }
    message.success("Deal saved");
  }

  /** @param {Deal} deal */
  async function remove({ id }) {
    await call("DELETE", `deals/${id}`);
    message.success("Deal deleted");
    reload();
  }

  async function win() {
    await Promise.all(selected.map((id) => call("PATCH", `deals/${id}`, { stage: "Won" })));
    message.success(`${selected.length} deals marked as won`);
    setSelected([]);
    reload();
  }

  /** @type {import("antd").TableColumnsType<Deal>} */
  const columns = [
    { title: "Name", dataIndex: "name", render: (name, { id }) => <Link to={`/deals/${id}`}>{name}</Link> },
    { title: "Company", dataIndex: "company" },
    { title: "Owner", dataIndex: "owner" },
    { title: "Stage", dataIndex: "stage", render: (stage) => <Tag>{stage}</Tag> },
    { title: "Amount", dataIndex: "amount", sorter: true, render: money },
    { title: "Closes", dataIndex: "closes", sorter: true },
    {
      title: "Actions",
      render: (_, deal) => (
        <Flex>
          <Button type="link" size="small" onClick={() => setEditor({ open: true, deal })}>
            Edit
          </Button>
          <Popconfirm title="Delete this deal?" okText="Yes" cancelText="No" onConfirm={() => remove(deal)}>
            <Button type="link" size="small" danger>
              Delete
            </Button>
          </Popconfirm>
        </Flex>
      ),
    },
  ];

  return (
    <Card
      title="All deals"
      extra={
        <Flex gap="small">
          <Button disabled={!selected.length} onClick={win}>
            Mark as won
          </Button>
          <Button type="primary" onClick={() => setEditor({ open: true, deal: { stage: "Lead", tags: [] } })}>
            New deal
          </Button>
        </Flex>
      }
    >
      <Form name="filter" layout="inline" style={{ marginBottom: 16 }}>
        <Form.Item>
          <Input.Search placeholder="Search deals" onSearch={(search) => refine({ search })} />
        </Form.Item>
        <Form.Item name="stage" label="In stage">
          <Select allowClear options={options(STAGES)} style={{ width: 130 }} onChange={(stage) => refine({ stage })} />
        </Form.Item>
        <Form.Item name="owner" label="Owned by">
          <Select allowClear options={options(OWNERS)} style={{ width: 160 }} onChange={(owner) => refine({ owner })} />
        </Form.Item>
      </Form>
      <Table {...table} columns={columns} rowSelection={{ selectedRowKeys: selected, onChange: setSelected }} />
      <Drawer
        title={editor.deal.id ? "Edit deal" : "New deal"}
        open={editor.open}
        onClose={close}
        destroyOnHidden
        extra={
          <Button type="primary" htmlType="submit" form="deal">
            Save
          </Button>
        }
      >
        <DealForm deal={editor.deal} onSave={save} />
      </Drawer>
    </Card>
  );
}
