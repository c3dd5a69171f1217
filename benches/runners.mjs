import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BENCHES, packageFolder } from "./prerequisites.mjs";

export function jevRun({ bin, browser, folder }, { args, workers, env }) {
  return {
    file: bin,
    // Playwright starts Chromium without its sandbox.
    args: [...args, "--jobs", String(workers), "--out", "jev-results", "--no-sandbox"],
    cwd: folder,
    env: { JEV_BROWSER: browser, ...env },
  };
}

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

/** The metrics of jev-run's last run, summed over its tasks. Exit status 0 allows skipped tasks, and this does not. */
export function jevMetrics({ folder }, expected) {
  const { summary, tasks } = JSON.parse(readFileSync(join(folder, "jev-results", "results.json"), "utf8"));
  if (summary.passed !== expected) throw new Error(`jev-run passed ${summary.passed} tasks, not ${expected}.`);
  const total = (name) => tasks.reduce((sum, task) => sum + task.metrics[name], 0);
  return Object.fromEntries(Object.keys(tasks[0].metrics).map((name) => [name, total(name)]));
}
