// Tells a page's answer to an action from what it does by itself, and waits for the answer to end.

import { CAUSED, FRAMELESS, LATER, POSTED, SOON, TICKED, TICKING, ask } from './bridge.js';
import { focusedElement, parentOf, textOf } from './tree.js';

const FRAMES_MS = 50;
const OPTIONS_MS = 200;
const MUTATIONS_MS = 200;
const TIMERS_MS = 1000;
const PARSING_MS = 5000;
/** How long after parsing the rest of a load, its images mostly, is awaited; and counts as activity. */
const [LOAD_WAIT_MS, LOAD_BUSY_MS] = [1000, 3000];
const [SHORT_ANIMATION_MS, LONG_ANIMATION_MS] = [500, 3000];
const TICKER_MEMORY_MS = 5000;
const TICKER_LENGTH = 120;
const NEEDS_FRAME = 'dialog, iframe, frame, object, embed, [onscroll]';
const MOVING = /opacity|transform|translate|scale|height|width|top|left|right|bottom|visibility|display|margin|clip|rows/i;

/** @type {{postTask(task: () => void): Promise<void>}} */
const scheduler = /** @type {any} */ (globalThis).scheduler;

/** The actions on this document. */
export const actions = {
  count: 0,
  typed: false,
  /** Nothing was done since the page was last read. */
  idle: false,
  /** The last action typed into a field that promises suggestions. */
  awaitsOptions: false,
};

/** How often an element has changed unprompted. @type {WeakMap<Node, {count: number, at: number}>} */
const selfChanges = new WeakMap();
/** A slide that was replaced still belongs to its ticker. @type {WeakMap<Node, Element>} */
const formerParents = new WeakMap();
/** @type {Set<Document | ShadowRoot>} */
const watchedRoots = new Set();
let lastSelfChange = -Infinity;
/** Counts changes, tickers aside. */
let mutations = 0;
/** Counts the changes that may answer an action. In doubt it counts one, where `mutations` does not. */
let answers = 0;
let mutationsWhenRead = 0;
let mutationsWhenActed = 0;

/** @param {Node} node */
export function noteSelfChange(node) {
  lastSelfChange = performance.now();
  selfChanges.set(node, { count: (selfChanges.get(node)?.count ?? 0) + 1, at: lastSelfChange });
}

/** @param {Node} node */
export function changesByItself(node) {
  const record = selfChanges.get(node);
  return record !== undefined && record.count >= 2 && performance.now() - record.at < TICKER_MEMORY_MS;
}

/** Whether the element is, or lies just inside, a clock, a counter or a carousel's slide. @param {Element | null} element */
export function isTicker(element) {
  if (performance.now() - lastSelfChange > TICKER_MEMORY_MS) return false;
  for (let level = 0; element && level < 3; level++, element = element.parentElement ?? formerParents.get(element) ?? null) {
    if (changesByItself(element) && textOf(element).length <= TICKER_LENGTH) return true;
  }
  return false;
}

const mutationObserver = new MutationObserver((records) => {
  const status = ask('status');
  const unprompted = (status & TICKING) !== 0 || (actions.idle && !(status & CAUSED));
  /** @type {Set<Node>} */
  const rewritten = new Set();
  let matters = false;
  for (const { type, target, removedNodes } of records) {
    if (unprompted && target instanceof Element) for (const node of removedNodes) formerParents.set(node, target);
    const element = type === 'characterData' ? (parentOf(target) ?? target) : target;
    if (type !== 'attributes') rewritten.add(element);
    const news = !unprompted || !changesByItself(element);
    matters ||= news;
    if (news && !(status & TICKING && type === 'attributes')) answers++;
  }
  for (const element of rewritten) {
    if (unprompted) noteSelfChange(element);
    else selfChanges.delete(element);
  }
  if (matters && !(status & TICKING)) mutations++;
});

/** @param {Document | ShadowRoot | null} root */
export function watchRoot(root) {
  if (!root || watchedRoots.has(root)) return;
  watchedRoots.add(root);
  mutationObserver.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
}

export function liveRoots() {
  for (const root of watchedRoots) if (!root.isConnected) watchedRoots.delete(root);
  return [...watchedRoots];
}

export const answerCount = () => answers;
export const changedSinceRead = () => mutations !== mutationsWhenRead;

export function noteRead() {
  actions.idle = true;
  mutationsWhenRead = mutations;
}

/** Marks what follows as the answer to an action. */
export function beginAction(typed = false) {
  Object.assign(actions, { count: actions.count + 1, typed, idle: false, awaitsOptions: false });
  mutationsWhenActed = mutations;
  ask('begin');
}

/** @param {number} ms @returns {Promise<void>} */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** A frame that is out of sight or has nothing to draw gets no animation frames, hence the timer.
 * @param {number} count @returns {Promise<void>} */
export function nextFrames(count) {
  return new Promise((resolve) => {
    const step = () => (count-- > 0 ? requestAnimationFrame(step) : resolve());
    setTimeout(resolve, FRAMES_MS);
    step();
  });
}

/** @param {Animation} animation */
const endOf = ({ effect }) => Number(effect?.getComputedTiming().endTime);

/** The animations that end within that time. @param {number} ms */
function animationsWithin(ms) {
  const ends = (/** @type {Animation} */ animation) => animation.playState === 'running' && endOf(animation) - Number(animation.currentTime) <= ms;
  return liveRoots().flatMap((root) => root.getAnimations().filter(ends));
}

/** Whether it moves or reveals content. @param {Animation} animation */
function movesContent(animation) {
  const { effect } = animation;
  if (!(effect instanceof KeyframeEffect)) return false;
  if (effect.pseudoElement) return effect.pseudoElement.startsWith('::view-transition');
  const { target } = effect;
  const properties = animation instanceof CSSTransition ? [animation.transitionProperty] : effect.getKeyframes().flatMap(Object.keys);
  if (!target || !properties.some((property) => MOVING.test(property) && !/color/i.test(property)) || isTicker(target)) return false;
  return Boolean(textOf(target).trim() || target.querySelector('slot, input') || target.getBoundingClientRect().width >= innerWidth / 2);
}

/** @param {number} ms */
const animates = (ms) => animationsWithin(ms).some(movesContent);

/** A hover's colour, say, which would have the page styled and painted on every frame. @param {Animation} animation */
const isTint = (animation) => animation instanceof CSSTransition && /color|shadow/.test(animation.transitionProperty);

/** Takes tints, and the animations that would be waited for, to their end. One that is long in all may be a timer by other means.
 * @returns {boolean} Whether there was any to wait for. */
function finishTransitions() {
  const running = animationsWithin(SHORT_ANIMATION_MS);
  const awaited = running.filter(movesContent);
  for (const animation of [...awaited, ...running.filter(isTint)]) {
    if (animation.playbackRate > 0 && endOf(animation) <= SHORT_ANIMATION_MS) animation.finish();
  }
  return awaited.length > 0;
}

/** Whether the document has yet to load, up to that long after it was parsed. @param {number} ms */
function loads(ms) {
  if (document.readyState === 'complete') return false;
  const [timing] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  // A document that a script writes stays open for good unless the script closes it.
  if (!timing?.name.startsWith('http') || timing.loadEventEnd) return false;
  return performance.now() - (timing?.domContentLoadedEventEnd || performance.now()) < ms;
}

function showsOptions() {
  const options = liveRoots().flatMap((root) => [...root.querySelectorAll('[role=option]')]);
  return mutations > mutationsWhenActed && options.some((option) => option.checkVisibility());
}

/** Whether something is under way that may still change the page. */
export const isWorking = () => (ask('status') & (SOON | LATER)) !== 0 || loads(LOAD_BUSY_MS) || animates(LONG_ANIMATION_MS);

export const saysBusy = () =>
  liveRoots().some((root) => [...root.querySelectorAll('[aria-busy=true]')].some((busy) => busy.checkVisibility()));

export const nextTask = () => scheduler.postTask(() => {});

/** Lets the tasks run that are queued, and those that they queue. */
async function afterTasks() {
  for (let turn = 0; turn < 2; turn++) await nextTask();
}

/** Lets the frame be drawn, and the tasks run that were queued before it or by it. */
async function afterFrame() {
  await nextFrames(1);
  await afterTasks();
}

/** Whether the page has answered the last action, and the next frame has nothing to tell it. */
function hasAnsweredInFull() {
  if (!actions.count || !(actions.typed || mutations !== mutationsWhenActed) || !(ask('status') & FRAMELESS)) return false;
  if (watchedRoots.size > 1 || document.querySelector(NEEDS_FRAME) || document.getAnimations().length) return false;
  // A control that was hidden or disabled loses the focus with the frame.
  const focus = focusedElement();
  return !focus || (focus.checkVisibility({ visibilityProperty: true }) && !focus.matches(':disabled'));
}

/** A render for a clock's tick is over after a few messages, where one in slices goes on. */
async function workStatus() {
  const status = ask('work');
  if (!(status & POSTED && status & TICKED)) return status;
  await afterTasks();
  ask('work');
  for (let turn = 0; turn < 3; turn++) await nextTask();
  return ask('work');
}

/** When the wait for this document to be parsed runs out. */
let parsedBy = 0;

/**
 * Waits that many frames, then for what is about to happen. Every wait is bounded.
 * A page that has answered the last action and then stood still for a frame is spared the second.
 * One that has no use for frames is spared the first too.
 * @param {number} frames
 * @returns {Promise<boolean>} Whether the page had stopped changing.
 */
export async function settle(frames) {
  watchRoot(document);
  parsedBy ||= performance.now() + PARSING_MS;
  while (loads(LOAD_WAIT_MS) && performance.now() < parsedBy) await pause(4);
  const start = performance.now();
  let stirred = start;
  for (let waited = Math.min(frames, 1); ; waited++) {
    const before = mutations;
    ask('work');
    // An animation that ends during this frame tells the page so only in the next.
    const animated = finishTransitions();
    const mayHurry = frames > 1 && waited === 1 && !animated;
    if (mayHurry) await afterTasks();
    if (waited && !(mayHurry && hasAnsweredInFull())) await afterFrame();
    const status = await workStatus();
    const now = performance.now();
    const due = (status & SOON) !== 0 || animated || animates(SHORT_ANIMATION_MS);
    if (due) stirred = now;
    const changing = mutations !== before;
    const stirring = (changing || (status & POSTED) !== 0) && now - stirred < MUTATIONS_MS;
    const unanswered = waited < frames && !actions.typed && mutations === mutationsWhenActed;
    const suggesting = actions.awaitsOptions && now - start < OPTIONS_MS && !showsOptions();
    if (now - start > TIMERS_MS || !(due || stirring || unanswered || suggesting)) {
      actions.awaitsOptions = false;
      return !changing;
    }
  }
}

/** Resolves once the page differs from when it was last read or stops working, or after that long. @param {number} ms */
export async function nextChange(ms) {
  const [end, worked] = [performance.now() + ms, isWorking()];
  while (mutations === mutationsWhenRead && performance.now() < end && (!worked || isWorking())) await pause(10);
}
