import { recordView, timelineEntry } from "../../view/decision.js";
import { arrowKeys, card, fill, h, markCurrent } from "../../view/dom.js";
import { elementTable, linkElements, pageView, targetIndex } from "../../view/page.js";
import { count, duration } from "../../view/words.js";
import { traceFile } from "./trace.js";

/**
 * Every decision of an attempt, one of them in full.
 * @param {Attempt} attempt
 * @param {TraceLine[]} lines At least one.
 */
export function timelineCard(attempt, lines) {
  const detail = h("div.stack.body");
  const list = h("div.entries", { role: "group", "aria-label": "Decisions" });
  const ofLastPage = attempt.status === "passed" && Boolean(attempt.screenshot || attempt.screenshot_withheld);
  const pictured = ofLastPage || lines.some((line) => line.screenshot);
  /** @type {HTMLElement[]} */
  const entries = lines.map((line, at) =>
    timelineEntry(line, () => {
      markCurrent(entries, entries[at]);
      fill(detail, ...lineDetail(attempt, line, pictured, detail.querySelector("details")?.open ?? true));
      if (!detail.isConnected) return;
      for (const part of [".page", ".box.chosen"]) detail.querySelector(part)?.scrollIntoView({ block: "nearest" });
    }),
  );
  entries.forEach((entry, at) => {
    const step = lines[at]?.step;
    if (attempt.steps.length > 1 && step !== lines[at - 1]?.step) list.append(h("h4.divider", `Step ${step}`));
    list.append(entry);
  });
  arrowKeys(list);
  linkElements(detail);
  entries[mostTelling(attempt, lines)]?.click();
  const { actions, stale_decisions: stale } = attempt.metrics;
  const totals = [count(actions, "action"), stale > 0 && count(stale, "stale decision")].filter(Boolean).join(" · ");
  return card("Timeline", totals, h("div.timeline", list, detail));
}

/**
 * Where to open the timeline: at its start after a pass, else at the last thing that the agent did or tried.
 * @param {Attempt} attempt
 * @param {TraceLine[]} lines
 */
function mostTelling(attempt, lines) {
  const last = lines.findLastIndex((line) => line.operation !== "DONE");
  return attempt.status === "passed" ? 0 : Math.max(last, 0);
}

/**
 * @param {Attempt} attempt
 * @param {TraceLine} line
 * @param {boolean} pictured Whether screenshots were taken of the decisions.
 * @param {boolean} open Whether the element table is unfolded.
 */
function lineDetail(attempt, line, pictured, open) {
  const chosen = targetIndex(line.target);
  const image = line.screenshot && traceFile(attempt, line.screenshot);
  const hint = pictured
    ? "A sketch from the elements' places. The screenshot was withheld, because the page may show a secret."
    : "A sketch from the elements' places. --trace on keeps a screenshot of every page that shows no secret.";
  const summary = h("summary", count(line.elements.length, "numbered element"));
  return [
    recordView(line),
    h("div", pageView(line, attempt.viewport, image, chosen), !image && h("p.muted.small", hint)),
    h("details", { open }, summary, elementTable(line.elements, chosen)),
  ];
}

/**
 * @param {Attempt} attempt
 * @param {TraceLine[]} lines
 */
export function timeCard({ phases, duration_ms: total }, lines) {
  /** @param {keyof StepRecord["timings"]} name */
  const sum = (name) => lines.reduce((ms, line) => ms + line.timings[name], 0);
  /** @type {[name: string, ms: number, meaning: string][]} */
  const parts = [
    ["Model", sum("decide_ms") + sum("text_ms"), "deciding"],
    ["Browser", phases.open_ms + sum("observe_ms") + sum("act_ms"), "opening, reading, acting"],
    ["Page", phases.load_ms + sum("settle_ms"), "loading, reacting"],
    ["Checks", phases.verify_ms, "with their retries"],
  ];
  parts.push(["Other", Math.max(total - parts.reduce((all, [, ms]) => all + ms, 0), 0), "such as screenshots"]);
  const shares = parts.map(([name, ms]) => {
    const share = h(`span.${name.toLowerCase()}-time`);
    share.style.flexGrow = `${ms}`;
    return ms > 0 && share;
  });
  const legend = parts.map(([name, ms, meaning]) =>
    h(`li.${name.toLowerCase()}-time`, `${name} `, h("b", duration(ms)), h("p.muted.small", meaning)),
  );
  return card(
    "Where the time went",
    duration(total),
    h("div.body", h("div.shares", ...shares), h("ul.legend", ...legend)),
  );
}
