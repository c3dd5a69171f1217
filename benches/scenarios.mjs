// @ts-check
import { appendFileSync, copyFileSync, cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serveCrm } from "./apps/crm/server.mjs";
import { serveDjangoAdmin } from "./apps/django-admin/server.mjs";
import { FLIGHTS_INPUTS, flightsScript } from "./flights-script.mjs";
import { BENCHES, packageFolder, ROOT } from "./prerequisites.mjs";
import { bareScript, jevRun, playwright } from "./runners.mjs";
import { serveFolder } from "./static-site.mjs";
import { LATENCY_MS, serveSystemOne } from "./system-one.mjs";

/**
 * @typedef {import("./measure.mjs").Command} Command
 * @typedef {import("./runners.mjs").Context} Context
 * @typedef {import("./tables.mjs").Figures} Figures
 * @typedef {{ origin: string, reseed: () => void }} Application
 *
 * @typedef {object} Scenario
 * @property {number} tasks How many tasks jev-run must pass.
 * @property {Figures} figures What to draw from jev-run's metrics.
 * @property {Record<string, Command>} commands By side: `prose`, `replay`, `playwright` and `script`.
 * @property {Command[]} [warmUps] Run once, unmeasured. By default, the commands.
 * @property {boolean} [weighed] Whether its memory is measured.
 * @property {() => void} [reseed] Called before each run, outside its time.
 */

const LOCAL = ["--decider", "local", "--no-replay"];
const APP_PASSWORD = "Bench-pass-1";

/** @type {Figures} */
const OWN_TIME = { "Own time for each action, ms": (m) => (m.agent_ms - m.model_ms) / m.actions };
/** @type {Figures} */
const CALLS = { "Protocol calls": (m) => m.cdp_calls };
/** @type {Figures} */
const REQUESTS = {
  Actions: (m) => m.actions,
  [`Model requests, at ${LATENCY_MS} ms each`]: (m) => m.model_requests,
  "Model requests beyond actions": (m) => m.model_requests - m.actions,
};

/** @type {(context: Context, how: { tasks: number, workers: number }) => Promise<Scenario>} */
async function todomvc(context, { tasks, workers }) {
  const origin = await serveFolder(packageFolder("todomvc"));
  const files = Array.from({ length: tasks }, (_, index) => `todomvc-${index + 1}.yaml`);
  for (const file of files) copyFileSync(join(BENCHES, "tasks", "todomvc.yaml"), join(context.folder, file));
  /** @param {string[]} flags */
  const jev = (...flags) => jevRun(context, { args: [...files, "--base-url", origin, ...flags], workers });
  const env = { BASE_URL: origin, COPIES: String(tasks) };
  const commands = {
    prose: jev(...LOCAL),
    playwright: playwright(context, { spec: "todomvc", workers, env }),
    ...(tasks > 1 && { script: bareScript(context, { workers, env }) }),
  };
  return { tasks, figures: OWN_TIME, commands, weighed: true };
}

/** @type {(context: Context, how: { name: string, serve: (password: string, folder: string) => Promise<Application> }) => Promise<Scenario>} */
async function suite(context, { name, serve }) {
  const { origin, reseed } = await serve(APP_PASSWORD, context.folder);
  const tasks = join(BENCHES, "tasks", name);
  cpSync(tasks, join(context.folder, "tasks"), { recursive: true });
  // As in playwright.config.mjs: a slow machine gives a slow figure, not a failure.
  writeFileSync(join(context.folder, "jev-run.yaml"), "defaults:\n  timeout: 3m\n");
  const run = {
    workers: 2,
    env: { APP_PASSWORD, BASE_URL: origin, STORAGE_STATE: join(context.folder, "storage-state.json") },
  };
  /** @param {string[]} flags */
  const jev = (...flags) => jevRun(context, { ...run, args: ["tasks", "--base-url", origin, ...flags] });
  const twin = playwright(context, { ...run, spec: name });
  return {
    tasks: readdirSync(tasks).length,
    figures: { Actions: REQUESTS.Actions, ...OWN_TIME, ...CALLS },
    commands: { prose: jev(...LOCAL), playwright: twin, replay: jev("--frozen") },
    warmUps: [jev(...LOCAL, "--record"), { ...twin, args: [...twin.args, "--list"] }],
    reseed,
  };
}

/** @type {(context: Context, name: string) => string} */
function copyTask({ folder }, name) {
  for (const path of [`tasks/${name}.yaml`, `tasks/fixtures/${name}`, "verifiers"]) {
    cpSync(join(ROOT, path), join(folder, path), { recursive: true });
  }
  return join(folder, "tasks", `${name}.yaml`);
}

/** @type {(context: Context, name: string, figures?: Figures) => Promise<Scenario>} */
async function fixture(context, name, figures = {}) {
  const origin = await serveFolder(join(ROOT, "tasks", "fixtures", name));
  return {
    tasks: 1,
    figures,
    commands: {
      prose: jevRun(context, { args: [copyTask(context, name), ...LOCAL], workers: 1 }),
      playwright: playwright(context, { spec: name, workers: 1, env: { BASE_URL: origin } }),
    },
  };
}

/** @type {(context: Context) => Promise<Scenario>} */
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
    commands: { prose: jevRun(context, { args: [task, "--decider", "jev"], workers: 1, env }) },
  };
}

/**
 * Each fills `context.folder`.
 * @type {Record<string, (context: Context) => Promise<Scenario>>}
 */
export const SCENARIOS = {
  "todomvc-1": (context) => todomvc(context, { tasks: 1, workers: 1 }),
  "todomvc-30": (context) => todomvc(context, { tasks: 30, workers: 2 }),
  "django-admin": (context) => suite(context, { name: "django-admin", serve: serveDjangoAdmin }),
  crm: (context) => suite(context, { name: "crm", serve: serveCrm }),
  flights: (context) => fixture(context, "flights", CALLS),
  wikipedia: (context) => fixture(context, "wikipedia"),
  hotel: (context) => fixture(context, "hotel"),
  "flights-scripted": scriptedFlights,
};
