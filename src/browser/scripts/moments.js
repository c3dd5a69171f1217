// Reads the page for its checks when a write fails, and after that whenever something else begins to drive it.
// From these reads the runner tells a rollback from a message whose time was up anyway.

import { actions, liveRoots } from './changes.js';
import { gather } from './evidence.js';
import { now } from './natives.js';

/** For each action: a page that polls a broken server would never stop. */
const MOMENT_LIMIT = 40;
/** How long a timer is taken for the cause of what follows it, such as a fade. */
const AFTERMATH_MS = 700;
/** How long before its end a fade still shows its content. */
const FADE_END_MS = 150;

/** @type {import('./evidence.js').Wanted | null} */
let foreseen = null;
let [momentsLeft, countedFor] = [0, 0];
/** @type {number[]} */
const failureTimes = [];
/** How many failures came before the cause that drives the page now. */
let failuresBefore = 0;
let aftermath = 0;

/** @param {number} cause @param {boolean} failure */
function takeMoment(cause, failure) {
  if (failure) failureTimes.push(cause);
  const before = failureTimes.filter((time) => time <= cause).length;
  clearTimeout(aftermath);
  if (before < failureTimes.length) aftermath = setTimeout(() => takeMoment(now(), false), AFTERMATH_MS);
  if (countedFor !== actions.count) [momentsLeft, countedFor] = [MOMENT_LIMIT, actions.count];
  if (!foreseen || (before === failuresBefore && !failure) || momentsLeft <= 0) return;
  failuresBefore = before;
  // The last one blames the failure for all that follows.
  const moment = { cause: --momentsLeft ? cause : now(), failure, page: { ...gather(foreseen), settled: true } };
  /** @type {any} */ (globalThis).jevRunMoment(JSON.stringify(moment));
  if (failure) expectFades(cause - 1);
}

/** An animation that ends in nothing is a timer by other means. @param {number} cause */
function expectFades(cause) {
  for (const { effect, playState, currentTime } of liveRoots().flatMap((root) => root.getAnimations())) {
    if (playState !== 'running' || !(effect instanceof KeyframeEffect)) continue;
    const [last, left] = [effect.getKeyframes().at(-1), Number(effect.getComputedTiming().endTime) - Number(currentTime)];
    const vanishes = last?.opacity === '0' || last?.visibility === 'hidden';
    if (vanishes && Number.isFinite(left)) setTimeout(() => takeMoment(cause, false), left - FADE_END_MS);
  }
}

/** @param {Event} event */
function hearMoment(event) {
  const [cause, failure] = String(/** @type {CustomEvent} */ (event).detail).split(' ');
  takeMoment(Number(cause) || 0, failure === 'true');
}

/** Called ahead of each action. @param {import('./evidence.js').Wanted | null} wanted What the task's checks read. */
export function foresee(wanted) {
  foreseen = wanted;
  addEventListener('jev-run:moment', hearMoment);
}
