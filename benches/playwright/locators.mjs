// @ts-check

/**
 * @typedef {import("@playwright/test").Locator} Locator
 * @typedef {(within: import("@playwright/test").Page | Locator, name: string) => Locator} ByName
 */

/** @type {ByName} */
export const button = (within, name) => within.getByRole("button", { name, exact: true });

/** @type {ByName} */
export const link = (within, name) => within.getByRole("link", { name, exact: true });

/** @type {ByName} */
export const cell = (within, name) => within.getByRole("cell", { name, exact: true });

/** @type {ByName} */
export const row = (within, text) => within.getByRole("row").filter({ hasText: text });
