// @ts-check

/**
 * @typedef {Record<string, number>} Metrics
 * @typedef {Record<string, (metrics: Metrics) => number>} Figures
 * @typedef {{ seconds: number[], mebibytes: number[], metrics: Metrics[] }} Samples
 * @typedef {{ name: string, samples: Record<string, Samples>, figures: Figures, repeated: string[] }} Result By side.
 */

/** @type {Record<string, string>} */
export const OUR_SIDES = { prose: "", replay: ", replayed" };
/** @type {Record<string, string>} */
const OTHER_SIDES = { playwright: "Playwright", script: "Bare script" };

const PHASES = {
  Contexts: "open_ms",
  "First loads": "load_ms",
  Settling: "settle_ms",
  Observing: "observe_ms",
  Deciding: "decide_ms",
  Acting: "act_ms",
  Checks: "verify_ms",
};

/** @param {number[]} values */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/** @type {(values: number[], digits: number) => string} */
export function spread(values, digits) {
  const [middle, least, most] = [median(values), Math.min(...values), Math.max(...values)].map((n) =>
    n.toFixed(digits),
  );
  return `${middle} (${least}–${most})`;
}

/** @type {(head: string[], rows: unknown[][]) => string} */
export function table(head, rows) {
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** @param {Result[]} results */
const ourRuns = (results) =>
  results.flatMap((result) =>
    Object.entries(OUR_SIDES)
      .filter(([side]) => side in result.samples)
      .map(([side, suffix]) => ({ ...result, name: result.name + suffix, ours: result.samples[side] })),
  );

/** @param {Result[]} results */
export function comparisonTable(results) {
  /** @type {(ours: number[], theirs: number[], digits: number) => string[]} */
  const versus = (ours, theirs, digits) =>
    ours.length
      ? [spread(ours, digits), spread(theirs, digits), (median(ours) / median(theirs)).toFixed(2)]
      : ["", "", ""];
  const rows = ourRuns(results).flatMap(({ name, ours, samples }) =>
    Object.entries(OTHER_SIDES)
      .filter(([side]) => side in samples)
      .map(([side, title]) => [
        name,
        title,
        ...versus(ours.seconds, samples[side].seconds, 2),
        ...versus(ours.mebibytes, samples[side].mebibytes, 0),
      ]),
  );
  const head = ["Scenario", "Beside", "jev-run, s", "The other, s", "Ratio", "jev-run, MiB", "The other, MiB", "Ratio"];
  return rows.length ? table(head, rows) : "";
}

/** @param {Result[]} results */
export function phasesTable(results) {
  const rows = ourRuns(results)
    .filter(({ ours }) => ours.metrics[0].tasks > 1)
    .map(({ name, ours }) => [
      name,
      ...["duration_ms", ...Object.values(PHASES)].map((key) =>
        median(ours.metrics.map((metrics) => metrics[key] / metrics.tasks)).toFixed(0),
      ),
    ]);
  return rows.length ? table(["For each task, ms", "In all", ...Object.keys(PHASES)], rows) : "";
}

/** @param {Result[]} results */
export function figuresTable(results) {
  const rows = ourRuns(results).flatMap(({ name, figures, ours }) =>
    Object.entries(figures).map(([label, figure]) => {
      const values = ours.metrics.map(figure);
      return [name, label, spread(values, values.every(Number.isInteger) ? 0 : 1)];
    }),
  );
  return rows.length ? table(["Scenario", "From results.json", "jev-run"], rows) : "";
}

/** @param {Result[]} results */
export function repeats(results) {
  const runs = results.flatMap(({ name, repeated }) => repeated.map((side) => `${name} (${side})`));
  return runs.length ? `Runs that failed and were repeated: ${runs.join(", ")}.` : "";
}
