// @ts-check

/**
 * @typedef {Record<string, number>} Metrics
 * @typedef {Record<string, (metrics: Metrics) => number>} Figures
 * @typedef {Record<string, { seconds: number[], mebibytes: number[] }>} Samples By side.
 * @typedef {{ name: string, samples: Samples, figures: Figures, metrics: Metrics[] }} Result
 */

/** @param {number[]} values */
function median(values) {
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

/** @type {(results: Result[], side: "playwright" | "script", title: string) => string} */
export function comparisonTable(results, side, title) {
  /** @type {(ours: number[], theirs: number[], digits: number) => string[]} */
  const versus = (ours, theirs, digits) => [
    spread(ours, digits),
    spread(theirs, digits),
    (median(ours) / median(theirs)).toFixed(2),
  ];
  const rows = results.flatMap(({ name, samples: { jev, [side]: other } }) =>
    other ? [[name, ...versus(jev.seconds, other.seconds, 2), ...versus(jev.mebibytes, other.mebibytes, 0)]] : [],
  );
  const head = ["Scenario", "jev-run, s", `${title}, s`, "Ratio", "jev-run, MiB", `${title}, MiB`, "Ratio"];
  return rows.length ? table(head, rows) : "";
}

/** @param {Result[]} results */
export function figuresTable(results) {
  const rows = results.flatMap(({ name, figures, metrics }) =>
    Object.entries(figures).map(([label, figure]) => {
      const values = metrics.map(figure);
      return [name, label, spread(values, values.every(Number.isInteger) ? 0 : 1)];
    }),
  );
  return rows.length ? table(["Scenario", "From results.json", "jev-run"], rows) : "";
}
