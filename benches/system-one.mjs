import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { listen } from "./loopback.mjs";

/** The median that jev-ultrafast published for one decision. */
export const LATENCY_MS = 178;

function certain(choice, question) {
  const probabilities = Object.fromEntries(Object.keys(question.criteria).map((key) => [key, key === choice ? 1 : 0]));
  return { type: "choice", choice, confidence: 1, probabilities };
}

function answer({ state, questions }, script) {
  const { operation, target } = script(state, questions.operation.instructions);
  const choose = (name, { criteria }) => {
    if (name === "operation") return operation;
    if (name === `${operation.toLowerCase()}_target`) return String(target.index);
    // A question about which input to type names the field. Any other is speculative and goes unused.
    const keys = Object.keys(criteria);
    return keys.find((key) => target && `${key} ${criteria[key]}`.includes(target.label)) ?? keys[0];
  };
  const answers = Object.entries(questions).map(([name, question]) => [
    name,
    certain(choose(name, question), question),
  ]);
  return { model: "scripted", usage: { input_tokens: 0, output_tokens: 0 }, answers: Object.fromEntries(answers) };
}

/** Serves `script(state, instructions)`, which gives `{operation, target}`, as a System One model, and gives the base URL. */
export function serveSystemOne(script) {
  return listen(async (request, response) => {
    const due = sleep(LATENCY_MS);
    const [status, body] = await json(request)
      .then((asked) => [200, answer(asked, script)])
      .catch((error) => [400, { error: `The script cannot answer: ${error.message}` }]);
    await due;
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  });
}
