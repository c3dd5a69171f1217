// @ts-check
// The TodoMVC flow with nothing but Chromium's own work: known selectors, no guard, no settling and no report.
import { withBrowser } from "./devtools.mjs";

const { JEV_BROWSER = "", BASE_URL, COPIES = "1", WORKERS = "1" } = process.env;

const VIEWPORT = { width: 1120, height: 780, deviceScaleFactor: 1, mobile: false };
const ENTER = { key: "Enter", code: "Enter", windowsVirtualKeyCode: 13 };

/** The page fetches it, and it moves the list aside. */
const SIDEBAR = `new Promise(function wait(resolve) {
  if (document.querySelector("aside.learn")) resolve();
  else setTimeout(wait, 1, resolve);
})`;

const CHECKS = `new Promise((resolve) => {
  const deadline = performance.now() + 5000;
  (function check() {
    const text = document.body.innerText;
    if (text.includes("2 items left") && !text.includes("Walk dog")) resolve(true);
    else if (performance.now() > deadline) resolve(false);
    else setTimeout(check, 4);
  })();
})`;

/** @param {import("./devtools.mjs").Browser} browser */
async function flow(browser) {
  const { browserContextId } = await browser.send("Target.createBrowserContext");
  const { targetId } = await browser.send("Target.createTarget", { url: "about:blank", browserContextId });
  const { sessionId } = await browser.send("Target.attachToTarget", { targetId, flatten: true });

  /** @type {(method: string, params?: object) => Promise<any>} */
  const send = (method, params) => browser.send(method, params, sessionId);

  /** @param {string} expression */
  async function evaluate(expression) {
    const reply = await send("Runtime.evaluate", { expression, returnByValue: true, awaitPromise: true });
    if (reply.exceptionDetails) throw new Error(`${expression}\n${reply.result.description}`);
    return reply.result.value;
  }

  /** @param {string} selector */
  async function click(selector) {
    const box = await evaluate(`document.querySelector(${JSON.stringify(selector)}).getBoundingClientRect().toJSON()`);
    const press = { x: box.x + box.width / 2, y: box.y + box.height / 2, button: "left", clickCount: 1 };
    await Promise.all(
      ["mousePressed", "mouseReleased"].map((type) => send("Input.dispatchMouseEvent", { type, ...press })),
    );
  }

  await Promise.all([send("Page.enable"), send("Emulation.setDeviceMetricsOverride", VIEWPORT)]);
  await Promise.all([
    browser.next("Page.loadEventFired", sessionId),
    send("Page.navigate", { url: `${BASE_URL}/examples/vanillajs/` }),
  ]);
  await evaluate(`document.querySelector("#new-todo").focus()`);
  for (const text of ["Buy milk", "Walk dog", "Pay rent"]) {
    await send("Input.insertText", { text });
    await Promise.all([
      send("Input.dispatchKeyEvent", { type: "keyDown", text: "\r", ...ENTER }),
      send("Input.dispatchKeyEvent", { type: "keyUp", ...ENTER }),
    ]);
  }
  await evaluate(SIDEBAR);
  await click("#todo-list li:nth-child(2) .toggle");
  await click('a[href="#/active"]');
  if (!(await evaluate(CHECKS))) throw new Error(`The checks failed on:\n${await evaluate("document.body.innerText")}`);
  await browser.send("Target.disposeBrowserContext", { browserContextId });
}

await withBrowser(JEV_BROWSER, (browser) => {
  let left = Number(COPIES);
  const worker = async () => {
    while (left-- > 0) await flow(browser);
  };
  return Promise.all(Array.from({ length: Number(WORKERS) }, worker));
});
