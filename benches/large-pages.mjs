import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { time } from "./measure.mjs";
import { findBrowser, ROOT } from "./prerequisites.mjs";
import { jevRun } from "./runners.mjs";
import { spread, table } from "./tables.mjs";

const USAGE = `Usage: node benches/large-pages.mjs [--bin PATH] [--rounds N] [--nodes N]...
Times the first observation of pages with that many DOM nodes, elements and texts alike.`;

/** The markup around a page's units, and one unit of ten nodes. */
const SHAPES = {
  table: ["<table>", (n) => `<tr><td>Order ${n}<td><a href=#${n}>Details</a><td><input type=checkbox><td><hr>`],
  form: ["<form>", (n) => `<div><label for=f${n}>Field ${n}</label><input id=f${n}><p>Hint <b>${n}</b></p><br><br></div>`],
  article: ["<main>", (n) => `<p>Paragraph ${n} has <a href=#${n}>a link</a>, <em>stress</em> and <b>weight</b></p>`],
  cards: ["<main>", (n) => `<div><div><div><h3>Card ${n}</h3></div><div><span>Price</span></div><button>Buy</button></div></div>`],
};

/** Milliseconds from asking for the first observation to holding it, in a new browser each time. */
async function observe(context, [around, unit], nodes, rounds) {
  const units = Array.from({ length: nodes / 10 }, (_, n) => unit(n)).join("");
  writeFileSync(join(context.folder, "index.html"), `<!doctype html><button onclick="document.title = 'Went'">Go</button>${around}${units}`);
  writeFileSync(join(context.folder, "task.yaml"), "serve: .\nurl: /\ngoal: Click Go\nverify:\n  - title: Went\n");
  const times = [];
  while (times.length < rounds) {
    await time(jevRun(context, { args: ["task.yaml", "--decider", "local"], workers: 1 }));
    const [first] = readFileSync(join(context.folder, "jev-results/traces/task-1/trace.jsonl"), "utf8").split("\n");
    const { timings } = JSON.parse(first);
    times.push(timings.settle_ms + timings.observe_ms);
  }
  return spread(times, 0);
}

async function main({ bin, rounds, nodes, help }) {
  if (help) return console.log(USAGE);
  const context = { bin: resolve(bin), browser: findBrowser(), folder: mkdtempSync(join(tmpdir(), "jev-bench-")) };
  const rows = [];
  for (const [name, shape] of Object.entries(SHAPES)) {
    const row = [name];
    for (const count of nodes) row.push(await observe(context, shape, Number(count), Number(rounds)));
    rows.push(row);
  }
  rmSync(context.folder, { recursive: true });
  console.log(table(["Page", ...nodes.map((count) => `${Number(count).toLocaleString("en")} nodes, ms`)], rows));
}

const options = {
  bin: { type: "string", default: join(ROOT, "target", "release", "jev-run") },
  rounds: { type: "string", default: "3" },
  nodes: { type: "string", multiple: true, default: ["12500", "25000", "50000", "100000"] },
  help: { type: "boolean", short: "h" },
};
await main(parseArgs({ options }).values);
