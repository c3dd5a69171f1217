import { pageLogCard, pageProblems } from "../../view/checks.js";
import { button, byId, h } from "../../view/dom.js";
import { count } from "../../view/words.js";
import { Link } from "../link.js";
import { bannerView, DISCONNECTED, panel, setText, showStatus } from "../panel.js";
import { Picture } from "./picture.js";
import { showSteps, showSuggestions } from "./steps.js";

/** @type {Mode[]} */
const MODES = ["act", "hover", "check"];

/** @type {Record<NonNullable<RecorderState["busy"]>, [string, string]>} */
const WORK = {
  opening: ["Starting", "The page is opening."],
  replaying: ["Replaying", "The steps are being done on a fresh page."],
  acting: ["Doing", "Waiting for the page. Replay ends the wait."],
  checking: ["Checking", "A check that does not hold is tried again for a while."],
  proving: ["Saving", "The file is being run in a fresh browser."],
  auditing: ["Auditing", "The task is being run again under each sabotage."],
};

/** @type {Link<RecorderState>} */
const session = new Link(show);
const picture = new Picture((gesture) => session.send({ command: "gesture", gesture }));
const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));
let fileIsShown = false;

/** @param {{command: string} & Record<string, unknown>} command */
function send(command) {
  picture.flush();
  return session.send(command);
}

/**
 * One banner, so that the picture below it stays where it is.
 * @param {RecorderState} state
 * @returns {import("../panel.js").Banner}
 */
function statusOf({ busy, problem, remark, mode, stale, window, entries, done }) {
  if (busy) return ["busy", ...WORK[busy]];
  if (problem) return ["error", "Problem", problem];
  if (mode === "check") return ["pending", "Checking", "Click a text, a field or a control to check that it is as it is now."];
  if (mode === "hover") return ["pending", "Hovering", "Click what the pointer is to rest on."];
  if (remark) return ["flaky", "Added", remark];
  if (stale) return ["flaky", "Edited", "The page is as it was before your edit. Replay brings it up to date."];
  if (done < entries.length) return ["flaky", "Recording", `What you do now goes before step ${done + 1}.`];
  return ["pending", "Recording", `Click and type in the picture${window ? ", or in the browser's window" : ""}.`];
}

/** @param {RecorderState} state */
function proofView({ proof, secrets }) {
  const needs = `A run needs ${secrets.map((name) => `\`${name}\``).join(" and ")} in the environment or its env file.`;
  const verdicts = proof?.audited ? ["The audit found a fault", "No sabotage survived"] : ["Saved, but did not pass", "Saved, and passed"];
  const verdict = verdicts[Number(proof?.passed)] ?? "";
  const offer = "Would it notice a broken application? An audit runs it again with parts sabotaged, and so repeats what it writes.";
  const banners = [
    proof && bannerView([proof.passed ? "passed" : "failed", verdict, [`\`${proof.path}\` was run in a fresh browser.`, ...proof.details].join("\n")]),
    proof?.passed && !proof.audited && h("div.adder.offer", h("span.muted.small", offer), button("button.control", () => send({ command: "audit" }), "Audit")),
    secrets.length > 0 && bannerView(["flaky", "No password is saved", needs]),
  ];
  return banners.some(Boolean) && h("div.banners.body", ...banners);
}

function show() {
  const { latest: state, connected, waiting } = session;
  if (!connected) showStatus(DISCONNECTED);
  if (!state || !connected) return;
  if (!fileIsShown && state.file) input("path").value = state.file;
  fileIsShown = true;
  showStatus(statusOf(state));
  byId("stage").hidden = !state.page;
  byId("withheld").hidden = Boolean(state.page?.screenshot);
  setText("title", state.page?.title ?? "");
  setText("address", state.page?.url ?? "");
  picture.show(state, waiting === 0);
  for (const mode of MODES) byId(mode).ariaPressed = `${mode === state.mode}`;
  const checks = state.entries.filter(({ check }) => check).length;
  setText("count", `${count(state.entries.length - checks, "sentence")}, ${count(checks, "check")}`);
  showSteps(state, (at, was, change) => send({ command: "change", at, was, change }));
  showSuggestions(state, (text) => send({ command: "check", text }));
  panel("proof", [state.proof, state.secrets], () => proofView(state));
  setText("yaml", state.yaml);
  panel("log", state.log, () => pageProblems(state.log).length > 0 && pageLogCard(state.log));
}

/**
 * @param {string} id
 * @param {() => {command: string} & Record<string, unknown> | false} command
 * @param {HTMLInputElement} [field] Is emptied once the command is carried out.
 */
function onSubmit(id, command, field) {
  byId(id).addEventListener("submit", async (event) => {
    event.preventDefault();
    const [asked, typed] = [command(), field?.value];
    if (!asked) return;
    await send(asked);
    if (session.latest?.problem) byId("status").scrollIntoView({ block: "nearest" });
    else if (field && field.value === typed) field.value = "";
  });
}

/** @param {WheelEvent} event */
function turnWheel(event) {
  const [box, [width = 0] = []] = [byId("screen").getBoundingClientRect(), session.latest?.viewport];
  if (event.ctrlKey || Math.abs(event.deltaY) < 4 || byId("zoom").ariaPressed === "true") return;
  event.preventDefault();
  const at = [event.x - box.x, event.y - box.y].map((offset) => (offset * width) / box.width);
  if (!session.waiting) send({ command: "scroll", down: event.deltaY > 0, at });
}

/** @type {Record<string, () => unknown>} */
const BUTTONS = {
  ...Object.fromEntries(MODES.map((mode) => [mode, () => send({ command: "mode", mode })])),
  back: () => send({ command: "gesture", gesture: { kind: "back" } }),
  reload: () => send({ command: "gesture", gesture: { kind: "reload" } }),
  up: () => send({ command: "scroll", down: false }),
  down: () => send({ command: "scroll", down: true }),
  zoom: () => (byId("zoom").ariaPressed = `${byId("window").classList.toggle("full")}`),
  replay: () => session.restart({}),
};

for (const [id, press] of Object.entries(BUTTONS)) byId(id).addEventListener("click", press);
byId("screen").addEventListener("wheel", turnWheel, { passive: false });
onSubmit("say-form", () => input("say").value.trim() !== "" && { command: "say", text: input("say").value }, input("say"));
onSubmit("check-form", () => input("own-check").value.trim() !== "" && { command: "check", text: input("own-check").value }, input("own-check"));
onSubmit("save-form", () => ({ command: "save", path: input("path").value.trim(), name: input("name").value }));
session.poll();
