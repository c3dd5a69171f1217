import { byId } from "../view/dom.js";
import { linkElements } from "../view/page.js";
import { showPanels, showStatus, statusOf } from "./panels.js";

const POLL_MS = 400;
const goalField = /** @type {HTMLTextAreaElement} */ (byId("goal"));

/** @type {State | undefined} */
let latest;
/** @type {number | null} The decision of the history that is shown in place of the live page. */
let lookingAt = null;
/** How many commands are not answered yet. */
let waiting = 0;
let connected = true;

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function request(path, options) {
  try {
    const response = await fetch(`${path}${location.search}${latest ? `&since=${latest.revision}` : ""}`, options);
    connected = response.ok;
    if (response.status === 200) accept(await response.json());
  } catch {
    connected = false;
  }
}

/** @param {State} state */
function accept(state) {
  // A poll's answer can arrive after that of a later command.
  if (latest && state.revision < latest.revision) return;
  if (state.goal !== latest?.goal) goalField.value = state.goal ?? "";
  latest = state;
}

/** @param {{command: string, text?: string}} command */
async function send(command) {
  waiting += 1;
  lookingAt = null;
  showControls();
  const headers = { "content-type": "application/json" };
  const path = command.command === "restart" ? "restart" : "command";
  await request(path, { method: "POST", headers, body: JSON.stringify(command) });
  waiting -= 1;
  show();
}

function goalIsUnapplied() {
  const typed = goalField.value.trim();
  return typed !== "" && typed !== latest?.goal?.trim();
}

/** Whether each control can be used now. They stay focusable, so that the keyboard does not lose its place. */
function showControls() {
  const idle = connected && !waiting && latest?.running === false;
  const open = idle && (!latest?.end || goalIsUnapplied()) && Boolean(latest?.page);
  const usable = {
    choose: open,
    execute: idle && Boolean(latest?.proposal) && !goalIsUnapplied(),
    run: open || (connected && !waiting && Boolean(latest?.running)),
    restart: connected,
    apply: idle && goalIsUnapplied(),
  };
  for (const [id, can] of Object.entries(usable)) byId(id).ariaDisabled = `${!can}`;
  const next = latest?.end ? "restart" : latest?.proposal ? "execute" : "choose";
  for (const id of Object.keys(usable)) byId(id).classList.toggle("primary", id === next);
  goalField.readOnly = Boolean(latest?.running);
}

/**
 * @param {string} id
 * @param {string} text
 */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function show() {
  showControls();
  if (!connected)
    showStatus("error", "Disconnected", "jev-run inspect has ended. Start it again and open its new address.");
  if (!latest || !connected) return;
  document.title = `${latest.name} · jev-run inspect`;
  setText("name", latest.name);
  setText("file", `${latest.file} · decider: ${latest.decider}`);
  setText("run", latest.running ? "Pause" : "Run automatically");
  setText("step", latest.steps > 1 ? `Step ${latest.step} of ${latest.steps}` : "");
  setText("edited", latest.edited ? "Edited here only: copy it to the task file to keep it." : "");
  byId("editor").hidden = latest.goal === null;
  showStatus(...statusOf(latest));
  showPanels(latest, lookingAt, (past) => {
    lookingAt = past;
    show();
  });
}

/** @param {string} id */
async function press(id) {
  if (byId(id).ariaDisabled === "true") return;
  // What the field shows is the goal that the user means, applied or not.
  if (goalIsUnapplied() && latest?.page && !latest.running && !waiting) {
    const before = latest.goal;
    await send({ command: "goal", text: goalField.value.trim() });
    if (latest.goal === before && id !== "restart") return;
  }
  if (id !== "apply") await send({ command: id === "run" && latest?.running ? "pause" : id });
}

async function poll() {
  if (!document.hidden || !latest) await request("state");
  show();
  setTimeout(poll, POLL_MS);
}

for (const id of ["choose", "execute", "run", "restart", "apply"]) byId(id).addEventListener("click", () => press(id));
goalField.addEventListener("input", showControls);
linkElements(document.body);
showControls();
poll();
