import { button, h, prose } from "./dom.js";
import { targetIndex } from "./page.js";
import { duration, percent } from "./words.js";

const MOST_BARS = 6;

/** @param {Decision} decision */
export function actionText({ operation, action }) {
  const detail = action.startsWith(operation) ? action.slice(operation.length) : ` ${action}`;
  return h("span.action", h("b", operation), detail);
}

/**
 * Who decided what and why, with the probabilities as bars.
 * @param {Decision} decision
 */
export function decisionView(decision) {
  const confidence = decision.confidence === null ? "" : `, confidence ${percent(decision.confidence)}`;
  /** @param {string} key */
  const targetName = (key) => {
    const element = decision.elements.find(({ index }) => index === targetIndex(key));
    return element ? `[${key}] ${element.role} "${element.name}"` : key;
  };
  return h(
    "div.decision",
    h("p.chose", actionText(decision), h("span.muted", `by ${decision.decider}${confidence}`)),
    ...decision.notes.map((note) => h("p.note", ...prose(note))),
    h(
      "div.odds",
      bars("Operation", decision.operation_probabilities, decision.operation, (key) => key),
      bars("Target", decision.target_probabilities, decision.target, targetName),
    ),
  );
}

/**
 * @param {string} title
 * @param {Probability[]} probabilities
 * @param {string | null} chosen
 * @param {(key: string) => string} name
 */
function bars(title, probabilities, chosen, name) {
  const sorted = [...probabilities].sort((a, b) => b[1] - a[1]);
  const shown = sorted.filter(([key], place) => place < MOST_BARS || key === chosen);
  const rows = shown.map(([key, probability]) => {
    const index = targetIndex(key);
    const row = h(
      key === chosen ? "li.chosen" : "li",
      { title: name(key), "data-index": index > 0 && `${index}` },
      h("span", name(key)),
      h("b", percent(probability)),
    );
    row.style.setProperty("--share", `${probability * 100}%`);
    return row;
  });
  const more = sorted.length > shown.length && h("p.muted", `and ${sorted.length - shown.length} less likely`);
  return rows.length > 0 && h("div", h("h4", title), h("ol.bars", { "aria-label": title }, ...rows), more);
}

/**
 * What came of a decision, where there is more to say than that it was carried out.
 * @param {Outcome} outcome
 */
function outcomeText(outcome) {
  switch (outcome.kind) {
    case "stale":
      return `Stale, not carried out: ${outcome.reason}`;
    case "executed":
      return outcome.dialogs.map((message) => `Dialog: ${message}`).join("\n");
    default:
      return outcome.message;
  }
}

/**
 * A line of a timeline.
 * @param {StepRecord} record
 * @param {() => void} show
 */
export function timelineEntry(record, show) {
  const outcome = outcomeText(record.outcome);
  const kind = record.operation === "BLOCKED" && record.outcome.kind === "accepted" ? "failed" : record.outcome.kind;
  return button(
    `button.entry.${kind}`,
    show,
    h("span.number", `${record.decision}`),
    h("span.what", actionText(record), outcome && h("span.outcome", outcome)),
    h("span.took", duration(Object.values(record.timings).reduce((sum, ms) => sum + ms, 0))),
  );
}

/**
 * A decision that is past, with what came of it and what it took.
 * @param {StepRecord} record
 */
export function recordView(record) {
  const { outcome, timings } = record;
  const readBack =
    outcome.kind === "executed" && outcome.read_back !== null && `The field then held "${outcome.read_back}"`;
  const times = Object.entries(timings)
    .filter(([, ms]) => ms > 0)
    .map(([name, ms]) => `${name.replace("_ms", "")} ${duration(ms)}`);
  const view = decisionView(record);
  view.firstElementChild?.after(
    ...[outcomeText(outcome), readBack].flatMap((text) => (text ? [h("p.note", ...prose(text))] : [])),
  );
  view.append(h("p.muted.small", times.join(" · ")));
  return view;
}
