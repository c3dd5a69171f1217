// @ts-check
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { time, weigh } from "./measure.mjs";
import { MEMORY_KIND } from "./memory.mjs";
import { findBrowser, installPackages, packages, ROOT } from "./prerequisites.mjs";
import { jevMetrics } from "./runners.mjs";
import { SCENARIOS } from "./scenarios.mjs";
import { comparisonTable, figuresTable } from "./tables.mjs";

/** @typedef {import("./tables.mjs").Result} Result */

const USAGE = `Usage: node benches/compare.mjs [--bin PATH] [--rounds N] [--only NAME]...
Scenarios: ${Object.keys(SCENARIOS).join(", ")}`;

/** Each costs a run of its own, and memory varies less than time does. */
const MEMORY_ROUNDS = 2;

/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

function readOptions() {
  const { values } = parseArgs({
    options: {
      bin: { type: "string", default: join(ROOT, "target", "release", "jev-run") },
      rounds: { type: "string", default: "5" },
      only: { type: "string", multiple: true, default: Object.keys(SCENARIOS) },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) return null;
  const unknown = values.only.find((name) => !Object.hasOwn(SCENARIOS, name));
  if (unknown !== undefined) throw new Error(`There is no scenario "${unknown}".\n${USAGE}`);
  if (!/^[1-9]\d*$/.test(values.rounds)) throw new Error("--rounds takes a whole number, 1 or more.");
  if (!existsSync(values.bin)) throw new Error(`${values.bin} is missing. Run cargo build --release, or give --bin.`);
  return { bin: resolve(values.bin), rounds: Number(values.rounds), names: values.only };
}

/** @type {(name: string, rounds: number, context: import("./runners.mjs").Context) => Promise<Result>} */
async function runScenario(name, rounds, context) {
  const { tasks, figures, commands, reseed } = await SCENARIOS[name](context);
  const sides = Object.keys(commands);
  /** @type {(measure: typeof time, side: string) => Promise<number>} */
  const take = (measure, side) => {
    reseed?.();
    return measure(commands[side]);
  };
  /** @type {Result["samples"]} */
  const samples = {};
  const metrics = [];
  for (const side of sides) {
    samples[side] = { seconds: [], mebibytes: [] };
    // Unmeasured, so that no side pays for a cold disk cache or for transpiling.
    await take(time, side);
  }
  for (let round = 1; round <= rounds; round++) {
    console.error(`${name}: round ${round} of ${rounds}`);
    const order = round % 2 ? sides : sides.toReversed();
    for (const side of order) samples[side].seconds.push(await take(time, side));
    metrics.push(jevMetrics(context, tasks));
    if (sides.length === 1 || round > MEMORY_ROUNDS) continue;
    for (const side of order) samples[side].mebibytes.push(await take(weigh, side));
  }
  return { name, figures, samples, metrics };
}

/** @type {(browser: string, rounds: number) => string} */
function conditions(browser, rounds) {
  const version = execFileSync(browser, ["--version"], { encoding: "utf8", stdio: "pipe" }).trim();
  return [
    `${version}, Playwright Test ${packages["@playwright/test"]}, Node ${process.versions.node}.`,
    `${availableParallelism()} cores of ${cpus()[0].model}, ${process.platform}. Rounds: ${rounds}.`,
    `Cells are median (least–most). Time is from spawn to exit; memory is the peak ${MEMORY_KIND} of the process tree.`,
  ].join("\n");
}

/** @param {{ bin: string, rounds: number, names: string[] }} options */
async function compare({ bin, rounds, names }) {
  const browser = findBrowser();
  installPackages();
  const results = [];
  for (const name of names) {
    const folder = mkdtempSync(join(tmpdir(), "jev-bench-"));
    try {
      results.push(await runScenario(name, rounds, { bin, browser, folder }));
    } catch (cause) {
      throw new Error(`${name} failed; its files are kept in ${folder}\n${messageOf(cause)}`, { cause });
    }
    rmSync(folder, { recursive: true });
  }
  const parts = [
    conditions(browser, rounds),
    comparisonTable(results, "playwright", "Playwright"),
    comparisonTable(results, "script", "Bare script"),
    figuresTable(results),
  ];
  return parts.filter(Boolean).join("\n\n");
}

try {
  const options = readOptions();
  console.log(options ? await compare(options) : USAGE);
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
