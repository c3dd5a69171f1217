// Asks hooks.js what only the page's own world can see.

/** A timer or frame is due that is worth waiting for. */
export const SOON = 1;
/** One is due that only suggests that more is coming. */
export const LATER = 2;
/** The callback that just ran belongs to a clock, a poll or an endless animation. */
export const TICKING = 4;
/** The callback that just ran follows from an action or the page's load. */
export const CAUSED = 8;
/** The page has sent itself a message since it was last asked for its `work`, as a framework does that renders in slices. */
export const POSTED = 16;

/** Elements that listen for a press. @type {WeakSet<EventTarget>} */
export const listening = new WeakSet();

let lastAnswer = 0;

/** @param {Event} event */
function hearAnswer(event) {
  lastAnswer = Number(/** @type {CustomEvent} */ (event).detail);
}

/** @param {Event} event */
function hearListener(event) {
  listening.add(event.composedPath()[0]);
}

/**
 * @param {'status' | 'work' | 'listeners' | 'begin'} question
 * @returns {number} The bits above.
 */
export function ask(question) {
  addEventListener('jev-run:answer', hearAnswer);
  addEventListener('jev-run:listener', hearListener, true);
  lastAnswer = 0;
  dispatchEvent(new CustomEvent('jev-run:ask', { detail: question }));
  return lastAnswer;
}
