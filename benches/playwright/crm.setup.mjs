// @ts-check
import { expect, test } from "@playwright/test";

test("Log in", async ({ page }) => {
  await page.goto("/");
  await page.getByLabel("Email").fill("tester@example.com");
  await page.getByLabel("Password").fill(process.env.APP_PASSWORD ?? "");
  await page.getByRole("button", { name: "Sign in" }).click();
  await expect(page.getByText("Signed in as tester")).toBeVisible();
  await page.context().storageState({ path: process.env.STORAGE_STATE });
});
