// @ts-check
// The least that speaks the DevTools protocol to a Chromium of its own.
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/**
 * @typedef {object} Browser
 * @property {(method: string, params?: object, sessionId?: string) => Promise<any>} send
 * @property {(method: string, sessionId: string) => Promise<unknown>} next The session's next event of that name.
 */

/** Those of jev-run's flags that bear on speed, so that the floor's browser is no slower than ours. */
const FLAGS = [
  "--headless",
  "--no-sandbox",
  "--no-first-run",
  "--no-startup-window",
  "--allow-pre-commit-input",
  "--disable-back-forward-cache",
  "--disable-background-networking",
  "--disable-background-timer-throttling",
  "--disable-breakpad",
  "--disable-component-update",
  "--disable-dev-shm-usage",
  "--disable-extensions",
  "--disable-field-trial-config",
  "--disable-gpu",
  "--disable-renderer-backgrounding",
  "--disable-features=PaintHolding,DeferRendererTasksAfterInput,BackgroundResourceFetch,ConcurrentSparkplug,RenderDocument,ScriptStreaming",
  "--enable-features=NetworkServiceInProcess2",
  "--force-color-profile=srgb",
  "--hide-scrollbars",
  "--js-flags=--invocation-count-for-maglev=4000,--invocation-count-for-turbofan=24000,--no-enable-lazy-source-positions",
  "--mute-audio",
];

/** @type {(input: NodeJS.WritableStream, output: NodeJS.ReadableStream) => Browser} */
function connect(input, output) {
  const messages = new EventEmitter();
  let unfinished = "";
  output.setEncoding("utf8").on("data", (chunk) => {
    const texts = (unfinished + chunk).split("\0");
    unfinished = texts.pop() ?? "";
    for (const message of texts.map((text) => JSON.parse(text))) {
      messages.emit(String(message.id ?? `${message.sessionId} ${message.method}`), message);
    }
  });
  // The browser's exit is what gets reported.
  for (const stream of [input, output]) stream.on("error", () => {});
  let lastId = 0;
  return {
    async send(method, params, sessionId) {
      const id = ++lastId;
      input.write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
      const [{ result, error }] = await once(messages, String(id));
      if (error) throw new Error(`${method}: ${error.message}`);
      return result;
    },
    next: (method, sessionId) => once(messages, `${sessionId} ${method}`),
  };
}

/** @type {(executable: string, work: (browser: Browser) => Promise<unknown>) => Promise<void>} */
export async function withBrowser(executable, work) {
  const profile = mkdtempSync(join(tmpdir(), "jev-floor-"));
  const child = spawn(executable, [...FLAGS, `--user-data-dir=${profile}`, "--remote-debugging-pipe"], {
    stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
    env: { ...process.env, TMPDIR: profile },
    detached: true,
  });
  const exit = once(child, "exit");
  const [input, output] = /** @type {import("node:stream").Duplex[]} */ (child.stdio.slice(3));
  try {
    const lost = exit.then(() => Promise.reject(new Error("The browser ended before the work did.")));
    await Promise.race([work(connect(input, output)), lost]);
  } finally {
    if (child.pid && child.exitCode === null && child.signalCode === null) {
      process.kill(-child.pid, "SIGKILL");
      await exit;
    }
    rmSync(profile, { recursive: true, maxRetries: 10 });
  }
}
