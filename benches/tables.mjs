function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

export function spread(values, digits) {
  const [middle, least, most] = [median(values), Math.min(...values), Math.max(...values)].map((n) =>
    n.toFixed(digits),
  );
  return `${middle} (${least}–${most})`;
}

export function table(head, rows) {
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export function comparisonTable(results) {
  const versus = (ours, theirs, digits) => [
    spread(ours, digits),
    spread(theirs, digits),
    (median(ours) / median(theirs)).toFixed(2),
  ];
  const rows = results
    .filter(({ playwright }) => playwright)
    .map(({ name, jev, playwright }) => [
      name,
      ...versus(jev.seconds, playwright.seconds, 2),
      ...versus(jev.mebibytes, playwright.mebibytes, 0),
    ]);
  const head = ["Scenario", "jev-run, s", "Playwright, s", "Ratio", "jev-run, MiB", "Playwright, MiB", "Ratio"];
  return rows.length ? table(head, rows) : "";
}

export function figuresTable(results) {
  const rows = results.flatMap(({ name, figures, metrics }) =>
    Object.entries(figures).map(([label, figure]) => {
      const values = metrics.map(figure);
      return [name, label, spread(values, values.every(Number.isInteger) ? 0 : 1)];
    }),
  );
  return rows.length ? table(["Scenario", "From results.json", "jev-run"], rows) : "";
}
