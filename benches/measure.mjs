// @ts-check
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { peakMemory } from "./memory.mjs";

/** @typedef {{ file: string, args: string[], cwd: string, env?: Record<string, string> }} Command */

/** @type {(command: Command, watch?: typeof peakMemory) => Promise<{ seconds: number, watched: number }>} */
async function run({ file, args, cwd, env }, watch) {
  const start = performance.now();
  const child = spawn(file, args, { cwd, env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "pipe"] });
  const exit = once(child, "exit").then(([code, signal]) => ({ status: code ?? signal, end: performance.now() }));
  const [{ status, end }, stdout, stderr, watched] = await Promise.all([
    exit,
    text(child.stdout),
    text(child.stderr),
    watch?.(child) ?? 0,
  ]);
  if (status !== 0) throw new Error(`${[file, ...args].join(" ")} ended with ${status}:\n${stdout}${stderr}`);
  return { seconds: (end - start) / 1000, watched };
}

/**
 * Seconds from spawn to exit. Throws unless the command succeeds.
 * @param {Command} command
 */
export const time = async (command) => (await run(command)).seconds;

/**
 * Peak MiB. Sampling slows the command, so this is a run of its own and is never timed.
 * @param {Command} command
 */
export const weigh = async (command) => (await run(command, peakMemory)).watched;
