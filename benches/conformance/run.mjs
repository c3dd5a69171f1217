// @ts-check
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "../prerequisites.mjs";
import { serveFolder } from "../static-site.mjs";
import { table } from "../tables.mjs";
import { LIBRARIES } from "./cells/libraries.mjs";
import { cellNamed } from "./pages/data.js";
import { cellId, cellPath, runRound, writeTasks } from "./round.mjs";
import { buildSite, idOf, SITE } from "./site.mjs";

/** @typedef {import("./cells/libraries.mjs").Library} Library */

/** @param {boolean} held */
const ids = (held) =>
  LIBRARIES.filter(({ heldOut = false }) => heldOut === held)
    .map(idOf)
    .join(", ");

const USAGE = `Usage: node benches/conformance/run.mjs [--bin PATH] [--rounds N] [-j N] [--all] [--serve] [LIBRARY | LIBRARY/CELL]...
A cell passes when it passes in every round. */CELL is that cell in every library. --serve only serves the pages.
Libraries: ${ids(false)}
Held out, unless named or under --all: ${ids(true)}`;

/** @type {(names: string[], all: boolean) => Library[]} */
function choose(names, all) {
  /** @type {(name: string, library: Library, cell: Library["cells"][0]) => boolean} */
  const fits = (name, library, cell) =>
    [idOf(library), cellId(library, cell)].includes(name) ||
    ((all || !library.heldOut) && ["*", `*/${cell.name}`].includes(name));
  const unknown = names.find(
    (name) => !LIBRARIES.some((library) => library.cells.some((cell) => fits(name, library, cell))),
  );
  if (unknown !== undefined) throw new Error(`There is no library or cell "${unknown}".\n${USAGE}`);
  const wanted = names.length ? names : ["*"];
  return LIBRARIES.map((library) => ({
    ...library,
    cells: library.cells.filter((cell) => wanted.some((name) => fits(name, library, cell))),
  })).filter(({ cells }) => cells.length);
}

/**
 * Libraries by controls. An entry counts a control's cells: on the page, and in a dialog, drawer or row.
 * @type {(libraries: Library[], missed: Set<string>) => string}
 */
function matrix(libraries, missed) {
  const controls = [
    ...new Set(libraries.flatMap(({ cells }) => cells.map(({ name }) => cellNamed(name).control))),
  ].sort();
  const rows = libraries.map((library) => {
    /** @param {Library["cells"]} cells */
    const score = (cells) =>
      cells.length ? `${cells.filter((cell) => !missed.has(cellId(library, cell))).length}/${cells.length}` : "";
    const entries = controls.map((control) =>
      score(library.cells.filter(({ name }) => cellNamed(name).control === control)),
    );
    return [library.title, score(library.cells), ...entries];
  });
  return table(["Library", "All", ...controls], rows);
}

/** @param {Library[]} libraries */
async function serve(libraries) {
  const origin = await serveFolder(SITE);
  for (const library of libraries) for (const cell of library.cells) console.log(origin + cellPath(library, cell));
  console.error("Serving until Ctrl-C.");
  // The server alone does not keep the process alive.
  setInterval(() => {}, 60_000);
}

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      bin: { type: "string", default: resolve(ROOT, "target", "release", "jev-run") },
      rounds: { type: "string", default: "1" },
      jobs: { type: "string", short: "j" },
      all: { type: "boolean", default: false },
      serve: { type: "boolean" },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) return console.log(USAGE);
  for (const flag of /** @type {const} */ (["rounds", "jobs"])) {
    if (!/^[1-9]\d*$/.test(values[flag] ?? "1")) throw new Error(`--${flag} takes a whole number, 1 or more.`);
  }
  const libraries = choose(positionals, values.all);
  if (!values.serve && !existsSync(values.bin))
    throw new Error(`${values.bin} is missing. Run cargo build --release, or give --bin.`);
  buildSite(libraries, LIBRARIES);
  if (values.serve) return serve(libraries);

  writeTasks(libraries);
  const total = libraries.flatMap(({ cells }) => cells).length;
  const missed = new Set();
  for (let round = 1; round <= Number(values.rounds); round++) {
    console.error(`Round ${round} of ${values.rounds}: ${total} cells`);
    for (const [id, reason] of runRound({ bin: resolve(values.bin), jobs: values.jobs }, round)) {
      console.log(`MISS ${id} (round ${round}): ${reason.replace(/[\s\p{Cc}]+/gu, " ")}`);
      missed.add(id);
    }
  }
  const passed = total - missed.size;
  console.log(
    `\n${matrix(libraries, missed)}\n\n${passed} of ${total} cells (${((100 * passed) / total).toFixed(1)}%) passed in every round.`,
  );
  if (missed.size) console.log(`Missed: ${[...missed].map((id) => `\`${id}\``).join(", ")}.`);
  process.exitCode = missed.size ? 1 : 0;
}

await main().catch((error) => {
  console.error(error.message);
  process.exitCode = 2;
});
