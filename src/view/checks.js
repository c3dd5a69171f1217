import { card, h } from "./dom.js";
import { exhibitList } from "./exhibits.js";

/** @param {Status | "pending"} status */
export function mark(status) {
  return h(`span.mark.${status}`, { role: "img", "aria-label": status });
}

/** @param {CheckResult} check */
function checkPlace({ line, written_at }) {
  return written_at ? h("span.line.far", `${written_at}, used at line ${line}`) : h("span.line", `line ${line}`);
}

/**
 * What a check expects and, unless it holds, what the page showed.
 * @param {CheckResult} check
 */
export function comparison(check) {
  return h(
    "dl.pairs",
    h("dt", "Expected"),
    h("dd", h("code", check.check), checkPlace(check)),
    h("dt", "Observed"),
    h("dd.observed", check.observed ?? ""),
  );
}

/**
 * @param {CheckResult[]} checks
 * @param {import("./exhibits.js").Locate} [locate]
 */
export function checkList(checks, locate) {
  const rows = checks.map((check) =>
    h(
      "li",
      mark(check.ok ? "passed" : "failed"),
      h("div", h("code", check.check), !check.ok && h("p.observed", check.observed), exhibitList(check.exhibits, locate)),
      checkPlace(check),
    ),
  );
  return h("ul.checks", ...rows);
}

/** @param {CheckResult[]} checks */
export function tally(checks) {
  const holding = checks.filter((check) => check.ok).length;
  return `${holding} of ${checks.length} ${checks.length === 1 ? "check holds" : "checks hold"}`;
}

/**
 * @param {PageLog} log
 * @returns {[kind: string, text: string][]}
 */
export function pageProblems(log) {
  /** @type {(kind: string, texts: string[]) => [string, string][]} */
  const all = (kind, texts) => texts.map((text) => [kind, text]);
  const requests = log.failed_requests.map(
    ({ method, url, status, failure }) => `${method} ${url} → ${status ?? failure ?? "no answer"}`,
  );
  return [...all("Exception", log.exceptions), ...all("Request", requests), ...all("Console", log.console_errors)];
}

/** @param {PageLog} log */
export function pageLogCard(log) {
  const rows = pageProblems(log).flatMap(([kind, text]) => [h("dt", kind), h("dd", h("code", text))]);
  return card(
    "Console errors and failed requests",
    log.omitted > 0 && `${log.omitted} more not kept`,
    rows.length ? h("dl.pairs.body", ...rows) : h("p.body.muted", "None."),
  );
}
