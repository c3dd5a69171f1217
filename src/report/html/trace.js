/**
 * The address of a file in an attempt's folder.
 * @param {Attempt} attempt
 * @param {string} name
 */
export function traceFile(attempt, name) {
  return `./${`${attempt.trace}/${name}`.split("/").map(encodeURIComponent).join("/")}`;
}

/**
 * Loads an attempt's decisions. They come as a script, because a page opened from disk may not fetch.
 * @param {Attempt} attempt
 * @returns {Promise<TraceLine[]>}
 */
export async function loadTrace(attempt) {
  if (attempt.metrics.decisions === 0) return [];
  const script = document.createElement("script");
  script.nonce = document.querySelector("style")?.nonce ?? "";
  script.src = traceFile(attempt, "trace.js");
  await new Promise((resolve) => {
    script.onload = script.onerror = resolve;
    document.head.append(script);
  });
  script.remove();
  if (script.trace === undefined) throw new Error(`${attempt.trace} is missing: keep it beside index.html`);
  return script.trace.split("\n").flatMap((line) => (line.trim() ? [JSON.parse(line)] : []));
}
