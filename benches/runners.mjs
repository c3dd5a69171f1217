// @ts-check
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BENCHES, packageFolder } from "./prerequisites.mjs";

/**
 * @typedef {import("./measure.mjs").Command} Command
 * @typedef {{ bin: string, browser: string, folder: string }} Context
 * @typedef {{ workers: number, env?: Record<string, string> }} Run
 * @typedef {import("./tables.mjs").Metrics} Metrics
 */

/** @type {(context: Context, run: Run & { args: string[] }) => Command} */
export function jevRun({ bin, browser, folder }, { args, workers, env }) {
  return {
    file: bin,
    // Playwright starts Chromium without its sandbox.
    args: [...args, "--jobs", String(workers), "--out", "jev-results", "--no-sandbox"],
    cwd: folder,
    env: { JEV_BROWSER: browser, ...env },
  };
}

/** @type {(context: Context, run: Run & { spec: string }) => Command} */
export function playwright({ browser, folder }, { spec, workers, env }) {
  const cli = join(packageFolder("@playwright/test"), "cli.js");
  return {
    file: process.execPath,
    args: [
      cli,
      "test",
      `${spec}.spec.mjs`,
      "--workers",
      String(workers),
      "--output",
      join(folder, "playwright-results"),
    ],
    cwd: join(BENCHES, "playwright"),
    env: { JEV_BROWSER: browser, ...env },
  };
}

/** @type {(context: Context, run: Run) => Command} */
export function bareScript({ browser, folder }, { workers, env }) {
  return {
    file: process.execPath,
    args: [join(BENCHES, "floor", "todomvc.mjs")],
    cwd: folder,
    env: { JEV_BROWSER: browser, WORKERS: String(workers), ...env },
  };
}

/**
 * The metrics and times of jev-run's last run, summed over its tasks. Exit status 0 allows skipped tasks, and this does not.
 * @type {(context: Context, expected: number) => Metrics}
 */
export function jevMetrics({ folder }, expected) {
  /** @param {string[]} path */
  const read = (...path) => readFileSync(join(folder, "jev-results", ...path), "utf8");
  const { summary, tasks } = JSON.parse(read("results.json"));
  if (summary.passed !== expected) throw new Error(`jev-run passed ${summary.passed} tasks, not ${expected}.`);
  /** @type {Metrics} */
  const totals = {};
  for (const { metrics, duration_ms, attempt_log, trace } of tasks) {
    const lines = read(trace, "trace.jsonl").trim().split("\n");
    const timings = lines.map((line) => JSON.parse(line).timings);
    for (const figures of [{ tasks: 1, duration_ms }, metrics, attempt_log[0].phases, ...timings]) {
      for (const [name, figure] of Object.entries(figures)) totals[name] = (totals[name] ?? 0) + figure;
    }
  }
  return totals;
}
