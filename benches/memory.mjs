// @ts-check
import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

const INTERVAL_MS = 20;

export const MEMORY_KIND = process.platform === "linux" ? "PSS" : "RSS";

/** @param {number} root */
async function processTree(root) {
  const { stdout } = await promisify(execFile)("ps", ["-A", "-o", "pid=,ppid=,rss="]);
  const all = stdout
    .trim()
    .split("\n")
    .map((line) => {
      const [pid, parent, rss] = line.trim().split(/\s+/).map(Number);
      return { pid, parent, rss };
    });
  const tree = all.filter(({ pid }) => pid === root);
  for (const { pid } of tree) tree.push(...all.filter(({ parent }) => parent === pid));
  return tree;
}

// Chromium's processes share most of their pages, which a sum of RSS counts once for each.
/** @param {{ pid: number, rss: number }} process */
async function kibibytes({ pid, rss }) {
  if (MEMORY_KIND === "RSS") return rss;
  const rollup = await readFile(`/proc/${pid}/smaps_rollup`, "utf8").catch(() => "");
  return Number(rollup.match(/^Pss:\s+(\d+)/m)?.[1] ?? 0);
}

/**
 * The most that a child process and its descendants held at once, in MiB.
 * @param {import("node:child_process").ChildProcess} child
 */
export async function peakMemory(child) {
  let peak = 0;
  while (child.pid && child.exitCode === null && child.signalCode === null) {
    const sizes = await Promise.all((await processTree(child.pid)).map(kibibytes));
    peak = Math.max(
      peak,
      sizes.reduce((sum, size) => sum + size, 0),
    );
    await sleep(INTERVAL_MS);
  }
  return peak / 1024;
}
