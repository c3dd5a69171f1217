// Whether a decision still fits the page, where its target is now, and that a press lands on nothing else.

import { UNTRACKED, ask } from './bridge.js';
import { beginAction, changesByItself, isTicker, nextFrames, noteSelfChange } from './changes.js';
import { ancestorOf } from './choose.js';
import { forgetLabels } from './names.js';
import { frameElements, lastRead } from './observe.js';
import { elementAt, findSpot, receives } from './reach.js';
import { contentBox, cut, formValue, identityOf, ownName } from './report.js';
import { focusedElement, isShown, parentOf, settingOf, shadowOf } from './tree.js';
import { boxOf, extentOf, flatten, newPart, walk } from './walk.js';

/** @typedef {import('./walk.js').Part} Part */
/** @typedef {import('./reach.js').Point} Point */

const STEADY_MS = 500;
const POINTER_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'dblclick', 'auxclick', 'contextmenu', 'touchstart', 'touchend'];

/** A decision that cannot be carried out. Its message is the reason. */
export class Refusal extends Error {}

/** The form, dialog, row or card whose text gives a control its meaning. @param {Part} part */
function scopeOf(part) {
  return ancestorOf(part, ({ role, element }) => {
    if (['row', 'item', 'form', 'search', 'dialog'].includes(role) || element.localName === 'article') return true;
    const twins = [element.previousElementSibling, element.nextElementSibling];
    const repeated = twins.some((twin) => twin?.localName === element.localName && twin.className === element.className);
    return role === 'box' && repeated;
  });
}

/** @param {Part} scope */
function steadyText(scope) {
  const texts = flatten(scope).filter(({ nodes, element }) => nodes.length && !isTicker(element));
  return texts.map(({ text }) => text).join('').replaceAll(' ', '');
}

/** @param {Part} part */
function checkScope(part) {
  const scope = part.kind === 'block' && part.role !== 'overlay' && flatten(part).length < 200 ? part : scopeOf(part);
  const outer = scope && settingOf(parentOf(scope.element));
  if (scope && outer && steadyText(scope) !== steadyText(walk(scope.element, outer, (element) => lastRead.passed.has(element)))) {
    throw new Refusal('the text around the target changed');
  }
}

function checkValues() {
  for (const [field, value] of lastRead.values) {
    if (!field.element.isConnected || formValue(field) === value) continue;
    const ticks = changesByItself(field.element);
    noteSelfChange(field.element);
    if (!ticks) throw new Refusal('a form value changed');
  }
}

/** @param {number} id */
export function targetOf(id) {
  const target = lastRead.targets.get(id);
  if (!target) throw new Refusal('the page was read again');
  return target;
}

/** @param {number} id @returns {Part} */
export function checkTarget(id) {
  forgetLabels();
  const { part, identity } = targetOf(id);
  if (![part.element, ...part.nodes].every((node) => node.isConnected)) throw new Refusal('the target was removed or replaced');
  const setting = settingOf(part.surface);
  if (!setting || !isShown(setting)) throw new Refusal('the target was hidden');
  // A button may count down in its own name.
  const steady = (/** @type {string} */ text) => (isTicker(part.element) ? text.replace(/\d+/g, '') : text);
  if (part.kind !== 'block' && steady(identity === null ? ownName(part) : identityOf(part)) !== steady(identity ?? part.text)) throw new Refusal("the target's name or state changed");
  checkValues();
  if (part.role !== 'scroller') checkScope(part);
  return part;
}

/** For a decision with no target. */
export function checkPage() {
  if (location.href !== lastRead.url) throw new Refusal('the address changed');
  checkValues();
}

/** For a key. @param {number} id The focused control, or 0 for none. */
export function checkFocus(id) {
  checkPage();
  if (focusedElement() !== lastRead.focus) throw new Refusal('the focus moved');
  if (id) checkTarget(id);
}

/** @param {Element | null | undefined} cover */
function coveredBy(cover) {
  if (!cover) return new Refusal('the target cannot be scrolled into view');
  return new Refusal(`the target is covered by <${cut(cover.localName, 40)}>`);
}

/** Waits for a part that has moved to come to rest. @param {Part} part */
async function comeToRest(part) {
  const end = performance.now() + STEADY_MS;
  let box = boxOf(part);
  for (;;) {
    const now = extentOf(part).getBoundingClientRect();
    if ((now.x === box.x && now.y === box.y) || performance.now() > end) return;
    box = now;
    await nextFrames(2);
  }
}

/** Checks the target, scrolls to it if need be, and finds where a pointer reaches it.
 * @param {number} id @param {boolean} [loosely] See `receives`. @returns {Promise<{part: Part, point: Point}>} */
export async function approach(id, loosely = false) {
  let part = checkTarget(id);
  let spot = findSpot(part, undefined, loosely);
  const { x, y } = extentOf(part).getBoundingClientRect();
  if (spot.point && x === boxOf(part).x && y === boxOf(part).y) return { part, point: spot.point };
  for (const block of /** @type {const} */ ([null, 'center', 'end', 'start'])) {
    if (block) part.surface.scrollIntoView({ block, inline: block === 'center' ? 'nearest' : 'center', behavior: 'instant' });
    else if (!spot.point) continue;
    await comeToRest(part);
    part = checkTarget(id);
    spot = findSpot(part, undefined, loosely);
    if (spot.point) return { part, point: spot.point };
  }
  throw coveredBy(spot.cover);
}

/** The press that is on its way. It is `sudden` if no move comes before it.
 * @type {{part: Part, sudden?: boolean, landed?: boolean} | null} */
let press = null;

/** Tells the runner what became of an input. @param {unknown} outcome */
export const giveReceipt = (outcome) => /** @type {any} */ (globalThis).jevRunReceipt(JSON.stringify(outcome));

/** The page can change between the aim and the press, or because the pointer arrives. @param {Event} event */
function screenPress(event) {
  if (!press || !event.isTrusted) return;
  if (press.landed === undefined) {
    const outer = event.composedPath().find((target) => target instanceof Element);
    // The path leaves out what is inside a closed root.
    const hit = outer && shadowOf(outer)?.mode === 'closed' ? elementAt(/** @type {MouseEvent} */ (event)) : outer;
    // A sudden press was given its target before the page's styles knew of the pointer.
    const isClear = !press.sudden || !(event instanceof MouseEvent) || receives(press.part, elementAt(event));
    press.landed = isClear && receives(press.part, hit ?? null);
    giveReceipt(press.landed);
  }
  if (press.landed) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Called at the document's start, to come before the page's own listeners, and again in case they were removed. */
export function screenPresses() {
  for (const type of POINTER_EVENTS) addEventListener(type, screenPress, true);
}

export const isAimed = () => press !== null;

/** @returns {boolean} Whether the last press reached its target. */
export function endPress() {
  const landed = press?.landed === true;
  press = null;
  return landed;
}

/** @param {{id: number, loosely?: boolean}} request */
export async function aim({ id, loosely }) {
  const { part, point } = await approach(id, loosely);
  screenPresses();
  // The pointer may have another frame to leave.
  const untracked = window === top && !frameElements.size && (ask('tracking', elementAt(point) ?? window) & UNTRACKED) !== 0;
  press = { part, sudden: untracked && !part.surface.matches(':hover') };
  beginAction();
  return { ...point, focused: focusedElement() === part.element, untracked: press.sudden };
}

/** Carries a point of a child frame into this one. A press that lands here instead is stopped.
 * @param {Point & {id: number}} request */
export async function aimThrough({ id, x, y }) {
  const frame = frameElements.get(id);
  const setting = frame?.isConnected && settingOf(frame);
  if (!frame || !setting) throw new Refusal("the target's frame was removed or hidden");
  const locate = () => {
    const box = contentBox(frame);
    return { x: box.x + x * box.scale, y: box.y + y * box.scale };
  };
  // Chromium routes input between processes by what it last drew.
  await nextFrames(2);
  if (elementAt(locate()) !== frame) {
    frame.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
    if (elementAt(locate()) !== frame) scrollBy({ top: locate().y - innerHeight / 2, behavior: 'instant' });
    await nextFrames(3);
  }
  const point = locate();
  if (elementAt(point) !== frame) throw coveredBy(elementAt(point));
  screenPresses();
  press = { part: newPart('frame', '', frame, setting) };
  beginAction();
  return point;
}
