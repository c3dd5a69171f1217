// What a person does in the window while a task is recorded.
//
// A press is held back from the page and reported, so that the runner can name its target on the page as it was and
// then do that very sentence. Typing, and the browser's own lists and pickers, reach the page and are only reported.

import { isTextInput } from './fields.js';
import { isDragging } from './gesture.js';
import { isAimed } from './guard.js';
import { lastRead } from './observe.js';
import { elementAt, receives } from './reach.js';
import { isEditor } from './roles.js';
import { climb, focusedElement, holds, idOf, rootElement } from './tree.js';

const HELD_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'dblclick', 'auxclick', 'contextmenu'];
const PICKER_TYPES = ['date', 'time', 'datetime-local', 'month', 'week', 'range', 'color'];
const SECOND_CLICK_MS = 250;
const DRAG_PIXELS = 12;

/** What the pointer was on, by its id. @type {Map<number, Element>} */
const pointed = new Map();
/** The press that is being held back. @type {{hit: Element, x: number, y: number} | null} */
let heldPress = null;
/** A click that may yet become a double one. @type {{hit: Element, gesture: object, timer: number} | null} */
let firstClick = null;
/** A password is reported once it is whole: each of its beginnings would be a secret too. @type {Element | null} */
let unreported = null;

/** @param {object} gesture @param {boolean} [held] */
function sendGesture(gesture, held = false) {
  /** @type {any} */ (globalThis).jevRunHand(JSON.stringify({ ...gesture, held }));
}

function sendPending() {
  if (firstClick) {
    clearTimeout(firstClick.timer);
    sendGesture(firstClick.gesture, true);
  }
  if (unreported) sendTyping(unreported, true);
  firstClick = unreported = null;
}

/** @param {Element} field @param {boolean} secret */
function sendTyping(field, secret) {
  const text = isTextInput(field) ? field.value : /** @type {HTMLElement} */ (field).innerText;
  sendGesture({ kind: 'type', node: idOf(field), text: text.toWellFormed(), secret });
}

/** @param {Element | null} element */
const typedIn = (element) => (element && isTextInput(element) ? element : climb(element, isEditor));

/** @param {Element} element */
const isBrowsersOwn = (element) => element.closest('select') !== null || (element instanceof HTMLInputElement && PICKER_TYPES.includes(element.type));

/** @param {MouseEvent | KeyboardEvent} event */
function modifiersOf({ ctrlKey, altKey, shiftKey, metaKey }) {
  return Object.entries({ Control: ctrlKey, Alt: altKey, Shift: shiftKey, Meta: metaKey }).flatMap(([name, down]) => (down ? [name] : []));
}

/** @param {Element} hit */
function markPointed(hit) {
  pointed.set(idOf(hit), hit);
  return idOf(hit);
}

/** @param {MouseEvent} event @param {Element} hit */
function isOnScrollBar(event, hit) {
  const { left, top } = hit.getBoundingClientRect();
  const scrolls = hit.scrollHeight > hit.clientHeight || hit.scrollWidth > hit.clientWidth;
  const outside = event.x - left >= hit.clientLeft + hit.clientWidth || event.y - top >= hit.clientTop + hit.clientHeight;
  return hit === rootElement() || (hit.clientWidth > 0 && scrolls && outside);
}

/** @param {MouseEvent} event */
function beginPress(event) {
  const hit = elementAt(event);
  heldPress = null;
  if (hit !== firstClick?.hit) sendPending();
  if (!hit || isBrowsersOwn(hit) || isOnScrollBar(event, hit)) return;
  const field = typedIn(hit);
  if (field) sendGesture({ kind: 'press', node: idOf(field), click: 'single' });
  else heldPress = { hit, x: event.x, y: event.y };
}

/** @param {MouseEvent} event @param {NonNullable<typeof heldPress>} press */
function releasePress(event, { hit, x, y }) {
  const [node, end] = [markPointed(hit), elementAt(event)];
  const gesture = { kind: 'press', node, click: event.button === 2 ? 'right' : 'single', holding: modifiersOf(event).join('+') || null };
  if (end && end !== hit && Math.hypot(event.x - x, event.y - y) > DRAG_PIXELS) {
    sendGesture({ kind: 'drag', node, to: markPointed(end) }, true);
  } else if (firstClick) {
    firstClick.gesture = { ...gesture, click: 'double' };
    sendPending();
  } else {
    firstClick = { hit, gesture, timer: setTimeout(sendPending, SECOND_CLICK_MS) };
  }
}

/** @param {MouseEvent} event */
function hearPointer(event) {
  if (isAimed() || isDragging()) return void (heldPress = null);
  if (event.type === 'pointerdown') beginPress(event);
  // A key presses a button with a click that has no count.
  if (!heldPress || (event.type === 'click' && event.detail === 0)) return;
  if (event.type === 'pointerup') releasePress(event, heldPress);
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {Event} event */
function hearEntry(event) {
  const [target] = event.composedPath();
  const field = target instanceof Element ? typedIn(target) : null;
  if (field !== unreported) sendPending();
  if (target instanceof HTMLSelectElement) {
    sendGesture({ kind: 'choose', node: idOf(target), labels: [...target.selectedOptions].map(({ label }) => label.toWellFormed()) });
  } else if (field?.matches('[type=password], [autocomplete*=password]')) unreported = field;
  else if (field) sendTyping(field, false);
}

/** Whether the key does more than edit a text, move the focus or scroll. @param {KeyboardEvent} event @param {Element | null} focus */
function isStep(event, focus) {
  const { key, ctrlKey, metaKey } = event;
  if (event.isComposing || /^(Tab|Control|Alt|AltGraph|Shift|Meta|CapsLock|Dead|Process|Unidentified)$/.test(key)) return false;
  if (focus && isBrowsersOwn(focus)) return key === 'Enter' && focus instanceof HTMLInputElement;
  if (!typedIn(focus)) return (focus !== null && focus !== document.body) || !/^(Arrow|Page|Home|End| )/.test(key);
  if (ctrlKey || metaKey) return !/^([acvxyz]$|Arrow|Home|End|Backspace|Delete)/i.test(key);
  return key === 'Escape' || (focus instanceof HTMLInputElement && /^(Enter|ArrowUp|ArrowDown)$/.test(key));
}

/** @param {KeyboardEvent} event */
function hearKey(event) {
  const focus = focusedElement();
  if (!isStep(event, focus)) return;
  sendPending();
  const held = modifiersOf(event).filter((name) => name !== 'Shift' || event.key.length > 1);
  const node = focus && focus !== document.body ? idOf(focus) : null;
  sendGesture({ kind: 'key', node, keys: [...held, event.key === ' ' ? 'Space' : event.key].join('+') });
}

/** Called at the document's start, to come before the page's own listeners. */
export function hearHand() {
  /** @type {(type: string, hear: (event: any) => void) => void} */
  const on = (type, hear) => addEventListener(type, (event) => 'jevRunHand' in globalThis && event.isTrusted && hear(event), true);
  for (const type of HELD_EVENTS) on(type, hearPointer);
  on('input', hearEntry);
  on('keydown', hearKey);
  on('focusout', () => unreported && sendPending());
}

/** What the last read calls the thing that a held press was on: its control, else its text, else its block.
 * @param {number} id @returns {number | undefined} */
export function pointedAt(id) {
  const [hit, targets] = [pointed.get(id), [...lastRead.targets]];
  if (!hit?.isConnected) return undefined;
  const control = targets.findLast(([, { part }]) => part.kind === 'control' && part.role !== 'scroller' && receives(part, hit));
  const text = targets.find(([, { part }]) => part.nodes.some((node) => node.parentElement === hit));
  const block = targets.findLast(([, { part }]) => part.kind === 'block' && part.role !== 'box' && holds(part.element, hit));
  return (control ?? text ?? block)?.[0];
}
