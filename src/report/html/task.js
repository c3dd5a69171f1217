import { mark, pageLogCard } from "../../view/checks.js";
import { card, fill, h, prose } from "../../view/dom.js";
import { count, duration } from "../../view/words.js";
import { auditCard } from "./audit.js";
import { causeCard, lastFault, verdictCard } from "./cause.js";
import { goalCard } from "./goals.js";
import { setupCard } from "./setup.js";
import { timeCard, timelineCard } from "./timeline.js";
import { loadTrace } from "./trace.js";

/**
 * @param {Task} task
 * @param {number} number The attempt to show. By default the last that did not pass, which has the most to tell.
 */
export function taskView(task, number) {
  const log = task.attempt_log;
  const attempt = log[number - 1] ?? lastFault(task) ?? log.at(-1);
  const unexplained = task.message !== null && log.every(({ message }) => message !== task.message);
  return h(
    "article.stack",
    h("a.back", { href: "#" }, "← All tasks"),
    taskHeader(task, attempt ?? task),
    unexplained && !task.audit?.some(({ survived }) => survived) && verdictCard(task),
    auditCard(task),
    log.length > 1 && attemptLinks(task, attempt),
    ...(attempt ? attemptCards(attempt, task.file) : []),
  );
}

/**
 * @param {Task} task
 * @param {Verdict} shown
 */
function taskHeader(task, { decider, duration_ms, metrics }) {
  const requests = metrics.model_requests + metrics.text_requests;
  const facts = [
    task.file,
    task.attempt_log.length > 0 && duration(duration_ms),
    decider && `decider: ${decider}`,
    requests > 0 && `${count(requests, "model request")}, ${tokenCost([metrics])}`,
  ];
  return h(
    "header.heading",
    h("h2", h("a", { href: `#${task.id}`, title: "Link to this task" }, task.name)),
    h(
      "p.facts",
      h(`span.tag.${task.status}`, task.status),
      ...facts.map((fact) => fact && h("span", fact)),
      ...task.tags.map((tag) => h("span.tag.skipped", tag)),
    ),
  );
}

/** @param {Metrics[]} metrics */
export function tokenCost(metrics) {
  /** @param {"input_tokens" | "output_tokens"} name */
  const sum = (name) => metrics.reduce((tokens, each) => tokens + each[name], 0);
  return `${count(sum("input_tokens"), "token")} in, ${sum("output_tokens").toLocaleString("en")} out`;
}

/**
 * @param {Task} task
 * @param {Attempt | undefined} shown
 */
function attemptLinks(task, shown) {
  const links = task.attempt_log.map((attempt) =>
    h(
      "a.chip",
      { href: `#${task.id}/${attempt.number}`, "aria-current": attempt === shown && "true" },
      mark(attempt.status),
      `Attempt ${attempt.number}`,
    ),
  );
  return h("div.chips", ...links);
}

/**
 * @param {Attempt} attempt
 * @param {string} file
 */
function attemptCards(attempt, file) {
  const cause = attempt.status !== "passed" && causeCard(attempt, file);
  const done = [setupCard("Before", attempt.before), goalCard(attempt), setupCard("After", attempt.after)];
  if (attempt.steps.length + attempt.checks.length === 0) return [cause, warningsCard(attempt), ...done];
  const traced = h("div.stack", { "aria-busy": "true" });
  loadTrace(attempt)
    .then((lines) => fill(traced, lines.length > 0 && timelineCard(attempt, lines), timeCard(attempt, lines)))
    .catch((error) => fill(traced, card("Timeline", null, h("p.body.muted", `Not available. ${error.message}`))))
    .finally(() => traced.removeAttribute("aria-busy"));
  return [cause, driftCard(attempt), warningsCard(attempt), ...done, traced, pageLogCard(attempt.page)];
}

/** @param {Attempt} attempt */
function driftCard({ steps, warnings, recorded }) {
  const healed = warnings.includes("healed");
  const notes = steps.flatMap((step, at) =>
    step.notes.map((note) => (steps.length > 1 ? `Step ${at + 1}: ` : "") + note),
  );
  if (!healed && notes.length === 0) return null;
  const next = recorded ? "The lock file has been updated: review it and commit it." : "Run with --record to update it.";
  const advice = `The lock file no longer fitted, and a decider finished the task. ${next}`;
  const body = h(
    "div",
    h("h3", healed ? "Healed" : "Lock file"),
    healed && h("p", advice),
    ...notes.map((note) => h("p.note", ...prose(note))),
  );
  return h("section.card.cause.flaky", body);
}

/** @param {Attempt} attempt */
function warningsCard({ warnings }) {
  const vacuous = "Vacuous: a step's checks all held before its goal, so they prove nothing about it.";
  const others = warnings.filter((warning) => warning !== "healed").map((warning) => h("p", warning === "vacuous" ? vacuous : warning));
  return others.length > 0 && h("section.card.cause.flaky", h("div", h("h3", "Warnings"), ...others));
}
