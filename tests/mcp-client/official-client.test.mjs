// `jev-run mcp` as the protocol's own TypeScript client sees it, which validates every message.

import assert from "node:assert/strict";
import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const BINARY = process.env.JEV_RUN ?? join(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"), "debug/jev-run");

test("the official client uses every tool to write a task that passes, and fails on the broken site", async (t) => {
  const cwd = await mkdtemp(join(tmpdir(), "jev-mcp-"));
  const client = new Client({ name: "test", version: "1" });
  t.after(() => client.close().then(() => rm(cwd, { recursive: true })));
  await cp(join(ROOT, "tasks/fixtures/hotel"), join(cwd, "site"), { recursive: true });
  await writeFile(join(cwd, "start.yaml"), "serve: site\nurl: /\nverify: [title: Hearth & Key]\n");
  const args = ["mcp", "--decider", "local"];
  await client.connect(new StdioClientTransport({ command: BINARY, args, cwd, env: process.env }));
  const unused = new Set((await client.listTools()).tools.map(({ name }) => name));
  const call = async (name, input = {}, fails = false) => {
    const { content, isError } = await client.callTool({ name, arguments: input }, undefined, { timeout: 180_000 });
    assert.equal(isError, fails, content[0].text);
    unused.delete(name);
    return content[0].text ?? content[0];
  };

  assert.match(client.getInstructions(), /Sentences/);
  await call("open", { task: "start.yaml" });
  assert.match(await call("look", { containing: "category" }), /field "Category" = "All categories"/);
  await call("do", { sentences: ['Type "Lisbon" into field "Destination"', 'Click button "Find stays"'] });
  await call("goal", { goal: "Choose the Design category, tick Free cancellation and open Casa Flora" });
  assert.equal((await call("screenshot")).mimeType, "image/jpeg");
  assert.match(await call("suggest_checks"), /^text: Back to 2 stays$/m);
  await call("do", { sentences: ["Reload"] });
  assert.doesNotMatch(await call("undo"), /Reload/);
  await call("check", { checks: [{ text: "Back to 2 stays" }] });
  await call("save", { path: "hotel.yaml" });
  assert.equal(await call("run", { paths: ["hotel.yaml"] }), "passed: hotel.yaml");

  const saved = await readFile(join(cwd, "hotel.yaml"), "utf8");
  await writeFile(join(cwd, "hotel.yaml"), saved.replace("url: /\n", "url: /?break=filter\nverify_timeout: 200ms\n"));
  assert.match(await call("run", { paths: ["hotel.yaml"] }, true), /Back to 2 stays/);
  await assert.rejects(client.callTool({ name: "evaluate" }), /no tool/);
  assert.deepEqual([...unused], []);
});
