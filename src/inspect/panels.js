import { checkList, mark, pageLogCard, pageProblems, tally } from "../view/checks.js";
import { decisionView, recordView, timelineEntry } from "../view/decision.js";
import { arrowKeys, button, byId, card, fill, h, markCurrent, prose } from "../view/dom.js";
import { exhibitList } from "../view/exhibits.js";
import { elementTable, pageView, targetIndex } from "../view/page.js";
import { count, STOPS } from "../view/words.js";

/** @type {Map<string, string>} What each panel was last drawn from. */
const drawn = new Map();

/**
 * Draws a panel again only if what it shows has changed, so that its focus, selection and scrolling last.
 * @param {string} id
 * @param {unknown} shown
 * @param {() => import("../view/dom.js").Child} draw
 */
function panel(id, shown, draw) {
  const key = JSON.stringify(shown);
  if (drawn.get(id) === key) return;
  drawn.set(id, key);
  const element = byId(id);
  const scrolled = element.querySelector(".elements")?.scrollTop ?? 0;
  fill(element, draw()).querySelector(".elements")?.scrollTo(0, scrolled);
}

/**
 * @param {Status | "pending"} tone
 * @param {string} title
 * @param {string | null} detail
 */
export function showStatus(tone, title, detail) {
  panel("status", [tone, title, detail], () =>
    h(`div.card.banner.${tone}`, tone !== "pending" && mark(tone), h("b", title), h("span", ...prose(detail))),
  );
}

/**
 * @param {State} state
 * @returns {Parameters<typeof showStatus>}
 */
export function statusOf({ end, problem, running, proposal, page }) {
  if (problem && !end?.message?.includes(problem) && end?.stop !== "timeout") return ["error", "Problem", problem];
  if (end?.status === "passed") return ["passed", "Passed", "Every check held."];
  if (end) return [end.status, end.stop && end.stop !== "done" ? STOPS[end.stop] : "Not passed", end.message];
  if (!page) return ["pending", "Starting", "The page is opening."];
  if (running) return ["pending", "Running", "The agent goes on until it stops or you pause it."];
  if (proposal) return ["pending", "Paused before acting", "Execute carries out the decision."];
  return ["pending", "Ready", "Choose next asks for a decision and does nothing to the page."];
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
  const image = page?.screenshot ? `screenshot/${page.screenshot}${location.search}` : null;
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
