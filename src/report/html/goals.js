import { checkList, tally } from "../../view/checks.js";
import { card, h } from "../../view/dom.js";
import { exhibitList } from "../../view/exhibits.js";
import { duration, STOPS } from "../../view/words.js";
import { allChecks } from "./cause.js";
import { traceFile } from "./trace.js";

/** @param {unknown[]} facts */
const joined = (...facts) => facts.filter(Boolean).join(" · ");

/**
 * Every step in the order of the file, those that never ran too, with the checks.
 * @param {Attempt} attempt
 */
export function goalCard(attempt) {
  const { steps, steps_not_run: notRun = [] } = attempt;
  const address = (/** @type {string} */ name) => traceFile(attempt, name);
  const several = steps.length + notRun.length > 1;
  /** @type {(title: string, step: StepResult) => import("../../view/dom.js").Child[]} */
  const ran = (title, step) => [
    h(
      "div.body.goal",
      (several || step.name) && h("h4", joined(title, step.name, duration(step.duration_ms))),
      (step.goal || !step.exhibits) && h("p", step.goal ?? "No goal: the page is only checked."),
      h("p.muted.small", joined(step.line && `Line ${step.line}`, step.url && `Opened ${step.url}`, step.stop && STOPS[step.stop])),
      exhibitList(step.exhibits, address),
    ),
    step.checks.length > 0 && checkList(step.checks, address),
  ];
  const left = notRun.map(({ name, goal, line }, at) =>
    h(
      "div.body.goal.not-run",
      h("h4", joined(`Step ${steps.length + at + 1}`, name, "not run")),
      goal && h("p", goal),
      line ? h("p.small", `Line ${line}`) : null,
    ),
  );
  const own = attempt.checks.length > 0 ? [several && h("h4.body.goal", "At the end"), checkList(attempt.checks, address)] : [];
  const parts = [
    ...steps.flatMap((step, at) => ran(`Step ${at + 1}`, step)),
    ...left,
    ...own,
  ];
  const checks = allChecks(attempt);
  const title = steps.length + notRun.length > 0 ? "Goal and checks" : "Checks";
  return parts.length > 0 && card(title, checks.length > 0 && tally(checks), ...parts);
}
