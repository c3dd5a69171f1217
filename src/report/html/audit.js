import { mark } from "../../view/checks.js";
import { card, h, prose } from "../../view/dom.js";
import { count, duration } from "../../view/words.js";

/** @type {Record<Sabotage["outcome"], Status>} */
const SABOTAGE_TONES = { caught: "passed", survived: "failed", inconclusive: "flaky" };

/**
 * What `jev-run audit` did to a task, and what came of it.
 * @param {Task} task
 */
export function auditCard({ audit }) {
  if (!audit?.length) return null;
  const rows = audit.map(({ sabotage, outcome, message, advice, suggestion, duration_ms }) =>
    h(
      "li",
      mark(SABOTAGE_TONES[outcome]),
      h(
        "div",
        h("p", h("code", sabotage), " ", h(`span.tag.${SABOTAGE_TONES[outcome]}`, outcome)),
        h(outcome === "survived" ? "p.observed" : "p.muted", ...prose(message)),
        advice && h("p", ...prose(suggestion ? `${advice}:` : advice)),
        suggestion && h("p.note", h("code", `- ${suggestion}`)),
      ),
      h("span.line", duration(duration_ms)),
    ),
  );
  const caught = audit.filter(({ outcome }) => outcome === "caught").length;
  return card("Audit", `${caught} of ${count(audit.length, "sabotage")} caught`, h("ul.checks.audit", ...rows));
}
