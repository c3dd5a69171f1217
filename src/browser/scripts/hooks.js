// Runs in the page's own world, where its listeners and timers can be seen. It answers bridge.js through DOM events.
// What it says decides how long to wait and what caused a change, never what the page shows.

import { Custom, apply, clock, dispatch, listen, now, wrap } from './natives.js';
import { deeds, noteCause, watchDeeds } from './deeds.js';

/**
 * A callback that the page has scheduled.
 * @typedef {object} Task
 * @property {number} epoch The action that began its chain; 0 is the page's load.
 * @property {number} delay
 * @property {number} depth How many animation frames came before it in its chain.
 * @property {boolean} repeats
 * @property {boolean} background
 * @property {number} wait The delay of a timer or an interval, as the page gave it.
 * @property {boolean} debounces
 * @property {number} origin When its chain of callbacks began, in milliseconds since 1970.
 * @property {number} duty DEBOUNCE, STARTUP or RETRY, if it has yet to fire and may be that; else 0.
 */

const [SOON, LATER, TICKING, CAUSED, POSTED, DEBOUNCE, STARTUP, RETRY, KEPT] = [1, 2, 4, 8, 16, 32, 64, 128, 256];
const [REQUESTED, UNTRACKED, TICKED, FRAMELESS] = [512, 1024, 2048, 4096];
const SOON_MS = 300;
const LATER_MS = 3000;
const [DEBOUNCE_MS, STARTUP_MS, RETRY_MS] = [1000, 1500, 5000];
/** A timer up to this long only defers work. */
const DEFERRAL_MS = 50;
/** How long after a failed write its retry may be set; and after an input, on a machine too busy to draw a frame. */
const [RETRY_WAKE_MS, FRAME_WAKE_MS] = [100, 250];
/** Frameworks react to an event, or render for a timer, a task or two after it. */
const [INPUT_WAKE_MS, TASK_WAKE_MS] = [30, 5];
const PRESSES = ['click', 'dblclick', 'mousedown', 'mouseup', 'pointerdown', 'pointerup'];
const MOVES = ['mousemove', 'mouseover', 'mouseenter', 'pointermove', 'pointerrawupdate', 'pointerover', 'pointerenter'];
const FRAME_EVENTS = /^(scroll|resize|animation|transition|contentvisibility|(mouse|pointer)(out|leave))/;

const [Ref, source] = [WeakRef, Function.prototype.toString];
const [later, nextFrame] = [setTimeout.bind(window), requestAnimationFrame.bind(window)];

/** @type {Map<number, Task>} */
const timers = new Map();
/** @type {Map<number, Task>} */
const frames = new Map();
/** Open transactions of IndexedDB. @type {Set<Task>} */
const transactions = new Set();
/** How often each kind of timer has fired since the last action. @type {Map<string, number>} */
const fired = new Map();
/** @type {Set<string>} */
const tickers = new Set();
/** Each with the event that announces it. @type {[WeakRef<Element>, string][]} */
let unannounced = [];
/** @type {Task | null} */
let running = null;
let ended = { at: -Infinity, idle: false };
/** POSTED and TICKED. */
let work = 0;
/** The page has listened for the pointer's moves. */
let tracks = false;
/** It has listened for, or observed, what comes with a frame. */
let followsFrames = false;
let epoch = 0;
let inputAt = -Infinity;
/** The time of the last input that the page has drawn its answer to. */
let drawnFor = -Infinity;

/** @param {Task} task */
function urgency(task) {
  if (task.background) return 0;
  if (task.repeats) return task.epoch === epoch && clock() - inputAt < LATER_MS ? LATER : 0;
  return task.delay <= SOON_MS ? SOON : LATER;
}

function status() {
  let bits = tracks || followsFrames || frames.size || window.onscroll ? 0 : FRAMELESS;
  timers.forEach((task) => (bits |= urgency(task) | task.duty));
  frames.forEach((task) => (bits |= urgency(task)));
  transactions.forEach((task) => (bits |= task.epoch === epoch ? urgency(task) : 0));
  if (ended.at > inputAt && clock() - ended.at < TASK_WAKE_MS) bits |= ended.idle ? TICKING : CAUSED;
  return bits;
}

function announceListeners() {
  unannounced = unannounced.filter(([reference, announcement]) => {
    const element = reference.deref();
    if (!element?.isConnected) return element !== undefined;
    dispatch.call(element, new Custom(announcement, { composed: true }));
    return false;
  });
}

function noteInput() {
  const at = (inputAt = clock());
  nextFrame(() => later(() => (drawnFor = Math.max(drawnFor, at))));
}

/** Whether the page is handling an input now, or rendering for one. */
function answersInput() {
  if (window.event?.isTrusted && window.event instanceof UIEvent) return true;
  return clock() - inputAt < (drawnFor === inputAt ? INPUT_WAKE_MS : FRAME_WAKE_MS);
}

/** What a timer that is set now may be for. @param {number} delay @param {Task} task @param {boolean} interval */
function dutyOf(delay, task, interval) {
  if (delay <= RETRY_MS && clock() - deeds.failedAt < RETRY_WAKE_MS) return RETRY;
  if (task.background) return 0;
  if (epoch === 0) return delay <= STARTUP_MS && !interval && !task.repeats ? STARTUP : 0;
  if (delay > DEBOUNCE_MS) return 0;
  // Libraries let a debounce run out, and then set another for what is left since the last key.
  if (running && running.wait > DEFERRAL_MS) return running.debounces && delay < running.wait ? DEBOUNCE : 0;
  return answersInput() && (interval || !task.repeats) ? DEBOUNCE : 0;
}

/** @param {any} target */
const handlesMoves = (target) => MOVES.some((type) => target[`on${type}`]);

/** @param {Event} event */
function answer(event) {
  const question = /** @type {CustomEvent} */ (event).detail;
  if (question === 'listeners') announceListeners();
  if (question === 'begin') {
    epoch++;
    fired.clear();
    deeds.kept = false;
    noteInput();
    for (const type of ['click', 'keydown', 'input']) listen.call(window, type, noteInput, true);
  }
  const untracked = question === 'tracking' && !tracks && !event.composedPath().some(handlesMoves);
  const detail = status() | work | (deeds.kept ? KEPT : 0) | (deeds.requested ? REQUESTED : 0) | (untracked ? UNTRACKED : 0);
  if (question === 'work') work = 0;
  deeds.requested &&= question !== 'requests';
  dispatch.call(window, new Custom('jev-run:answer', { detail }));
}

/** Called often, because `document.open()` removes every listener. */
function stayReachable() {
  listen.call(window, 'jev-run:ask', answer);
}

/**
 * Schedules the callback in `args` as the page asked, and keeps its task in `pending` meanwhile.
 * @param {Map<number, Task>} pending
 * @param {Task} task
 * @param {Function} native
 * @param {any[]} args
 * @param {(id: number) => void} onFire
 */
function schedule(pending, task, native, args, onFire) {
  const callback = args[0];
  /** @this {unknown} @param {unknown[]} values */
  args[0] = function (...values) {
    onFire(id);
    // A clock's tick is the cause of nothing that a check looks at.
    if (task.wait > DEFERRAL_MS && (task.duty || !(task.repeats || task.background))) noteCause(task.origin);
    task.duty = 0;
    if (task.repeats || task.background) work |= TICKED;
    running = task;
    try {
      return apply(callback, this, values);
    } finally {
      running = null;
      ended = { at: clock(), idle: urgency(task) === 0 };
    }
  };
  const id = apply(native, window, args);
  pending.set(id, task);
  stayReachable();
  return id;
}

/** @param {Partial<Task>} fields @returns {Task} */
function newTask(fields) {
  const background = running !== null && urgency(running) === 0;
  const timing = { wait: 0, duty: 0, debounces: false, origin: running?.origin ?? now() };
  return { epoch: running?.epoch ?? epoch, delay: 0, depth: 0, repeats: false, background, ...timing, ...fields };
}

/** @param {Task} task @param {number} wait @param {boolean} interval */
function assignDuty(task, wait, interval) {
  const duty = dutyOf(wait, task, interval);
  return Object.assign(task, { wait, duty, debounces: duty === DEBOUNCE });
}

/** Too long to keep the page unsettled, it may still be a retry, or take a message away.
 * @param {number} delay @param {Function} native @param {any[]} args */
function scheduleLong(delay, native, args) {
  const [task, callback] = [assignDuty(newTask({ background: true }), delay, false), args[0]];
  /** @this {unknown} @param {unknown[]} values */
  args[0] = function (...values) {
    timers.delete(id);
    noteCause(task.origin);
    return apply(callback, this, values);
  };
  const id = apply(native, window, args);
  if (task.duty) timers.set(id, task);
  return id;
}

function watchTimers() {
  wrap(window, 'setTimeout', (native, self, args) => {
    const delay = Number(args[1]) || 0;
    if (typeof args[0] !== 'function') return apply(native, self, args);
    if (delay > LATER_MS) return scheduleLong(delay, native, args);
    const kind = `${delay} ${source.call(args[0]).slice(0, 120)}`;
    const prompted = clock() - inputAt < INPUT_WAKE_MS;
    // A zero delay is how libraries defer anything at all, so only a long series of them is a loop.
    const task = newTask({ delay, repeats: !prompted && (fired.get(kind) ?? 0) >= (delay < 10 ? 20 : 1) });
    if (task.repeats && delay >= 10 && urgency(task) === 0) tickers.add(kind);
    task.background ||= !prompted && tickers.has(kind);
    return schedule(timers, assignDuty(task, delay, false), native, args, (id) => {
      timers.delete(id);
      fired.set(kind, (fired.get(kind) ?? 0) + 1);
    });
  });
  wrap(window, 'setInterval', (native, self, args) => {
    if (typeof args[0] !== 'function') return apply(native, self, args);
    // RxJS debounces with an interval, which it clears when it first fires.
    const task = assignDuty(newTask({ repeats: true }), Number(args[1]) || 0, true);
    return schedule(timers, task, native, args, () => {});
  });
  wrap(window, 'requestAnimationFrame', (native, self, args) => {
    if (typeof args[0] !== 'function') return apply(native, self, args);
    const depth = (running?.depth ?? 0) + 1;
    return schedule(frames, newTask({ depth, repeats: depth > 3 }), native, args, (id) => frames.delete(id));
  });
  const cancellers = { clearTimeout: timers, clearInterval: timers, cancelAnimationFrame: frames };
  for (const [name, pending] of Object.entries(cancellers)) {
    wrap(window, name, (native, self, args) => {
      pending.delete(args[0]);
      return apply(native, self, args);
    });
  }
}

function watchWork() {
  for (const { prototype } of [ResizeObserver, IntersectionObserver]) {
    wrap(prototype, 'observe', (native, self, args) => {
      followsFrames = true;
      return apply(native, self, args);
    });
  }
  wrap(MessagePort.prototype, 'postMessage', (native, self, args) => {
    work |= POSTED;
    return apply(native, self, args);
  });
  wrap(IDBDatabase.prototype, 'transaction', (native, self, args) => {
    const [transaction, task] = [apply(native, self, args), newTask({})];
    deeds.kept ||= args[1] === 'readwrite';
    // A page may poll its database for ever.
    if (clock() - inputAt > SOON_MS) return transaction;
    transactions.add(task);
    for (const end of ['complete', 'abort']) listen.call(transaction, end, () => transactions.delete(task));
    return transaction;
  });
}

/** @param {unknown} target @param {unknown} listener */
function noteListener(target, listener, announcement = 'jev-run:listener') {
  if (!listener || !(target instanceof Element)) return;
  unannounced.push([new Ref(target), announcement]);
  stayReachable();
}

function watchListeners() {
  wrap(EventTarget.prototype, 'addEventListener', (native, self, args) => {
    if (PRESSES.includes(args[0])) noteListener(self, args[1]);
    tracks ||= MOVES.includes(args[0]);
    followsFrames ||= typeof args[0] === 'string' && FRAME_EVENTS.test(args[0]);
    if (args[0] === 'wheel') noteListener(self, args[1], 'jev-run:wheel');
    return apply(native, self, args);
  });
  for (const { prototype } of [HTMLElement, SVGElement]) {
    for (const type of PRESSES) {
      const property = Object.getOwnPropertyDescriptor(prototype, `on${type}`);
      if (!property) continue;
      wrap(property, 'set', (native, self, args) => {
        noteListener(self, args[0]);
        return apply(native, self, args);
      });
      Object.defineProperty(prototype, `on${type}`, property);
    }
  }
}

/** No event carries a closed root to another world. A node does, which is in the root only while the event lasts. */
function revealClosedRoots() {
  const [Marker, Carrier, { appendChild, removeChild }] = [Comment, FocusEvent, Node.prototype];
  wrap(Element.prototype, 'attachShadow', (native, self, args) => {
    const root = apply(native, self, args);
    if (root.mode !== 'closed') return root;
    const marker = new Marker();
    dispatch.call(window, new Carrier('jev-run:marker', { relatedTarget: marker }));
    appendChild.call(root, marker);
    dispatch.call(window, new Custom('jev-run:marked'));
    removeChild.call(root, marker);
    return root;
  });
}

// A window outlives its first, empty document, and this script runs for both.
const INSTALLED = Symbol.for('jev-run');
if (!(INSTALLED in window)) {
  Object.defineProperty(window, INSTALLED, { value: true });
  watchTimers();
  watchWork();
  watchListeners();
  watchDeeds();
  revealClosedRoots();
  stayReachable();
}

export {};
