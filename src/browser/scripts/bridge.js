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
/** A timer of up to a second that an action itself set has yet to fire. */
export const DEBOUNCE = 32;
/** So has one that the page set as it loaded, which may bring its controls to life. */
export const STARTUP = 64;
/** So has one that was set when a write failed. */
export const RETRY = 128;
/** Since the last action, the page has written to storage or the clipboard. */
export const KEPT = 256;
/** It has made a request since it was last asked for its `requests`. */
export const REQUESTED = 512;
/** Asked for its `tracking` of an element: nothing would hear the pointer move there. */
export const UNTRACKED = 1024;
/** Since the page was last asked for its `work`, a callback that repeats has run. */
export const TICKED = 2048;
/** It has asked for no animation frame, and for nothing that the browser tells only with one. */
export const FRAMELESS = 4096;

/** Elements that listen for a press. @type {WeakSet<EventTarget>} */
export const listening = new WeakSet();

/** Elements that listen for the wheel, and so may scroll what they clip. @type {WeakSet<EventTarget>} */
export const wheeled = new WeakSet();
/** By their hosts. @type {WeakMap<Element, ShadowRoot>} */
export const closedRoots = new WeakMap();

let lastAnswer = 0;
/** @type {Node | null} */
let marker = null;

/** @param {Event} event */
function hearAnswer(event) {
  lastAnswer = Number(/** @type {CustomEvent} */ (event).detail);
}

/** @param {Event} event */
function hearListener(event) {
  listening.add(event.composedPath()[0]);
}

/** @param {Event} event */
function hearWheel(event) {
  wheeled.add(event.composedPath()[0]);
}

/** @param {EventTarget} scope An event's path is hidden from listeners outside a closed root. */
function hearListenersIn(scope) {
  scope.addEventListener('jev-run:listener', hearListener, true);
  scope.addEventListener('jev-run:wheel', hearWheel, true);
}

/** @param {Event} event */
function hearMarker(event) {
  marker = /** @type {Node | null} */ (/** @type {FocusEvent} */ (event).relatedTarget);
}

function hearMarked() {
  const root = marker?.getRootNode?.();
  if (!(root instanceof ShadowRoot)) return;
  closedRoots.set(root.host, root);
  hearListenersIn(root);
}

/** Called at the document's start, and again because `document.open()` removes every listener. */
export function hearHooks() {
  addEventListener('jev-run:answer', hearAnswer);
  addEventListener('jev-run:marker', hearMarker);
  addEventListener('jev-run:marked', hearMarked);
  hearListenersIn(window);
}

/**
 * @param {'status' | 'work' | 'listeners' | 'begin' | 'requests' | 'tracking'} question
 * @param {EventTarget} [subject]
 * @returns {number} The bits above.
 */
export function ask(question, subject = window) {
  hearHooks();
  lastAnswer = 0;
  subject.dispatchEvent(new CustomEvent('jev-run:ask', { detail: question, bubbles: true, composed: true }));
  return lastAnswer;
}
