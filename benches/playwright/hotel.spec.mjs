import { expect, test } from "@playwright/test";

test("design stay in Lisbon", async ({ page }) => {
  const destination = page.getByRole("searchbox", { name: "Destination" });

  await page.goto("/");
  await destination.fill("Lisbon");
  await page.getByRole("button", { name: "Find stays" }).click();
  // The old page has the same filters, and the new one has no listeners on them until it has loaded.
  await page.waitForURL("/?city=Lisbon");
  await page.getByRole("combobox", { name: "Category" }).selectOption("Design");
  await page.getByRole("checkbox", { name: "Free cancellation" }).check();
  await page.getByRole("link", { name: "Casa Flora", exact: true }).click();

  await expect(page).toHaveURL("/stays/casa-flora?city=Lisbon&category=design&free=1");
  await expect(page).toHaveTitle("Casa Flora | Hearth & Key");
  await expect(page.getByRole("heading", { name: "Casa Flora", exact: true })).toBeVisible();
  await expect(destination).toHaveValue("Lisbon");
  await expect(page.getByText("Cancel for free until the day before")).toBeVisible();
  await expect(page.getByText("Back to 2 stays")).toBeVisible();
});
