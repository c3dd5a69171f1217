// @ts-check
// The twins of ../tasks/crm, in the order of its files.
import { expect, test } from "@playwright/test";
import { button, cell, link, row } from "./locators.mjs";

/** @typedef {import("@playwright/test").Page} Page */

/** @type {(page: Page, text: string) => Promise<void>} */
async function search(page, text) {
  await page.getByRole("searchbox").fill(text);
  await page.getByRole("searchbox").press("Enter");
}

/**
 * Ant Design gives the options that it shows no role.
 * @type {import("./locators.mjs").ByName}
 */
const option = (page, name) => page.locator(".ant-select-item-option").filter({ hasText: name });

/** @type {(page: Page, label: string, ...names: string[]) => Promise<void>} */
async function choose(page, label, ...names) {
  await page.getByLabel(label, { exact: true }).click();
  for (const name of names) await option(page, name).click();
}

/** @type {(page: Page, label: string, name: string) => Promise<void>} */
async function lookUp(page, label, name) {
  await page.getByRole("combobox", { name: label }).fill(name);
  await option(page, name).click();
}

/**
 * The picker takes what was typed when it loses the focus. Enter would send the form.
 * @type {(page: Page, label: string, date: string) => Promise<void>}
 */
async function setDate(page, label, date) {
  await page.getByLabel(label).fill(date);
  await page.getByLabel(label).press("Tab");
}

test("Add a contact", async ({ page }) => {
  await page.goto("/contacts");
  await button(page, "New contact").click();
  await page.getByLabel("Full name").fill("Abel Young");
  await page.getByLabel("Email").fill("abel@example.com");
  await lookUp(page, "Company", "Maple Labs");
  await page.getByLabel("Executive").check();
  await page.getByLabel("Send the newsletter").check();
  await button(page, "Save").click();
  await expect(page.getByText("Contact saved")).toBeVisible();
  await expect(cell(page, "abel@example.com")).toBeVisible();
});

test("Add a deal", async ({ page }) => {
  const closes = new Date(Date.now() + 45 * 24 * 60 * 60 * 1000).toISOString().slice(0, 10);
  await page.goto("/deals");
  await button(page, "New deal").click();
  const drawer = page.getByRole("dialog");
  await drawer.getByLabel("Deal name").fill("Website redesign");
  await lookUp(page, "Company", "Rowan Media");
  await choose(page, "Stage", "Qualified");
  await drawer.getByLabel("Amount").fill("12750");
  await setDate(page, "Close date", closes);
  await button(drawer, "Save").click();
  await expect(page.getByRole("heading", { name: "Website redesign" })).toBeVisible();
  await expect(page.getByText("Rowan Media")).toBeVisible();
  await expect(page.getByText("€12,750")).toBeVisible();
  await expect(page.getByText(closes)).toBeVisible();
});

test("Add a note to a deal", async ({ page }) => {
  await page.goto("/deals");
  await link(page, "Cloud audit").click();
  await page.getByRole("tab", { name: "Notes" }).click();
  await page.getByLabel("New note").fill("Call back on Friday");
  await button(page, "Add note").click();
  await expect(page.getByRole("listitem").filter({ hasText: "Call back on Friday" })).toBeVisible();
  await expect(page.getByLabel("New note")).toHaveValue("");
});

test("Change the notifications", async ({ page }) => {
  await page.goto("/");
  await link(page, "Settings").click();
  await page.getByRole("tab", { name: "Notifications" }).click();
  await page.getByLabel("Email digest").click();
  await page.getByLabel("Weekly").check();
  await page.getByLabel("Invoice paid").check();
  await button(page, "Save changes").click();
  await expect(page.getByText("Settings saved")).toBeVisible();
  await expect(page.getByLabel("Email digest")).toBeChecked();
  await expect(page.getByLabel("Weekly")).toBeChecked();
});

test("Correct a refused contact", async ({ page }) => {
  await page.goto("/contacts");
  await button(page, "New contact").click();
  await page.getByLabel("Full name").fill("Bea Walsh");
  await page.getByLabel("Email").fill("gus.park@example.com");
  await button(page, "Save").click();
  await expect(page.getByText("This email is taken")).toBeVisible();
  await page.getByLabel("Email").fill("bea@example.com");
  await button(page, "Save").click();
  await expect(cell(page, "bea@example.com")).toBeVisible();
});

test("Delete a deal", async ({ page }) => {
  await page.goto("/deals");
  await search(page, "Storage");
  await button(row(page, "Storage pilot"), "Delete").click();
  await button(page, "Yes").click();
  await expect(page.getByText("Showing 1 to 7 of 7")).toBeVisible();
  await expect(page.getByText("Storage pilot")).toBeHidden();
});

test("Edit a deal", async ({ page }) => {
  await page.goto("/deals");
  await button(row(page, "Analytics migration"), "Edit").click();
  await page.getByRole("dialog").getByLabel("Amount").fill("33333");
  await choose(page, "Stage", "Qualified");
  await button(page, "Save").click();
  await expect(cell(page, "€33,333")).toBeVisible();
});

test("Filter the contacts by role", async ({ page }) => {
  await page.goto("/contacts");
  await search(page, "Park");
  await page.getByRole("columnheader", { name: "Role" }).getByRole("button").click();
  await page.getByRole("menuitem", { name: "Engineer" }).click();
  await button(page, "OK").click();
  await expect(page.getByText("Showing 1 to 4 of 4")).toBeVisible();
  await expect(cell(page, "Ravi Park")).toBeVisible();
});

test("Filter the deals", async ({ page }) => {
  await page.goto("/");
  await link(page, "Deals").click();
  await choose(page, "In stage", "Proposal");
  await choose(page, "Owned by", "Dev Okafor");
  await search(page, "upgrade");
  await expect(page.getByText("Showing 1 to 3 of 3")).toBeVisible();
  await expect(link(page, "Fleet upgrade")).toBeVisible();
});

test("Issue an invoice", async ({ page }) => {
  await page.goto("/invoices");
  await button(page, "New invoice").click();
  await lookUp(page, "Customer", "Hazel Freight");
  await setDate(page, "Issue date", "2031-03-09");
  await page.getByLabel("Net 30").check();
  await button(page, "Next").click();
  await page.getByLabel("Hours").fill("12");
  await page.getByLabel("Hourly rate").fill("95");
  await button(page, "Next").click();
  await button(page, "Issue invoice").click();
  await expect(cell(page, "INV-20310309")).toBeVisible();
  await expect(cell(page, "Net 30")).toBeVisible();
  await expect(cell(page, "€1,140")).toBeVisible();
});

test("Mark a deal as lost", async ({ page }) => {
  await page.goto("/deals");
  await link(page, "Billing audit").click();
  await button(page, "More actions").click();
  await page.getByRole("menuitem", { name: "Mark as lost" }).click();
  await page.getByLabel("Timing").check();
  await button(page, "Confirm").click();
  await page.getByRole("tab", { name: "Notes" }).click();
  await expect(page.getByText("Lost: Timing")).toBeVisible();
});

test("Page through the deals", async ({ page }) => {
  await page.goto("/");
  await link(page, "Deals").click();
  for (const number of ["2", "3"]) await page.getByTitle(number, { exact: true }).click();
  await link(page, "Gateway pilot").click();
  await expect(page.getByRole("heading", { name: "Gateway pilot" })).toBeVisible();
  await expect(page.getByText("Cedar Labs")).toBeVisible();
});

test("Refuse a deal without a company", async ({ page }) => {
  await page.goto("/");
  await link(page, "Deals").click();
  await button(page, "New deal").click();
  const drawer = page.getByRole("dialog");
  await drawer.getByLabel("Deal name").fill("Wiki trial");
  await drawer.getByLabel("Amount").fill("900");
  await button(drawer, "Save").click();
  await expect(page.getByText("Please enter Company")).toBeVisible();
  await expect(page.getByText("Deal saved")).toBeHidden();
});

test("Remove a contact", async ({ page }) => {
  await page.goto("/");
  await link(page, "Contacts").click();
  await search(page, "Omar");
  await button(row(page, "Omar Silva"), "Remove").click();
  await button(page, "Remove contact").click();
  await expect(page.getByText("Showing 1 to 4 of 4")).toBeVisible();
  await expect(page.getByText("omar.silva@example.com")).toBeHidden();
});

test("Sort an owner's deals by amount", async ({ page }) => {
  await page.goto("/");
  await link(page, "Deals").click();
  await choose(page, "Owned by", "Boris Novak");
  const amount = page.getByRole("columnheader", { name: "Amount" });
  await amount.click();
  await amount.click();
  await expect(page.locator("tbody tr:first-child a")).toHaveText("Cloud expansion");
});

test("Tag a deal", async ({ page }) => {
  await page.goto("/deals");
  await button(row(page, "Billing licence"), "Edit").click();
  await choose(page, "Tags", "Partner", "Urgent");
  await button(page, "Save").click();
  await link(page, "Billing licence").click();
  await expect(page.getByText("Partner, Urgent")).toBeVisible();
});

test("Mark several deals as won", async ({ page }) => {
  await page.goto("/deals");
  await search(page, "Kiosk");
  for (const deal of ["Kiosk audit", "Kiosk pilot"]) await row(page, deal).getByRole("checkbox").check();
  await button(page, "Mark as won").click();
  await expect(page.getByText("2 deals marked as won")).toBeVisible();
});
