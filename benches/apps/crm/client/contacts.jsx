// @ts-check
import { App, Button, Card, Checkbox, Flex, Form, Input, Modal, Radio, Select, Table } from "antd";
import { useState } from "react";
import { COMPANIES, ROLES } from "../records.mjs";
import { call, useCollection } from "./api.js";
import { options, REQUIRED } from "./format.js";

/** @typedef {import("../records.mjs").Contact} Contact */

/** @param {{ contact: Partial<Contact>, onSaved: () => void }} props */
function ContactForm({ contact, onSaved }) {
  const [form] = Form.useForm();
  /** @param {object} values */
  const save = (values) =>
    (contact.id ? call("PATCH", `contacts/${contact.id}`, values) : call("POST", "contacts", values)).then(
      onSaved,
      (error) => form.setFields([{ name: "email", errors: [error.message] }]),
    );
  return (
    <Form name="contact" form={form} layout="vertical" initialValues={contact} onFinish={save}>
      <Form.Item name="name" label="Full name" rules={REQUIRED}>
        <Input />
      </Form.Item>
      <Form.Item name="email" label="Email" rules={[{ required: true, type: "email" }]}>
        <Input />
      </Form.Item>
      <Form.Item name="company" label="Company">
        <Select showSearch options={options(COMPANIES)} />
      </Form.Item>
      <Form.Item name="role" label="Role">
        <Radio.Group options={ROLES} />
      </Form.Item>
      <Form.Item name="newsletter" valuePropName="checked">
        <Checkbox>Send the newsletter</Checkbox>
      </Form.Item>
    </Form>
  );
}

export function Contacts() {
  const { message, modal } = App.useApp();
  const { table, refine, reload } = useCollection("contacts");
  const [editor, setEditor] = useState({ open: false, contact: /** @type {Partial<Contact>} */ ({}) });
  const close = () => setEditor({ ...editor, open: false });

  function saved() {
    message.success("Contact saved");
    close();
    reload();
  }

  /** @param {Contact} contact */
  const remove = ({ id, name }) =>
    modal.confirm({
      title: `Remove ${name}?`,
      content: "This cannot be undone.",
      okText: "Remove contact",
      async onOk() {
        await call("DELETE", `contacts/${id}`);
        message.success("Contact removed");
        reload();
      },
    });

  /** @type {import("antd").TableColumnsType<Contact>} */
  const columns = [
    { title: "Name", dataIndex: "name" },
    { title: "Email", dataIndex: "email" },
    { title: "Company", dataIndex: "company" },
    { title: "Role", dataIndex: "role", filters: ROLES.map((value) => ({ value, text: value })) },
    { title: "Newsletter", dataIndex: "newsletter", render: (on) => (on ? "Subscribed" : "No") },
    {
      title: "Actions",
      render: (_, contact) => (
        <Flex>
          <Button type="link" size="small" onClick={() => setEditor({ open: true, contact })}>
            Edit
          </Button>
          <Button type="link" size="small" danger onClick={() => remove(contact)}>
            Remove
          </Button>
        </Flex>
      ),
    },
  ];

  return (
    <Card
      title="All contacts"
      extra={
        <Button type="primary" onClick={() => setEditor({ open: true, contact: { role: "Buyer" } })}>
          New contact
        </Button>
      }
    >
      <Input.Search
        placeholder="Search contacts"
        style={{ width: 280, marginBottom: 16 }}
        onSearch={(search) => refine({ search })}
      />
      <Table {...table} columns={columns} />
      <Modal
        title={editor.contact.id ? "Edit contact" : "New contact"}
        open={editor.open}
        onCancel={close}
        destroyOnHidden
        okText="Save"
        okButtonProps={{ htmlType: "submit", form: "contact" }}
      >
        <ContactForm contact={editor.contact} onSaved={saved} />
      </Modal>
    </Card>
  );
}
