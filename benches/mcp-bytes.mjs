// The bytes that an agent sends and reads to write the hotel task, over jev-run's MCP server and over Playwright's.
// Each script is that of an agent that makes no mistake, and acts only on what it has been shown.

import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { ROOT, findBrowser, installPackages, packageFolder } from "./prerequisites.mjs";
import { serveFolder } from "./static-site.mjs";

const { values: options } = parseArgs({
  options: { bin: { type: "string", default: join(ROOT, "target/release/jev-run") }, verbose: { type: "boolean" } },
});
installPackages();
const { Client } = await import("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = await import("@modelcontextprotocol/sdk/client/stdio.js");
const [url, browser] = [await serveFolder(join(ROOT, "tasks/fixtures/hotel")), findBrowser()];
const bytes = (value) => Buffer.byteLength(typeof value === "string" ? value : JSON.stringify(value));

async function measure(command, args, write) {
  const cwd = await mkdtemp(join(tmpdir(), "jev-mcp-bytes-"));
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(new StdioClientTransport({ command, args, cwd, env: process.env }));
  const definitions = bytes((await client.listTools()).tools) + bytes(client.getInstructions() ?? "");
  const tally = { definitions, calls: 0, sent: 0, read: 0 };
  const read = (text) => {
    if (options.verbose) console.error(`${text}\n`);
    tally.read += bytes(text);
    return text;
  };
  const call = async (name, input = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input }, undefined, { timeout: 180_000 });
    const text = content.map((part) => part.text).join("\n");
    if (isError) throw new Error(`${name}: ${text}`);
    tally.calls += 1;
    tally.sent += bytes(name) + bytes(input);
    return read(text);
  };
  try {
    await write(call, async (file) => read(await readFile(join(cwd, file), "utf8")));
  } finally {
    await client.close();
    await rm(cwd, { recursive: true });
  }
  return tally;
}

async function withJevRun(call) {
  await call("open", { url });
  await call("do", { sentences: ['Type "Lisbon" into field "Destination"', 'Click button "Find stays"'] });
  await call("do", { sentences: ['Set field "Category" to "Design"', 'Tick checkbox "Free cancellation"'] });
  await call("do", { sentences: ['Click link "Casa Flora"'] });
  const suggested = (await call("suggest_checks")).split("\n");
  await call("check", { checks: suggested.filter((check) => /^url|Back to|Cancel for free/.test(check)) });
  await call("save", { path: "hotel.yaml", name: "Design stay in Lisbon" });
  await call("run", { paths: ["hotel.yaml"] });
}

/** A reply links to its snapshot, which is read only where the next call needs it. Writing the test file is free. */
async function withPlaywright(call, readFile) {
  const look = async (reply) => {
    const file = /\[Snapshot\]\((.+)\)/.exec(reply)?.[1];
    const snapshot = file ? await readFile(file) : await call("browser_snapshot");
    return (thing) => new RegExp(`${thing}.*\\[ref=(\\w+)\\]`).exec(snapshot)[1];
  };
  let ref = await look(await call("browser_navigate", { url }));
  await call("browser_type", { target: ref('searchbox "Destination"'), text: "Lisbon" });
  ref = await look(await call("browser_click", { target: ref('button "Find stays"') }));
  await call("browser_select_option", { target: ref('combobox "Category"'), values: ["Design"] });
  ref = await look(await call("browser_click", { target: ref('checkbox "Free cancellation"') }));
  ref = await look(await call("browser_click", { target: ref('link "Casa Flora"') }));
  ref('link "Back to 2 stays"');
}

const playwrightFlags = ["--headless", "--isolated", "--no-sandbox", "--executable-path", browser];
const rows = {
  "jev-run": await measure(resolve(options.bin), ["mcp", "--browser", browser], withJevRun),
  Playwright: await measure(
    process.execPath,
    [join(packageFolder("@playwright/mcp"), "cli.js"), ...playwrightFlags],
    withPlaywright,
  ),
};
console.log("| Server | Calls | Sent | Read | Tool definitions and guide | In all |\n| --- | --- | --- | --- | --- | --- |");
for (const [name, { definitions, calls, sent, read }] of Object.entries(rows)) {
  console.log(`| ${[name, calls, sent, read, definitions, sent + read + definitions].join(" | ")} |`);
}
process.exit();
