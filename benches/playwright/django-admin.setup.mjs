// @ts-check
import { expect, test } from "@playwright/test";

test("Log in", async ({ page }) => {
  await page.goto("/admin/");
  await page.getByLabel("Username").fill("tester");
  await page.getByLabel("Password").fill(process.env.APP_PASSWORD ?? "");
  await page.getByRole("button", { name: "Log in" }).click();
  await expect(page.getByText("Site administration")).toBeVisible();
  await page.context().storageState({ path: process.env.STORAGE_STATE });
});
