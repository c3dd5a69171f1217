// What the runner can ask of a frame. All of it runs in a world of its own, out of the page's reach.

import { DEBOUNCE, REQUESTED, RETRY, STARTUP, ask, hearHooks } from './bridge.js';
import { beginAction, changedSinceRead, isWorking, nextChange, nextFrames, settle } from './changes.js';
import { pressEffect, watchEffects } from './effects.js';
import { aimToType, assignValue, beginStepping, beginTyping, endTyping, screenKeys, selectOption, steppedValue } from './entry.js';
import { gather } from './evidence.js';
import { beginAccept, beginDrag, dropPoint, endDrag, giveFocus, scrollScreen, scrollToTarget, takeFocus } from './gesture.js';
import { Refusal, aim, aimThrough, checkFocus, checkPage, checkTarget, endPress, screenPresses } from './guard.js';
import { hearHand, pointedAt } from './hand.js';
import { foresee } from './moments.js';
import { frameElements, lastRead, observe } from './observe.js';
import { isLive, outwait } from './pending.js';
import { reveal, shifts } from './reveal.js';

/** @param {{frames: number | null}} request */
async function standBy({ frames }) {
  endPress();
  endTyping();
  return frames === null || settle(frames);
}

/** @type {Record<string, (request: any) => unknown>} */
const COMMANDS = {
  settle: standBy,
  async observe(request) {
    const loading = document.readyState !== 'complete';
    await standBy(request);
    const requested = (ask('requests') & REQUESTED) !== 0;
    if (request.defers && (loading || requested)) return null;
    const start = performance.now();
    if (request.foreseen) foresee(request.foreseen);
    return { ...observe(request), has_timers: (ask('status') & (DEBOUNCE | STARTUP)) !== 0, read_ms: performance.now() - start };
  },
  async gather(request) {
    // The runner has seen these through by the next observation.
    ask('requests');
    // It takes a frame to see that the page has stopped changing.
    const still = await standBy({ frames: request.watch && request.frames === 0 ? 1 : request.frames });
    return { ...gather(request), settled: still && !isWorking(), retrying: (ask('status') & RETRY) !== 0 };
  },
  async prepare({ id, debounce, foreseen }) {
    foresee(foreseen);
    const live = isLive(lastRead.targets.get(id)?.part.element);
    return { live, waited: await outwait({ debounce, startup: !live }) };
  },
  outwait,
  debounces: () => (ask('status') & DEBOUNCE) !== 0,
  changedSinceRead,
  watchEffects,
  pressEffect,
  checkTarget: ({ id }) => void checkTarget(id),
  checkPage,
  beginKey({ id }) {
    checkFocus(id);
    beginAction();
  },
  beginUpload({ id }) {
    checkTarget(id);
    beginAction();
  },
  /** @param {{name: string, value: string}[]} items */
  exchangeStorage(items) {
    for (const { name, value } of items) localStorage.setItem(name, value);
    return Object.keys(localStorage).map((name) => ({ name, value: localStorage.getItem(name)?.toWellFormed() }));
  },
  nextChange,
  pointedAt,
  reveal,
  shifts,
  aim,
  aimThrough,
  aimToType,
  endPress,
  beginTyping,
  endTyping,
  selectOption,
  assignValue,
  beginStepping,
  steppedValue,
  scrollScreen,
  scrollToTarget,
  giveFocus,
  takeFocus,
  beginAccept,
  beginDrag,
  dropPoint,
  endDrag,
  nextFrames: () => nextFrames(2),
  beginAction: () => beginAction(),
};

if (!('jevRun' in globalThis)) {
  hearHooks();
  screenPresses();
  screenKeys();
  hearHand();
  const jevRun = {
    /** One string crosses the protocol much faster than an object does. @param {string} name @param {unknown} request */
    async call(name, request) {
      try {
        return JSON.stringify({ Ok: (await COMMANDS[name](request)) ?? null });
      } catch (error) {
        if (error instanceof Refusal) return JSON.stringify({ Err: error.message });
        throw error;
      }
    },
    /** @param {number} id */
    node: (id) => frameElements.get(id) ?? lastRead.targets.get(id)?.part.element,
  };
  Object.assign(globalThis, { jevRun });
}
