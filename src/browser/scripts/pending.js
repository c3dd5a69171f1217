// Waits for the timers that must fire before the page is acted on, left or judged.

import { DEBOUNCE, STARTUP, ask, listening } from './bridge.js';
import { pause } from './changes.js';

/** A second, and room for a timer that fires late. */
const DEBOUNCE_LIMIT_MS = 1500;
/** From the end of parsing. */
const STARTUP_LIMIT_MS = 2000;

/** Whether a press on it works already, whatever the page has yet to set up. @param {Element | undefined} element */
export function isLive(element) {
  if (!element || element.matches('input:not([type=button], [type=submit]), select, textarea, [contenteditable]')) return false;
  return listening.has(element) || element.matches('[onclick], a[href]:not([href^="#"], [href^="javascript:"], [href=""])');
}

/** @param {{debounce: boolean, startup: boolean}} request @returns {Promise<boolean>} Whether it had to wait. */
export async function outwait({ debounce, startup }) {
  const [timing] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  const startupEnd = startup ? (timing?.domContentLoadedEventEnd || performance.now()) + STARTUP_LIMIT_MS : 0;
  const debounceEnd = debounce ? performance.now() + DEBOUNCE_LIMIT_MS : 0;
  const awaited = () => (performance.now() < startupEnd ? STARTUP : 0) | (performance.now() < debounceEnd ? DEBOUNCE : 0);
  let waited = false;
  for (; ask('status') & awaited(); waited = true) await pause(4);
  return waited;
}
