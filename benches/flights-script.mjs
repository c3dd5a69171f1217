// Neither text is what its field holds once a suggestion is picked, so the value shows whether one was.
export const FLIGHTS_INPUTS = { "Where from?": "zurich", "Where to?": "london" };

const PLACES = [
  { label: "Where from?", suggestion: "Zürich, Switzerland", picked: "Zürich" },
  { label: "Where to?", suggestion: "London, United Kingdom", picked: "London" },
];

/** The next step of the main flights task, from one request alone. */
export function flightsScript({ page, elements }, instructions) {
  const field = (label) => elements.find((element) => element.label === label && element.role !== "listbox");
  const find = (role, text) => elements.find((element) => element.role === role && element.label.includes(text));
  const click = (target) => (target ? { operation: "CLICK", target } : { operation: "WAIT" });

  if (page.text.includes("Prices are for")) return { operation: "DONE" };
  if (page.text.includes("Loading results")) return { operation: "WAIT" };

  const oneWay = find("option", "One way");
  if (oneWay) return click(oneWay);
  for (const { suggestion } of PLACES) {
    const option = find("option", suggestion);
    if (option) return click(option);
  }

  if (field("Trip type").value !== "One way") return click(field("Trip type"));
  for (const { label, picked } of PLACES) {
    if (!field(label).value) return { operation: "TYPE_TEXT", target: field(label) };
    if (field(label).value !== picked) return { operation: "WAIT" };
  }
  if (!field("Departure").value) {
    const [day] = instructions.match(/[A-Z][a-z]+ \d{1,2}, \d{4}/);
    return click(find("button", day) ?? find("button", "Next month") ?? field("Departure"));
  }
  return click(find("button", "Done") ?? find("button", "Search"));
}
