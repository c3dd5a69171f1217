import { expect, test } from "@playwright/test";

test("one way from Zurich to London", async ({ page }) => {
  const today = new Date();
  const day = new Date(today.getTime() + 45 * 24 * 60 * 60 * 1000);
  const format = (options) => day.toLocaleDateString("en-US", { timeZone: "UTC", ...options });
  const date = format({ weekday: "short", month: "short", day: "numeric", year: "numeric" });
  const monthsAhead = (day.getUTCMonth() - today.getUTCMonth() + 12) % 12;
  const combobox = (name) => page.getByRole("combobox", { name });
  const departure = page.getByRole("textbox", { name: "Departure" });

  await page.goto("/");
  await combobox("Trip type").click();
  await page.getByRole("option", { name: "One way" }).click();
  await combobox("Where from?").fill("Zurich");
  await page.getByRole("option", { name: "Zürich, Switzerland" }).click();
  await combobox("Where to?").fill("London");
  await page.getByRole("option", { name: "London, United Kingdom" }).click();
  await departure.click();
  for (let month = 0; month < monthsAhead; month++) await page.getByRole("button", { name: "Next month" }).click();
  await page.getByRole("button", { name: format({ dateStyle: "full" }) }).click();
  await page.getByRole("button", { name: "Done" }).click();
  await page.getByRole("button", { name: "Search" }).click();

  const depart = day.toISOString().slice(0, 10);
  await expect(page).toHaveURL(`/?trip=one-way&from=ZRH&to=LON&depart=${depart}&adults=1&cabin=economy`);
  await expect(combobox("Trip type")).toHaveText("One way");
  await expect(combobox("Where from?")).toHaveValue("Zürich");
  await expect(combobox("Where to?")).toHaveValue("London");
  await expect(departure).toHaveValue(date);
  await expect(combobox("Cabin class")).toHaveText("Economy");
  await expect(page.getByText("Prices are for 1 adult")).toBeVisible();
  const flights = page.getByRole("article");
  await expect(flights.nth(2)).toBeVisible();
  for (const text of ["Zürich to London", date, "Economy"]) {
    await expect(flights.filter({ hasNotText: text })).toHaveCount(0);
  }
});
