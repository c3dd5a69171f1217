// The page's side of the focus, of scrolling, and of dragging.

import { beginAction, nextFrames, settle } from './changes.js';
import { Refusal, approach, checkTarget, targetOf } from './guard.js';
import { findSpot } from './reach.js';
import { area, climb, focusedElement, holds, parentOf, rootElement, viewport } from './tree.js';
import { extentOf } from './walk.js';

/** @typedef {import('./reach.js').Point} Point */

/** How far inside its destination's edge a thing is dropped, as a share of that. */
const INSET = 0.15;

/** @param {{id: number}} request @returns {boolean} Whether it, or something in it, has the focus. */
export function giveFocus({ id }) {
  const { element, surface } = checkTarget(id);
  beginAction();
  const inner = surface.querySelector('input, select, textarea, button, a[href], [tabindex], [contenteditable]');
  for (const candidate of [element, inner, climb(element, (at) => at.matches('[tabindex], a[href], button'))]) {
    /** @type {HTMLElement | null} */ (candidate)?.focus?.();
    if (candidate && holds(candidate, focusedElement())) return true;
  }
  return false;
}

export function takeFocus() {
  beginAction();
  /** @type {HTMLElement | null} */ (focusedElement())?.blur?.();
}

/** @param {Event} event */
function holdBack(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Before an Enter that is meant for the field alone. Its form's default button would be clicked for it.
 * @param {{id: number}} request */
export function beginAccept({ id }) {
  if (!giveFocus({ id })) throw new Refusal('the field does not keep the focus');
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  addEventListener('submit', holdBack, options);
  addEventListener('click', (event) => event.isTrusted && holdBack(event), options);
  addEventListener('keyup', () => listening.abort(), options);
  setTimeout(() => listening.abort(), 500);
}

/** @param {{id: number}} request */
export function scrollToTarget({ id }) {
  const { surface } = checkTarget(id);
  beginAction();
  surface.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
}

/** @param {{id: number, across: number, down: number}} request An id of 0 is the page. */
export function scrollScreen({ id, across, down }) {
  const element = id ? checkTarget(id).element : rootElement();
  const isPage = element === rootElement();
  beginAction();
  if (!isPage) element.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const top = down * 0.8 * Math.min(innerHeight, isPage ? innerHeight : element.clientHeight);
  (isPage ? window : element).scrollBy({ top, left: across * 0.8 * element.clientWidth, behavior: 'instant' });
}

/** The drag that is under way. `start` is where the destination was when the pointer set out for it.
 * @type {{source: DOMRect, start: DOMRect | null, forward: boolean, taken: boolean, end(): void} | null} */
let drag = null;

export const isDragging = () => drag !== null;

/** Many lists can be dragged only by a handle. @param {Element} source */
function handleOf(source) {
  const grips = (/** @type {Element} */ at) =>
    at.matches('[draggable=true], [aria-roledescription]') || /grab|move|all-scroll/.test(getComputedStyle(at).cursor);
  if (grips(source) && !source.matches('[draggable=true]')) return undefined;
  return [...source.querySelectorAll('*')].slice(0, 40).find((inner) => grips(inner) && area(inner.getBoundingClientRect()) > 0);
}

/** @param {{id: number}} request @returns {Promise<Point>} Where to take hold. */
export async function beginDrag({ id }) {
  const { part, point } = await approach(id, true);
  const handle = handleOf(part.surface)?.getBoundingClientRect();
  const listening = new AbortController();
  const changes = new MutationObserver(() => state.taken ||= true);
  const end = () => (listening.abort(), changes.disconnect());
  const state = { source: part.surface.getBoundingClientRect(), start: null, forward: false, taken: false, end };
  drag?.end();
  drag = state;
  const options = { capture: true, signal: listening.signal };
  addEventListener('drop', () => (state.taken = true), options);
  // What the page changes while the browser drags is no sign that it took the drop.
  addEventListener('dragstart', () => (changes.disconnect(), (state.taken = false)), options);
  changes.observe(document, { subtree: true, childList: true, attributes: true });
  beginAction();
  return handle ? { x: handle.x + handle.width / 2, y: handle.y + handle.height / 2 } : (findSpot(part).point ?? point);
}

/** The box that takes up the element's place among its neighbours, and whether those stand side by side.
 * @param {Element} element */
function slotOf(element) {
  const slot = climb(element, (at) => (parentOf(at)?.children.length ?? 2) > 1 && at.getBoundingClientRect().height > 0) ?? element;
  const [own, other] = [slot, slot.nextElementSibling ?? slot.previousElementSibling].map((at) => at?.getBoundingClientRect());
  return { slot, sideways: own !== undefined && other !== undefined && Math.abs(own.y - other.y) < own.height / 2 && other.width > 0 };
}

/**
 * Where to go next. A list that makes room as the pointer moves may shift the destination past the dragged thing;
 * the place to drop is then the one that the destination has moved to.
 * @param {{id: number, side: 'onto' | 'before' | 'after'}} request @returns {Promise<Point>}
 */
export async function dropPoint({ id, side }) {
  const { part } = targetOf(id);
  if (drag?.start) await settle(1);
  const { slot, sideways } = slotOf(part.surface);
  const measure = () => (side === 'onto' ? extentOf(part) : slot).getBoundingClientRect();
  const { right, bottom } = viewport();
  let box = measure();
  if (!drag?.start && (box.top < 0 || box.bottom > bottom || box.left < 0 || box.right > right)) {
    slot.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    await nextFrames(2);
    box = measure();
  }
  if (!drag) throw new Refusal('the drag has ended');
  const [lead, size] = /** @type {['x' | 'y', 'width' | 'height']} */ (sideways ? ['x', 'width'] : ['y', 'height']);
  drag.start ??= box;
  const shift = box[lead] - drag.start[lead];
  const hasPassed = Math.abs(shift) > Math.min(box[size], drag.source[size]) / 2 && (side === 'before') === shift < 0;
  const isSameList = Math.abs(sideways ? drag.source.y - box.y : drag.source.x - box.x) < 40;
  const aim = side === 'onto' ? (box.width && box.height ? box : drag.start) : hasPassed && isSameList ? box : drag.start;
  const share = side === 'onto' || aim !== drag.start ? 0.5 : side === 'before' ? INSET : 1 - INSET;
  const [x, y] = [aim.x + aim.width * (sideways ? share : 0.5), aim.y + aim.height * (sideways ? 0.5 : share)];
  return { x: Math.min(Math.max(x, 1), right - 1), y: Math.min(Math.max(y, 1), bottom - 1) };
}

/** @returns {boolean} Whether the page showed any sign of taking part. */
export function endDrag() {
  const ended = drag;
  drag = null;
  ended?.end();
  return ended?.taken === true;
}
