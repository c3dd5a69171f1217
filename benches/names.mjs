import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { findBrowser, installPackages, ROOT } from "./prerequisites.mjs";
import { serveFolder } from "./static-site.mjs";

const USAGE = `Usage: node benches/names.mjs [--storage-state FILE] [URL]...
Compares the names in an observation with Chromium's accessibility tree. Without a URL: the repository's own pages.`;

const SCRIPTS = "/jev-run-scripts/";
const CONTROLS = new Set(
  `button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option radio searchbox slider spinbutton
   switch tab textbox treeitem ColorWell Date DateTime DisclosureTriangle InputTime`.split(/\s+/),
);

async function ownPages() {
  const sites = ["tasks/fixtures/flights", "tasks/fixtures/hotel", "tasks/fixtures/wikipedia", "tests/hazards/site"];
  const pages = sites.map(async (site) => {
    const origin = await serveFolder(join(ROOT, site));
    const names = readdirSync(join(ROOT, site)).filter((name) => name.endsWith(".html") && !name.startsWith("endless"));
    return names.map((name) => `${origin}/${name}`);
  });
  return (await Promise.all(pages)).flat();
}

/** Runs in the page: observes it with the scripts that the binary injects, and keeps how to name an element. */
async function observeNames(folder) {
  const { observe, lastRead } = await import(`${folder}observe.js`);
  const { outline } = observe({ goal: "", limits: { words: Infinity, value: 0, page: 0 } });
  const elements = outline.flatMap(({ element }) => element ?? []);
  const listed = new Map(elements.map(({ id, name = "" }) => [lastRead.targets.get(id).part.element, name]));
  const [{ nameOf }, { roleOf }] = [await import(`${folder}names.js`), await import(`${folder}roles.js`)];
  globalThis.named = (element) => ({ ours: listed.get(element) ?? nameOf(element, roleOf(element)), listed: listed.has(element) });
}

/** Runs in the page, on an element. A native control's inner parts and options are no elements of an observation. */
function observedName() {
  const isInner = this.getRootNode().host?.matches("input, video, audio") || this.matches?.("select *");
  return isInner ? null : globalThis.named(this);
}

const plain = (name) => name.replace(/[\s\p{Co}]+/gu, " ").trim();

async function compare(context, url) {
  const page = await context.newPage();
  await page.goto(url, { waitUntil: "networkidle" });
  await page.evaluate(observeNames, SCRIPTS);
  const session = await context.newCDPSession(page);
  const { nodes } = await session.send("Accessibility.getFullAXTree");
  const named = nodes.filter((node) => !node.ignored && CONTROLS.has(node.role?.value) && plain(node.name?.value ?? ""));
  const pairs = named.map(async ({ backendDOMNodeId, role, name }) => {
    const { object } = await session.send("DOM.resolveNode", { backendNodeId: backendDOMNodeId });
    const call = { objectId: object.objectId, functionDeclaration: String(observedName), returnByValue: true };
    const { result } = await session.send("Runtime.callFunctionOn", call);
    return result.value && { url, role: role.value, theirs: plain(name.value), ...result.value };
  });
  const compared = (await Promise.all(pairs)).filter(Boolean);
  await page.close();
  return compared;
}

async function main({ values, positionals }) {
  if (values.help) return console.log(USAGE);
  installPackages();
  const { chromium } = await import("@playwright/test");
  const browser = await chromium.launch({ executablePath: findBrowser() });
  const viewport = { width: 1120, height: 780 };
  const context = await browser.newContext({ viewport, bypassCSP: true, storageState: values["storage-state"] });
  await context.route(`**${SCRIPTS}*`, (route) =>
    route.fulfill({ path: join(ROOT, "src/browser/scripts", route.request().url().split("/").at(-1)) }),
  );
  const urls = positionals.length ? positionals : await ownPages();
  const all = [];
  for (const url of urls) all.push(...(await compare(context, url)));
  await browser.close();

  // Chromium applies `text-transform` to a name and we do not. Nothing that matches a name minds its case.
  const agrees = ({ ours, theirs }) => ours.toUpperCase() === theirs.toUpperCase();
  for (const control of all.filter((control) => !agrees(control) || !control.listed)) {
    const { url, role, theirs, ours } = control;
    console.log(`${url}: ${role} ${JSON.stringify(theirs)} is ${agrees(control) ? "not listed" : JSON.stringify(ours)}`);
  }
  const share = (test) => `${all.filter(test).length} (${((100 * all.filter(test).length) / all.length).toFixed(1)}%)`;
  console.log(`Of ${all.length} named controls on ${urls.length} pages:`);
  console.log(`${share(agrees)} have the same name, case aside`);
  console.log(`${share(({ ours, theirs }) => ours === theirs)} have it letter for letter`);
  console.log(`${share(({ listed }) => listed)} are listed in the observation`);
}

const options = { "storage-state": { type: "string" }, help: { type: "boolean", short: "h" } };
await main(parseArgs({ options, allowPositionals: true }));
