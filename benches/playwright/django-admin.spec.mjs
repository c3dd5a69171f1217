// @ts-check
// The twins of ../tasks/django-admin, in the order of its files.
import { expect, test } from "@playwright/test";
import { button, cell, link, row } from "./locators.mjs";

/** @type {(page: import("@playwright/test").Page, text: string) => Promise<void>} */
async function search(page, text) {
  await page.getByRole("textbox", { name: "Search" }).fill(text);
  await button(page, "Search").click();
  await page.waitForURL(/\?q=/);
}

test("Add an author", async ({ page }) => {
  await page.goto("/admin/");
  await link(page, "Authors").click();
  await page.getByRole("main").getByRole("link", { name: "Add author" }).click();
  await page.getByLabel("Name").fill("Zadie Vance");
  await page.getByLabel("Country:").selectOption("Ireland");
  await page.getByLabel("Date of birth").fill("1975-10-25");
  await button(page, "Save").click();
  await expect(page.getByText("was added successfully")).toBeVisible();
  await expect(cell(page, "Oct. 25, 1975")).toBeVisible();
});

test("Add a book", async ({ page }) => {
  await page.goto("/admin/shop/book/");
  await page.getByRole("main").getByRole("link", { name: "Add book" }).click();
  await page.getByLabel("Title").fill("Winter Light");
  await page.locator(".field-author").getByRole("combobox").click();
  await page.getByRole("option", { name: "Edith Novak" }).click();
  await page.getByLabel("Publisher:").selectOption("Dune Books");
  await page.getByLabel("Hardback").check();
  await page.getByLabel("Price").fill("18.50");
  await button(page, "Save and continue editing").click();
  await expect(page.getByText("The book “Winter Light” was added successfully")).toBeVisible();
  await expect(page.getByLabel("Hardback")).toBeChecked();
  await expect(page.getByLabel("Price")).toHaveValue("18.50");
  await expect(page.getByTitle("Edith Novak")).toBeVisible();
});

test("Add an order with a line", async ({ page }) => {
  await page.goto("/admin/shop/order/");
  await page.getByRole("main").getByRole("link", { name: "Add order" }).click();
  await page.getByLabel("Reference").fill("SO-2001");
  await page.getByLabel("Customer:").selectOption("Hana Silva");
  await page.getByLabel("Order date").fill("2024-11-05");
  await button(page, "Add another Line").click();
  const lines = page.getByRole("group", { name: "Lines" });
  await lines.getByRole("combobox").selectOption("Hidden Desert");
  await lines.getByRole("spinbutton").fill("3");
  await button(page, "Save and continue editing").click();
  await expect(page.getByText("The order “SO-2001” was added successfully")).toBeVisible();
  await expect(page.getByText("3 × Hidden Desert")).toBeVisible();
});

test("Add a publisher from a book", async ({ page }) => {
  await page.goto("/admin/shop/book/");
  await link(page, "Bitter Anchor").click();
  // Until its scripts have run, the link opens no popup.
  await page.waitForURL(/\/change\//);
  const opened = page.waitForEvent("popup");
  await page.getByTitle("Add another publisher").click();
  const popup = await opened;
  await popup.getByLabel("Name").fill("Ember Press");
  await popup.getByLabel("Website").fill("https://ember.example.com");
  await Promise.all([popup.waitForEvent("close"), button(popup, "Save").click()]);
  await button(page, "Save and continue editing").click();
  await expect(page.getByText("The book “Bitter Anchor” was changed successfully")).toBeVisible();
  await expect(page.getByLabel("Publisher:").locator(":checked")).toHaveText("Ember Press");
});

test("Add a member of staff", async ({ page }) => {
  await page.goto("/admin/auth/user/");
  await page.getByRole("main").getByRole("link", { name: "Add user" }).click();
  await page.getByLabel("Username").fill("clerk");
  await page.getByLabel("Password:").fill("Shelf-life-42");
  await page.getByLabel("Password confirmation").fill("Shelf-life-42");
  await button(page, "Save").click();
  await page.getByLabel("First name").fill("Wanda");
  await page.getByLabel("Staff status").check();
  await button(page, "Save").click();
  await expect(page.getByText("The user “clerk” was changed successfully")).toBeVisible();
  await expect(cell(page, "Wanda")).toBeVisible();
});

test("Find the paid orders of a month", async ({ page }) => {
  await page.goto("/admin/");
  for (const name of ["Orders", "2024", "March 2024", "Paid"]) await link(page, name).click();
  await expect(page.getByText("2 orders")).toBeVisible();
  await expect(link(page, "SO-1054")).toBeVisible();
});

test("Give a book another genre", async ({ page }) => {
  await page.goto("/admin/shop/book/");
  await link(page, "Amber Forest").click();
  await page.getByRole("listbox", { name: "Available genres" }).selectOption("Travel");
  await button(page, "Choose selected genres").click();
  await button(page, "Save and continue editing").click();
  await link(page, "History").click();
  await expect(page.getByText("Changed Genres")).toBeVisible();
});

test("Correct a refused customer", async ({ page }) => {
  await page.goto("/admin/shop/customer/");
  await page.getByRole("main").getByRole("link", { name: "Add customer" }).click();
  await page.getByLabel("Name").fill("Yara Young");
  await page.getByLabel("Email").fill("gus.park@example.com");
  await button(page, "Save").click();
  await expect(page.getByText("Customer with this Email already exists")).toBeVisible();
  await page.getByLabel("Email").fill("yara.young@example.com");
  await page.getByLabel("Newsletter").check();
  await button(page, "Save").click();
  await expect(page.getByText("The customer “Yara Young” was added successfully")).toBeVisible();
});

test("Delete a customer", async ({ page }) => {
  await page.goto("/admin/shop/customer/");
  await search(page, "milo.reyes");
  await link(page, "Milo Reyes").click();
  await page.getByText("Delete", { exact: true }).click();
  await button(page, "Yes, I’m sure").click();
  await expect(page.getByText("The customer “Milo Reyes” was deleted successfully")).toBeVisible();
});

test("Edit a book", async ({ page }) => {
  await page.goto("/admin/shop/book/");
  await search(page, "Iron Meadow");
  await link(page, "Iron Meadow").click();
  await page.getByLabel("Price").fill("21.00");
  await page.getByLabel("In print").uncheck();
  await button(page, "Save and continue editing").click();
  await expect(page.getByText("The book “Iron Meadow” was changed successfully")).toBeVisible();
  await expect(page.getByLabel("Price")).toHaveValue("21.00");
  await expect(page.getByLabel("In print")).not.toBeChecked();
});

test("Filter the books", async ({ page }) => {
  await page.goto("/admin/");
  for (const name of ["Books", "Cobalt Editions", "Audiobook", "No"]) await link(page, name).click();
  await expect(page.getByText("2 books")).toBeVisible();
  await expect(link(page, "Jade Canyon")).toBeVisible();
  await expect(page.getByText("Amber Canyon")).toBeHidden();
});

test("Change the delivery of an order", async ({ page }) => {
  await page.goto("/admin/shop/order/");
  await link(page, "SO-1013").click();
  await page.getByRole("heading", { name: "Delivery" }).click();
  await page.getByLabel("Gift wrap").check();
  await page.getByLabel("Instructions").fill("Leave it with the neighbour");
  await button(page, "Save and continue editing").click();
  await link(page, "History").click();
  await expect(page.getByText("Changed Gift wrap and Instructions")).toBeVisible();
});

test("Page through the books", async ({ page }) => {
  await page.goto("/admin/");
  for (const name of ["Books", "2", "4", "Golden Island"]) await link(page, name).click();
  await expect(page.getByLabel("Title")).toHaveValue("Golden Island");
});

test("Restock from the list", async ({ page }) => {
  await page.goto("/admin/shop/book/");
  await search(page, "Lantern");
  await row(page, "Bitter Lantern").getByRole("spinbutton").fill("40");
  await row(page, "Frozen Lantern").getByRole("spinbutton").fill("55");
  await button(page, "Save").click();
  await expect(page.getByText("2 books were changed successfully")).toBeVisible();
});

test("Ship several orders", async ({ page }) => {
  await page.goto("/admin/shop/order/");
  for (const order of ["SO-1001", "SO-1005", "SO-1009"]) await row(page, order).getByRole("checkbox").check();
  await page.getByRole("combobox", { name: "Action" }).selectOption("Mark selected orders as shipped");
  await button(page, "Go").click();
  await expect(page.getByText("3 orders were marked as shipped")).toBeVisible();
});

test("Sort the paperbacks by price", async ({ page }) => {
  await page.goto("/admin/");
  for (const name of ["Books", "Paperback", "Price", "Price"]) await link(page, name).click();
  await expect(page.locator("#result_list tbody tr:first-child th")).toHaveText("Crimson Orchard");
});
