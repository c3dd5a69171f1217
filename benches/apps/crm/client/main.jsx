// @ts-check
import {
  ContactsOutlined,
  DashboardOutlined,
  FileTextOutlined,
  FundOutlined,
  SettingOutlined,
} from "@ant-design/icons";
import { App, Avatar, Button, Card, ConfigProvider, Flex, Form, Input, Layout, Menu, Typography } from "antd";
import english from "antd/es/locale/en_US.js";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { call } from "./api.js";
import { Contacts } from "./contacts.jsx";
import { Dashboard } from "./dashboard.jsx";
import { DealPage } from "./deal.jsx";
import { Deals } from "./deals.jsx";
import { REQUIRED } from "./format.js";
import { Invoices, NewInvoice } from "./invoices.jsx";
import { Link, usePath } from "./router.jsx";
import { Settings } from "./settings.jsx";

const SECTIONS = [
  { path: "/", title: "Dashboard", icon: <DashboardOutlined />, page: <Dashboard /> },
  { path: "/deals", title: "Deals", icon: <FundOutlined />, page: <Deals /> },
  { path: "/contacts", title: "Contacts", icon: <ContactsOutlined />, page: <Contacts /> },
  { path: "/invoices", title: "Invoices", icon: <FileTextOutlined />, page: <Invoices /> },
  { path: "/settings", title: "Settings", icon: <SettingOutlined />, page: <Settings /> },
];
const MENU = SECTIONS.map(({ path, title, icon }) => ({ key: path, icon, label: <Link to={path}>{title}</Link> }));

/** @param {string} path */
function pageAt(path) {
  if (path === "/invoices/new") return <NewInvoice />;
  if (path.startsWith("/deals/")) return <DealPage id={path.split("/")[2]} />;
  return SECTIONS.find((section) => section.path === path)?.page;
}

/** @param {{ onToken: (token: string) => void }} props */
function SignIn({ onToken }) {
  const { message } = App.useApp();
  /** @param {object} values */
  const submit = (values) =>
    call("POST", "session", values).then(
      ({ token }) => onToken(token),
      (error) => message.error(error.message),
    );
  return (
    <Card title="Pipeline" style={{ width: 360, margin: "120px auto" }}>
      <Form name="session" layout="vertical" onFinish={submit}>
        <Form.Item name="email" label="Email" rules={REQUIRED}>
          <Input />
        </Form.Item>
        <Form.Item name="password" label="Password" rules={REQUIRED}>
          <Input.Password />
        </Form.Item>
        <Button type="primary" htmlType="submit">
          Sign in
        </Button>
      </Form>
    </Card>
  );
}

function Pipeline() {
  const path = usePath();
  const [token, setToken] = useState(localStorage.token);
  if (!token) return <SignIn onToken={(given) => setToken((localStorage.token = given))} />;
  return (
    <Layout style={{ minHeight: "100vh" }}>
      <Layout.Sider width={160}>
        <Menu theme="dark" mode="inline" items={MENU} selectedKeys={[`/${path.split("/")[1]}`]} />
      </Layout.Sider>
      <Layout>
        <Layout.Header style={{ background: "white" }}>
          <Flex justify="end" align="center" gap="small" style={{ height: "100%" }}>
            <Avatar>T</Avatar>
            <Typography.Text>Signed in as tester</Typography.Text>
          </Flex>
        </Layout.Header>
        <Layout.Content style={{ padding: 16 }}>{pageAt(path)}</Layout.Content>
      </Layout>
    </Layout>
  );
}

createRoot(/** @type {HTMLElement} */ (document.getElementById("root"))).render(
  <ConfigProvider locale={english}>
    <App>
      <Pipeline />
    </App>
  </ConfigProvider>,
);
