import { comparison, pageProblems } from "../../view/checks.js";
import { h, prose } from "../../view/dom.js";
import { exhibitList } from "../../view/exhibits.js";
import { pageView } from "../../view/page.js";
import { count, STOPS } from "../../view/words.js";
import { traceFile } from "./trace.js";

const MOST_CHECKS = 3;
const MOST_CLUES = 2;

/** @param {Attempt} attempt */
export function allChecks(attempt) {
  return [...attempt.steps.flatMap((step) => step.checks), ...attempt.checks];
}

/** @param {Task} task */
export function lastFault(task) {
  return task.attempt_log.findLast(({ status }) => status === "failed" || status === "error");
}

/**
 * The failed checks, if the verdict names them as its cause. After any other fault they are only its consequence.
 * @param {Attempt} attempt
 */
function blamedChecks(attempt) {
  const failed = allChecks(attempt).filter((check) => !check.ok);
  return failed[0] && attempt.message?.includes(failed[0].check) ? failed : [];
}

/**
 * Why a task is not a plain pass, in a line for the list.
 * @param {Task} task
 */
export function causeLine(task) {
  const attempt = lastFault(task);
  const [check] = attempt ? blamedChecks(attempt) : [];
  return check ? `${check.check} — ${check.observed}` : (task.message ?? attempt?.message ?? "");
}

/** @param {Verdict} verdict */
function headline({ status, stop }) {
  if (status === "skipped") return "Skipped";
  if (status === "error") return STOPS.error;
  return stop && stop !== "done" ? STOPS[stop] : "The task failed";
}

/**
 * The cause of a verdict that no attempt explains, such as a skip.
 * @param {Verdict} verdict
 */
export function verdictCard(verdict) {
  const explanation = h("div", h("h3", headline(verdict)), h("p", ...prose(verdict.message)));
  return h(`section.card.cause.${verdict.status}`, explanation);
}

/**
 * All that is needed to tell why an attempt did not pass, on one card.
 * @param {Attempt} attempt
 * @param {string} file
 */
export function causeCard(attempt, file) {
  const blamed = blamedChecks(attempt);
  const step = attempt.steps.findIndex(({ checks }) => checks.some((check) => check === blamed[0])) + 1;
  const where = step > 0 ? ` in step ${step}` : "";
  const explanation = h(
    "div",
    h("h3", blamed.length ? `${count(blamed.length, "check")} failed${where}` : headline(attempt)),
    blamed.length === 0 && h("p", ...prose(attempt.message)),
    ...blamed
      .slice(0, MOST_CHECKS)
      .flatMap((check) => [comparison(check), exhibitList(check.exhibits, (name) => traceFile(attempt, name))]),
    blamed.length > MOST_CHECKS && h("p.muted", `and ${blamed.length - MOST_CHECKS} more below`),
    clues(attempt, file),
  );
  return h(`section.card.cause.${attempt.status}`, explanation, lastPage(attempt));
}

/**
 * @param {Attempt} attempt
 * @param {string} file
 */
function clues(attempt, file) {
  const stopped = attempt.steps.find(({ stop }) => stop && stop !== "done");
  // Where the message has the line of a sentence or a clause, that is the more exact one.
  const line = /` \(line (\d+)\)/.exec(attempt.message ?? "")?.[1] ?? stopped?.line;
  const action = attempt.steps.findLast((step) => step.last_action)?.last_action;
  const rows = [
    ["Stopped at", stopped && line ? `${file}:${line}` : null],
    ["Last action", action],
    ["Last page", attempt.screenshot ? null : attempt.url],
    ["Screenshot", attempt.screenshot_withheld && "Withheld, because the page may show a secret."],
    ...pageProblems(attempt.page).slice(0, MOST_CLUES),
  ].flatMap(([name, text]) => (text ? [h("dt", name), h("dd", text)] : []));
  return rows.length > 0 && h("dl.pairs.clues", ...rows);
}

/** @param {Attempt} attempt */
function lastPage(attempt) {
  if (!attempt.screenshot) return null;
  const image = traceFile(attempt, attempt.screenshot);
  return pageView({ url: attempt.url ?? "", title: "Last page", elements: [] }, attempt.viewport, image);
}
