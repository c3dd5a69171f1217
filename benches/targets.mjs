// @ts-check
// What jev-run is meant to reach, at two workers on two cores.
import { median, table } from "./tables.mjs";

/** @typedef {(samples: import("./tables.mjs").Result["samples"]) => number} Measure */

/** @type {(ours: string, other: string, what?: "seconds" | "mebibytes") => Measure} */
function ratio(ours, other, what = "seconds") {
  return (samples) => median(samples[ours][what]) / median(samples[other][what]);
}

/** @type {Measure} */
const calls = ({ prose }) => median(prose.metrics.map((metrics) => metrics.cdp_calls));

/** @type {[title: string, scenario: string, measure: Measure, limit: number, aim: number][]} */
const TARGETS = [
  ["One TodoMVC task, over Playwright", "todomvc-1", ratio("prose", "playwright"), 0.22, 0.15],
  ["Thirty, over Playwright", "todomvc-30", ratio("prose", "playwright"), 0.58, 0.5],
  ["Thirty, over the bare script", "todomvc-30", ratio("prose", "script"), 1.3, 1.1],
  ["Django admin by prose, over Playwright", "django-admin", ratio("prose", "playwright"), 0.7, 0.5],
  ["Django admin by replay, over Playwright", "django-admin", ratio("replay", "playwright"), 0.7, 0.5],
  ["CRM by prose, over Playwright", "crm", ratio("prose", "playwright"), 0.7, 0.5],
  ["CRM by replay, over Playwright", "crm", ratio("replay", "playwright"), 0.7, 0.5],
  ["Protocol calls on the flights task", "flights", calls, 60, 50],
  ["Peak memory for thirty, over Playwright", "todomvc-30", ratio("prose", "playwright", "mebibytes"), 0.4, 0.33],
];

/** @param {import("./tables.mjs").Result[]} results */
export function targetsTable(results) {
  const rows = TARGETS.flatMap(([title, scenario, measure, limit, aim]) => {
    const samples = results.find(({ name }) => name === scenario)?.samples;
    if (!samples) return [];
    const value = measure(samples);
    const figures = [value, limit, aim].map((figure) => figure.toFixed(measure === calls ? 0 : 2));
    return [[title, ...figures, value <= aim ? "the aim" : value <= limit ? "the limit" : "neither"]];
  });
  return rows.length ? table(["Measure", "Measured", "Limit", "Aim", "Meets"], rows) : "";
}
