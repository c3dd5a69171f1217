import { card, h } from "../../view/dom.js";
import { exhibitList } from "../../view/exhibits.js";
import { duration } from "../../view/words.js";

/**
 * The steps of a task's `before` or `after`.
 * @param {"Before" | "After"} title
 * @param {StepResult[] | undefined} steps
 */
export function setupCard(title, steps) {
  if (!steps?.length) return null;
  const rows = steps.map(({ name, exhibits, message }) =>
    h("div.body", name && h("h4", name), exhibitList(exhibits), message && h("p.observed", message)),
  );
  return card(title, duration(steps.reduce((ms, step) => ms + step.duration_ms, 0)), ...rows);
}
