import { expect, test } from "@playwright/test";

// Not --repeat-each, which starts a new worker and browser for each repeat.
for (let copy = 1; copy <= Number(process.env.COPIES ?? 1); copy++) {
  test(`a completed todo leaves the Active list (${copy})`, async ({ page }) => {
    await page.goto("/examples/vanillajs/");
    const newTodo = page.getByRole("textbox", { name: "What needs to be done?" });
    for (const todo of ["Buy milk", "Walk dog", "Pay rent"]) {
      await newTodo.fill(todo);
      await newTodo.press("Enter");
    }
    await page.getByRole("listitem").filter({ hasText: "Walk dog" }).getByRole("checkbox").check();
    await page.getByRole("link", { name: "Active" }).click();

    await expect(page.getByText("2 items left")).toBeVisible();
    await expect(page.getByText("Walk dog")).toBeHidden();
  });
}
