import { byId } from "../view/dom.js";
import { linkElements } from "../view/page.js";
import { Link } from "./link.js";
import { DISCONNECTED, setText, showStatus } from "./panel.js";
import { showPanels, statusOf } from "./panels.js";

const goalField = /** @type {HTMLTextAreaElement} */ (byId("goal"));
/** @type {Link<State>} */
const session = new Link(show);
/** @type {number | null} The decision of the history that is shown in place of the live page. */
let lookingAt = null;
/** @type {string | null} The goal that the field was last given. */
let givenGoal = null;

function goalIsUnapplied() {
  const typed = goalField.value.trim();
  return typed !== "" && givenGoal !== null && typed !== givenGoal.trim();
}

/** Whether each control can be used now. They stay focusable, so that the keyboard does not lose its place. */
function showControls() {
  const { latest, connected, waiting } = session;
  const idle = connected && !waiting && !latest?.waiting && latest?.running === false && Boolean(latest.page);
  const open = idle && (!latest?.end || goalIsUnapplied());
  const usable = {
    choose: open,
    execute: idle && Boolean(latest?.proposal) && !goalIsUnapplied(),
    run: open || (connected && !waiting && Boolean(latest?.running)),
    restart: connected,
    apply: idle && goalIsUnapplied(),
    save: idle && (goalIsUnapplied() || Boolean(latest?.edited.length)),
  };
  for (const [id, can] of Object.entries(usable)) byId(id).ariaDisabled = `${!can}`;
  const next = latest?.end ? "restart" : latest?.proposal ? "execute" : "choose";
  for (const id of Object.keys(usable)) byId(id).classList.toggle("primary", id === next);
  goalField.readOnly = Boolean(latest?.running);
}

function show() {
  const { latest, connected } = session;
  if (latest?.page && latest.goal !== givenGoal) goalField.value = (givenGoal = latest.goal) ?? "";
  showControls();
  if (!connected) showStatus(DISCONNECTED);
  if (!latest || !connected) return;
  document.title = `${latest.name} · jev-run inspect`;
  setText("name", latest.name);
  setText("file", [latest.file, latest.decider && `decider: ${latest.decider}`].filter(Boolean).join(" · "));
  setText("run", latest.running ? "Pause" : "Run automatically");
  setText("step", latest.steps > 1 ? `Step ${latest.step} of ${latest.steps}` : "");
  byId("editor").hidden = givenGoal === null && latest.edited.length === 0;
  showStatus(...statusOf(latest));
  showPanels(latest, lookingAt, (past) => {
    lookingAt = past;
    show();
    // The history may be long, and the page and its decision far above it.
    for (const id of ["decision", "page"]) byId(id).scrollIntoView({ block: "nearest" });
  });
}

/** @param {string} id */
async function press(id) {
  if (byId(id).ariaDisabled === "true") return;
  lookingAt = null;
  // What the field shows is the goal that the user means, applied or not.
  const goal = goalIsUnapplied() && !session.latest?.running ? goalField.value.trim() : undefined;
  if (id === "restart") {
    await session.restart({ goal });
    if (session.latest?.page && !session.latest.problem) goalField.value = givenGoal ?? "";
    return showControls();
  }
  if (goal) {
    await session.send({ command: "goal", text: goal });
    if (session.latest?.problem) return;
  }
  if (id !== "apply") await session.send({ command: id === "run" && session.latest?.running ? "pause" : id });
}

for (const id of ["choose", "execute", "run", "restart", "apply", "save"]) byId(id).addEventListener("click", () => press(id));
goalField.addEventListener("input", showControls);
linkElements(document.body);
showControls();
session.poll();
