import { expect, test } from "@playwright/test";

test("open Gödel's incompleteness theorems", async ({ page }) => {
  const title = "Gödel's incompleteness theorems";

  await page.goto("/");
  const search = page.getByRole("combobox", { name: "Search Commonplace" });
  await search.fill(title);
  await search.press("Enter");

  await expect(page).toHaveURL("/wiki?title=G%C3%B6del%27s_incompleteness_theorems");
  await expect(page).toHaveTitle(`${title} - Commonplace`);
  await expect(page.getByRole("heading", { level: 1, name: title, exact: true })).toBeVisible();
  await expect(page.getByText("Commonplace has no article with this title")).toBeHidden();
});
