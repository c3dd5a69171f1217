/** @type {Record<Stop, string>} */
export const STOPS = {
  done: "The agent chose DONE",
  blocked: "The agent could not go on",
  no_progress: "The agent's actions changed nothing",
  step_limit: "The agent ran out of steps",
  timeout: "The task ran out of time",
  drift: "The lock file does not fit the page",
  left_origins: "The page left the allowed origins",
  error: "An error left no verdict",
};

/** @param {number} ms */
export function duration(ms) {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {number} share From 0 to 1. */
export function percent(share) {
  return share > 0 && share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`;
}
