import { checkList, pageLogCard, pageProblems, tally } from "../view/checks.js";
import { decisionView, recordView, timelineEntry } from "../view/decision.js";
import { arrowKeys, button, byId, card, h, markCurrent } from "../view/dom.js";
import { exhibitList } from "../view/exhibits.js";
import { elementTable, pageView, targetIndex } from "../view/page.js";
import { count, STOPS } from "../view/words.js";
import { screenshotAddress } from "./link.js";
import { panel } from "./panel.js";

/**
 * @param {State} state
 * @returns {import("./panel.js").Banner}
 */
function progressOf({ end, problem, input_error, edited, waiting, running, proposal, page }) {
  if (input_error) return ["error", "The files cannot be read", input_error, true];
  if (waiting === "decision") return ["busy", running ? "Running" : "Choosing", "Waiting for a decision. Restart ends the wait."];
  if (waiting === "action") return ["busy", running ? "Running" : "Executing", "Waiting for the page. Restart ends the wait."];
  if (end?.status === "passed" && edited.length) return ["flaky", "Passed as edited", "Every check held, but not with the file's goals."];
  if (end?.status === "passed") return ["passed", "Passed", "Every check held."];
  if (end) return [end.status, end.stop && end.stop !== "done" ? STOPS[end.stop] : "Not passed", end.message];
  if (problem) return ["error", "Problem", problem];
  if (!page) return ["busy", "Starting", "The page is opening."];
  if (running) return ["busy", "Running", "The agent goes on until it stops or you pause it."];
  if (proposal) return ["pending", "Paused before acting", "Execute carries out the decision."];
  return ["pending", "Ready", "Choose next asks for a decision, and does not act on it."];
}

/**
 * Where the task stands, and then whatever else the user must know.
 * @param {State} state
 */
export function statusOf(state) {
  const { problem, flaw, edited, saved, steps, file } = state;
  const banners = [progressOf(state)];
  const isNews = (/** @type {string} */ text) => !banners[0]?.[2]?.includes(text);
  if (problem && isNews(problem) && state.end?.stop !== "timeout") banners.push(["error", "Problem", problem]);
  if (flaw && isNews(flaw)) banners.push(["failed", "A run would fail on the start page", flaw]);
  const goals = steps > 1 ? `The goal of step ${edited.join(" and of step ")}` : "The goal";
  if (edited.length) banners.push(["flaky", "The file differs", `${goals} is edited here only. Save to file keeps it.`]);
  if (saved) banners.push(["passed", "Saved", `${file} has the edited goal. \`jev-run audit\` tells whether its checks would notice a fault.`]);
  return banners;
}

/**
 * Draws the live page, or the decision of the history that is being looked back at.
 * @param {State} state
 * @param {number | null} past Its place in the history.
 * @param {(past: number | null) => void} lookAt
 */
export function showPanels(state, past, lookAt) {
  const record = past === null ? undefined : state.history[past];
  const page = record ?? state.page;
  const chosen = targetIndex((record ?? state.proposal)?.target ?? null);
  const image = screenshotAddress(page?.screenshot);
  const elements = page?.elements ?? [];
  panel("page", [page, chosen], () => page && pageView(page, state.viewport, image, chosen));
  panel("elements", [elements, chosen], () => card("Elements", `${elements.length}`, elementTable(elements, chosen)));
  panel("decision", [record, state.proposal], () => {
    if (!record) return state.proposal && card("Next decision", null, h("div.body", decisionView(state.proposal)));
    const back = button("button.link", () => lookAt(null), "Back to the live page");
    return card(`Decision ${record.decision}`, back, h("div.body", recordView(record)));
  });
  panel(
    "checks",
    state.checks,
    () => state.checks.length > 0 && card("Checks now", tally(state.checks), checkList(state.checks)),
  );
  panel(
    "exhibits",
    state.exhibits,
    () => state.exhibits.length > 0 && card("Replies and values", null, h("div.body", exhibitList(state.exhibits))),
  );
  panel("history", state.history, () => historyCard(state, lookAt));
  panel("log", state.log, () => pageProblems(state.log).length > 0 && pageLogCard(state.log));
  const entries = [...byId("history").querySelectorAll("button")];
  markCurrent(entries, entries[past ?? -1]);
}

/**
 * @param {State} state
 * @param {(past: number) => void} lookAt
 */
function historyCard({ history, steps }, lookAt) {
  const entries = history.flatMap((record, at) => [
    steps > 1 && record.step !== history[at - 1]?.step && h("h4.divider", `Step ${record.step}`),
    timelineEntry(record, () => lookAt(at)),
  ]);
  const list = h("div", { role: "group", "aria-label": "Decisions" }, ...entries);
  arrowKeys(list);
  const actions = history.filter(({ outcome }) => outcome.kind === "executed").length;
  return card("History", count(actions, "action"), history.length ? list : h("p.body.muted", "Nothing yet."));
}
