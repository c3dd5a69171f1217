import { appendFileSync, copyFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { FLIGHTS_INPUTS, flightsScript } from "./flights-script.mjs";
import { time } from "./measure.mjs";
import { BENCHES, packageFolder, ROOT } from "./prerequisites.mjs";
import { jevRun, playwright } from "./runners.mjs";
import { serveFolder } from "./static-site.mjs";
import { LATENCY_MS, serveSystemOne } from "./system-one.mjs";

const LOCAL = ["--decider", "local"];

const OWN_TIME = { "Own time for each action, ms": (m) => (m.agent_ms - m.model_ms) / m.actions };
const CALLS = { "Protocol calls": (m) => m.cdp_calls };
const REQUESTS = {
  Actions: (m) => m.actions,
  [`Model requests, at ${LATENCY_MS} ms each`]: (m) => m.model_requests,
  "Model requests beyond actions": (m) => m.model_requests - m.actions,
};

async function todomvc(context, { tasks, workers, frozen }) {
  const origin = await serveFolder(packageFolder("todomvc"));
  const files = Array.from({ length: tasks }, (_, index) => `todomvc-${index + 1}.yaml`);
  for (const file of files) copyFileSync(join(BENCHES, "tasks", "todomvc.yaml"), join(context.folder, file));
  const jev = (...flags) => jevRun(context, { args: [...files, "--base-url", origin, ...flags], workers });
  if (frozen) await time(jev(...LOCAL, "--record"));
  return {
    tasks,
    figures: OWN_TIME,
    jev: frozen ? jev("--frozen") : jev(...LOCAL),
    playwright: playwright(context, { spec: "todomvc", workers, env: { BASE_URL: origin, COPIES: String(tasks) } }),
  };
}

function copyTask({ folder }, name) {
  for (const path of [`tasks/${name}.yaml`, `tasks/fixtures/${name}`, "verifiers"]) {
    cpSync(join(ROOT, path), join(folder, path), { recursive: true });
  }
  return join(folder, "tasks", `${name}.yaml`);
}

async function fixture(context, name, figures = {}) {
  const origin = await serveFolder(join(ROOT, "tasks", "fixtures", name));
  return {
    tasks: 1,
    figures,
    jev: jevRun(context, { args: [copyTask(context, name), ...LOCAL], workers: 1 }),
    playwright: playwright(context, { spec: name, workers: 1, env: { BASE_URL: origin } }),
  };
}

async function scriptedFlights(context) {
  const task = copyTask(context, "flights");
  appendFileSync(task, `\ninputs: ${JSON.stringify(FLIGHTS_INPUTS)}\n`);
  const env = {
    TYPESAFE_BASE_URL: await serveSystemOne(flightsScript),
    // Empty is unset: no real key is sent, and no real model is asked.
    TYPESAFE_API_KEY: "",
    TEXT_MODEL_BASE_URL: "",
    TEXT_MODEL_API_KEY: "",
    TEXT_MODEL: "",
  };
  return {
    tasks: 1,
    figures: { ...CALLS, ...REQUESTS },
    jev: jevRun(context, { args: [task, "--decider", "jev"], workers: 1, env }),
  };
}

/** Each fills `context.folder`, and gives its commands and the figures to draw from jev-run's metrics. */
export const SCENARIOS = {
  "todomvc-1": (context) => todomvc(context, { tasks: 1, workers: 1 }),
  "todomvc-30": (context) => todomvc(context, { tasks: 30, workers: 2 }),
  "todomvc-30-frozen": (context) => todomvc(context, { tasks: 30, workers: 2, frozen: true }),
  flights: (context) => fixture(context, "flights", CALLS),
  wikipedia: (context) => fixture(context, "wikipedia"),
  hotel: (context) => fixture(context, "hotel"),
  "flights-scripted": scriptedFlights,
};
