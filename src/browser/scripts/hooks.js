// The only script that runs in the page's own world, where its listeners and timers can be seen.
// It answers bridge.js through DOM events, and nothing it says reaches a check but "wait longer".

/**
 * A callback that the page has scheduled.
 * @typedef {object} Task
 * @property {number} epoch The action that began its chain; 0 is the page's load.
 * @property {number} delay
 * @property {number} depth How many animation frames came before it in its chain.
 * @property {boolean} repeats
 * @property {boolean} background
 */

const [SOON, LATER, TICKING, CAUSED, POSTED] = [1, 2, 4, 8, 16];
const SOON_MS = 300;
const LATER_MS = 3000;
/** Frameworks react to an event, or render for a timer, a task or two after it. */
const [INPUT_WAKE_MS, TASK_WAKE_MS] = [30, 5];
const PRESSES = ['click', 'dblclick', 'mousedown', 'mouseup', 'pointerdown', 'pointerup'];

const { addEventListener: listen, dispatchEvent: dispatch } = EventTarget.prototype;
const { apply } = Reflect;
const [Custom, Ref, source] = [CustomEvent, WeakRef, Function.prototype.toString];
const clock = performance.now.bind(performance);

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
/** @type {WeakRef<Element>[]} */
let unannounced = [];
/** @type {Task | null} */
let running = null;
let ended = { at: -Infinity, idle: false };
let posted = false;
let epoch = 0;
let inputAt = -Infinity;

/** @param {Task} task */
function urgency(task) {
  if (task.background) return 0;
  if (task.repeats) return task.epoch === epoch && clock() - inputAt < LATER_MS ? LATER : 0;
  return task.delay <= SOON_MS ? SOON : LATER;
}

function status() {
  let bits = 0;
  timers.forEach((task) => (bits |= urgency(task)));
  frames.forEach((task) => (bits |= urgency(task)));
  transactions.forEach((task) => (bits |= task.epoch === epoch ? urgency(task) : 0));
  if (ended.at > inputAt && clock() - ended.at < TASK_WAKE_MS) bits |= ended.idle ? TICKING : CAUSED;
  return bits;
}

function announceListeners() {
  unannounced = unannounced.filter((reference) => {
    const element = reference.deref();
    if (!element?.isConnected) return element !== undefined;
    dispatch.call(element, new Custom('jev-run:listener', { composed: true }));
    return false;
  });
}

function noteInput() {
  inputAt = clock();
}

/** @param {Event} event */
function answer(event) {
  const question = /** @type {CustomEvent} */ (event).detail;
  if (question === 'listeners') announceListeners();
  if (question === 'begin') {
    epoch++;
    fired.clear();
    noteInput();
    for (const type of ['click', 'keydown', 'input']) listen.call(window, type, noteInput, true);
  }
  const detail = status() | (posted ? POSTED : 0);
  posted &&= question !== 'work';
  dispatch.call(window, new Custom('jev-run:answer', { detail }));
}

/** Called often, because `document.open()` removes every listener. */
function stayReachable() {
  listen.call(window, 'jev-run:ask', answer);
}

/**
 * @param {any} owner
 * @param {string} name
 * @param {(native: Function, self: any, args: any[]) => any} trap
 */
function wrap(owner, name, trap) {
  owner[name] = new Proxy(owner[name], { apply: trap });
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
  return { epoch: running?.epoch ?? epoch, delay: 0, depth: 0, repeats: false, background, ...fields };
}

function watchTimers() {
  wrap(window, 'setTimeout', (native, self, args) => {
    const delay = Number(args[1]) || 0;
    if (typeof args[0] !== 'function' || delay > LATER_MS) return apply(native, self, args);
    const kind = `${delay} ${source.call(args[0]).slice(0, 120)}`;
    const prompted = clock() - inputAt < INPUT_WAKE_MS;
    // A zero delay is how libraries defer anything at all, so only a long series of them is a loop.
    const task = newTask({ delay, repeats: !prompted && (fired.get(kind) ?? 0) >= (delay < 10 ? 20 : 1) });
    if (task.repeats && delay >= 10 && urgency(task) === 0) tickers.add(kind);
    task.background ||= !prompted && tickers.has(kind);
    return schedule(timers, task, native, args, (id) => {
      timers.delete(id);
      fired.set(kind, (fired.get(kind) ?? 0) + 1);
    });
  });
  wrap(window, 'setInterval', (native, self, args) => {
    if (typeof args[0] !== 'function') return apply(native, self, args);
    return schedule(timers, newTask({ repeats: true }), native, args, () => {});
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
  wrap(MessagePort.prototype, 'postMessage', (native, self, args) => {
    posted = true;
    return apply(native, self, args);
  });
  wrap(IDBDatabase.prototype, 'transaction', (native, self, args) => {
    const [transaction, task] = [apply(native, self, args), newTask({})];
    // A page may poll its database for ever.
    if (clock() - inputAt > SOON_MS) return transaction;
    transactions.add(task);
    for (const end of ['complete', 'abort']) listen.call(transaction, end, () => transactions.delete(task));
    return transaction;
  });
}

/** @param {unknown} target @param {unknown} listener */
function noteListener(target, listener) {
  if (!listener || !(target instanceof Element)) return;
  unannounced.push(new Ref(target));
  stayReachable();
}

function watchListeners() {
  wrap(EventTarget.prototype, 'addEventListener', (native, self, args) => {
    if (PRESSES.includes(args[0])) noteListener(self, args[1]);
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

// A window outlives its first, empty document, and this script runs for both.
const INSTALLED = Symbol.for('jev-run');
if (!(INSTALLED in window)) {
  Object.defineProperty(window, INSTALLED, { value: true });
  watchTimers();
  watchWork();
  watchListeners();
  stayReachable();
}

export {};
