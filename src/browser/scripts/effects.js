// Whether a press had any effect at all in this frame. In doubt it had.

import { KEPT, ask } from './bridge.js';
import { actions, answerCount, liveRoots } from './changes.js';
import { isTextInput } from './fields.js';
import { isEditor } from './roles.js';
import { focusedElement } from './tree.js';

/** Each is an effect that leaves the DOM as it was. */
const SIGNS = ['scroll', 'toggle', 'invalid', 'play', 'pause', 'volumechange', 'seeking', 'beforeprint', 'fullscreenchange'];

/** The frame when the press began, and what has happened since. */
let watch = { answers: 0, state: '', animations: /** @type {Animation[]} */ ([]), pressed: false, stirred: true };

/** @param {string} selector @returns {any[]} */
const everywhere = (selector) => liveRoots().flatMap((root) => [...root.querySelectorAll(selector)]);

/** Those of style sheets follow from a change to the DOM, or from the pointer's mere arrival. */
const scriptedAnimations = () =>
  document.getAnimations().filter((animation) => !(animation instanceof CSSAnimation || animation instanceof CSSTransition));

function storedState() {
  try {
    return [Object.entries(localStorage), Object.entries(sessionStorage), document.cookie];
  } catch {
    // A sandboxed frame has no storage.
    return [];
  }
}

function frameState() {
  const fields = everywhere('input, textarea, option').map(({ value, checked, selected, indeterminate }) => [value, checked, selected, indeterminate]);
  return JSON.stringify([fields, storedState()]);
}

/** @param {boolean} pressed */
function beginWatch(pressed) {
  watch = { answers: answerCount(), state: frameState(), animations: scriptedAnimations(), pressed, stirred: false };
}

/** What the pointer's arrival did is no effect of the press. @param {Event} event */
function hearPress(event) {
  const presses = !(event instanceof KeyboardEvent) || event.key === 'Enter' || event.key === ' ';
  if (event.isTrusted && presses && !watch.pressed) beginWatch(true);
}

function hearSign() {
  watch.stirred = true;
}

/** Called before an action, in every frame. */
export function watchEffects() {
  beginWatch(false);
  for (const type of ['pointerdown', 'keydown']) addEventListener(type, hearPress, true);
  for (const scope of [window, ...liveRoots()]) for (const type of SIGNS) scope.addEventListener(type, hearSign, true);
}

export function pressEffect() {
  const focus = focusedElement();
  const unseen = everywhere('canvas').some((canvas) => canvas.checkVisibility());
  const changed = watch.stirred || answerCount() !== watch.answers || frameState() !== watch.state || (ask('status') & KEPT) !== 0;
  const animates = scriptedAnimations().some((animation) => !watch.animations.includes(animation));
  const edits = watch.pressed && focus !== null && (isTextInput(focus) || isEditor(focus) || focus.localName === 'select') && focus.matches(':hover');
  return { pressed: watch.pressed && !actions.typed, effect: changed || animates || edits || unseen };
}
