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

const USAGE = `Usage: node benches/compare.mjs [--bin PATH] [--rounds N] [--only NAME]...
Scenarios: ${Object.keys(SCENARIOS).join(", ")}`;

/** Each costs a run of its own, and memory varies less than time does. */
const MEMORY_ROUNDS = 2;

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

async function runScenario(name, rounds, context) {
  const scenario = await SCENARIOS[name](context);
  const sides = scenario.playwright ? ["jev", "playwright"] : ["jev"];
  const result = { name, figures: scenario.figures, metrics: [] };
  for (const side of sides) {
    result[side] = { seconds: [], mebibytes: [] };
    // Unmeasured, so that neither side pays for a cold disk cache or for transpiling.
    await time(scenario[side]);
  }
  for (let round = 1; round <= rounds; round++) {
    console.error(`${name}: round ${round} of ${rounds}`);
    const order = round % 2 ? sides : sides.toReversed();
    for (const side of order) result[side].seconds.push(await time(scenario[side]));
    result.metrics.push(jevMetrics(context, scenario.tasks));
    if (!scenario.playwright || round > MEMORY_ROUNDS) continue;
    for (const side of order) result[side].mebibytes.push(await weigh(scenario[side]));
  }
  return result;
}

function conditions(browser, rounds) {
  const version = execFileSync(browser, ["--version"], { encoding: "utf8", stdio: "pipe" }).trim();
  return [
    `${version}, Playwright Test ${packages["@playwright/test"]}, Node ${process.versions.node}.`,
    `${availableParallelism()} cores of ${cpus()[0].model}, ${process.platform}. Rounds: ${rounds}.`,
    `Cells are median (least–most). Time is from spawn to exit; memory is the peak ${MEMORY_KIND} of the process tree.`,
  ].join("\n");
}

async function compare({ bin, rounds, names }) {
  const browser = findBrowser();
  installPackages();
  const results = [];
  for (const name of names) {
    const folder = mkdtempSync(join(tmpdir(), "jev-bench-"));
    try {
      results.push(await runScenario(name, rounds, { bin, browser, folder }));
    } catch (cause) {
      throw new Error(`${name} failed; its files are kept in ${folder}\n${cause.message}`, { cause });
    }
    rmSync(folder, { recursive: true });
  }
  return [conditions(browser, rounds), comparisonTable(results), figuresTable(results)].filter(Boolean).join("\n\n");
}

try {
  const options = readOptions();
  console.log(options ? await compare(options) : USAGE);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
