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
import { comparisonTable, figuresTable, OUR_SIDES, phasesTable, repeats } from "./tables.mjs";
import { targetsTable } from "./targets.mjs";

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
  const { tasks, figures, commands, warmUps = Object.values(commands), weighed, reseed } = await SCENARIOS[name](context);
  const sides = Object.keys(commands);
  /** @type {Result} */
  const result = { name, figures, samples: {}, repeated: [] };
  /** @type {(measure: typeof time, command: import("./measure.mjs").Command) => Promise<number>} */
  const take = (measure, command) => {
    reseed?.();
    return measure(command);
  };
  /**
   * A run that fails has no time to speak of. It is repeated once, and the output says so.
   * @type {(measure: typeof time, side: string) => Promise<number>}
   */
  const sample = (measure, side) =>
    take(measure, commands[side]).catch((error) => {
      console.error(messageOf(error));
      result.repeated.push(side);
      return take(measure, commands[side]);
    });
  for (const side of sides) result.samples[side] = { seconds: [], mebibytes: [], metrics: [] };
  // Unmeasured, so that no side pays for a cold disk cache or for transpiling.
  for (const command of warmUps) await take(time, command);
  for (let round = 1; round <= rounds; round++) {
    console.error(`${name}: round ${round} of ${rounds}`);
    const order = round % 2 ? sides : sides.toReversed();
    for (const side of order) {
      result.samples[side].seconds.push(await sample(time, side));
      if (Object.hasOwn(OUR_SIDES, side)) result.samples[side].metrics.push(jevMetrics(context, tasks));
    }
    if (!weighed || round > MEMORY_ROUNDS) continue;
    for (const side of order.filter((side) => side !== "replay")) {
      result.samples[side].mebibytes.push(await sample(weigh, side));
    }
  }
  return result;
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
  /** @type {Result[]} */
  const results = [];
  for (const name of names) {
    const folder = mkdtempSync(join(tmpdir(), "jev-bench-"));
    try {
      results.push(await runScenario(name, rounds, { bin, browser, folder }));
      rmSync(folder, { recursive: true });
    } catch (error) {
      console.error(`${name} failed; its files are kept in ${folder}\n${messageOf(error)}`);
      process.exitCode = 1;
    }
  }
  const parts = [
    conditions(browser, rounds),
    repeats(results),
    targetsTable(results),
    comparisonTable(results),
    phasesTable(results),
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
