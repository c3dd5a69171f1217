// @ts-check
// Turns cells into task files, runs them once, and judges the results.
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cellNamed, stateText } from "./pages/data.js";
import { idOf, OUT } from "./site.mjs";

/**
 * @typedef {import("./cells/libraries.mjs").Library} Library
 * @typedef {import("./cells/controls.mjs").Cell} Cell
 * @typedef {{ check: string, ok: boolean, observed?: string }} CheckResult
 * @typedef {{ name: string, status: string, stop: string | null, message: string | null, checks: CheckResult[] }} TaskResult
 */

const TASKS = join(OUT, "tasks");

/** @type {(library: Library, cell: Cell) => string} */
export const cellId = (library, cell) => `${idOf(library)}/${cell.name}`;
/** @type {(library: Library, cell: Cell) => string} */
export const cellPath = (library, cell) => `/${idOf(library)}.html?${cell.name}`;

/** @type {(library: Library, cell: Cell) => ({ name: string } & Record<string, unknown>)[]} */
function tasksOf(library, cell) {
  const name = cellId(library, cell);
  const page = { serve: "../site", url: cellPath(library, cell) };
  const set = {
    name,
    ...page,
    ...(cell.name === "upload" && { files: { contract: "contract.txt" } }),
    do: [...cell.open, ...cell.set],
    verify: [...cell.read, { text: stateText(cell.state) }],
  };
  if (!cell.refuse) return [set];
  const refusal = {
    name: `${name} refusal`,
    ...page,
    do: [...cell.open, cell.refuse],
    verify: [{ text: stateText(cellNamed(cell.name).value) }],
    // The state that must stay is the one on the start page.
    allow_vacuous: true,
    verify_timeout: "1s",
  };
  return [set, refusal];
}

/** @param {Library[]} libraries */
export function writeTasks(libraries) {
  rmSync(TASKS, { recursive: true, force: true });
  mkdirSync(TASKS, { recursive: true });
  writeFileSync(join(TASKS, "contract.txt"), "Signed.\n");
  for (const task of libraries.flatMap((library) => library.cells.flatMap((cell) => tasksOf(library, cell)))) {
    // JSON is YAML, and needs no rules for quoting sentences.
    writeFileSync(join(TASKS, `${task.name.replace(/\W/g, "-")}.yaml`), `${JSON.stringify(task, null, 2)}\n`);
  }
}

/** @param {TaskResult} task */
function explain({ status, stop, message, checks }) {
  const failed = checks.filter(({ ok }) => !ok).map(({ check, observed }) => `${check}: ${observed}`);
  const reasons = stop === "done" && failed.length ? failed : [message];
  return `${status} (${stop}): ${reasons.join("; ")}`;
}

/** @param {TaskResult} task */
function refusalFault(task) {
  if (task.stop === "done") return "it was not refused";
  if (task.status !== "failed" || task.stop !== "blocked") return explain(task);
  const [state] = task.checks;
  return state?.ok ? null : `it was refused, but the state changed: ${state?.observed}; ${task.message}`;
}

/**
 * Runs the written tasks, and gives the reason for each cell that missed.
 * @param {{ bin: string, jobs?: string }} options
 * @param {number} round
 * @returns {Map<string, string>}
 */
export function runRound({ bin, jobs }, round) {
  const out = join(OUT, `round-${round}`);
  const flags = ["--decider", "local", "--out", out, ...(jobs ? ["-j", jobs] : [])];
  const { status, signal, error } = spawnSync(bin, [TASKS, ...flags], { cwd: OUT, stdio: ["ignore", "ignore", 2] });
  // Refusals fail by design, so only a run that left no verdicts is an error here.
  if (status === null || ![0, 1, 3].includes(status))
    throw error ?? new Error(`jev-run ended with ${signal ?? `status ${status}`}.`);
  /** @type {TaskResult[]} */
  const tasks = JSON.parse(readFileSync(join(out, "results.json"), "utf8")).tasks;
  const misses = new Map();
  for (const task of tasks) {
    const [id, refusal] = task.name.split(" ");
    if (!refusal) {
      if (task.status !== "passed") misses.set(id, explain(task));
      continue;
    }
    const fault = refusalFault(task);
    if (fault && !misses.has(id)) misses.set(id, `refusal: ${fault}`);
  }
  return misses;
}
