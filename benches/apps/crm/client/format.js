// @ts-check

export const DAY = "YYYY-MM-DD";
export const REQUIRED = [{ required: true }];

/** @param {number} amount */
export const money = (amount) => `€${amount.toLocaleString("en-US")}`;

/** @param {string[]} values */
export const options = (values) => values.map((value) => ({ value, label: value }));
