// The page's side of entering a value: the focus, the selection, and that keys reach no other field.

import { actions, beginAction, nextTask, settle } from './changes.js';
import { boxesAround, isTextInput, opensPopup, valueOf } from './fields.js';
import { Refusal, aim, approach, endPress, giveReceipt, targetOf } from './guard.js';
import { lastRead } from './observe.js';
import { findSpot } from './reach.js';
import { isEditor, roleOf } from './roles.js';
import { focusedElement, holds } from './tree.js';

/** The typing that is under way.
 * @type {{field: Element, boxes: HTMLInputElement[], inserted: string, heard: boolean, strayed: boolean, rejected: boolean, reports: boolean} | null} */
let typing = null;

/** What a mask leaves of a text. @param {string} text */
const gist = (text) => text.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase();

/** @param {Event} event */
function screenKey(event) {
  if (!typing || !event.isTrusted) return;
  const { field } = typing;
  typing.heard = true;
  if (typing.boxes.some((box) => box === focusedElement())) return;
  if (!holds(field, focusedElement())) typing.strayed = true;
  else if (event instanceof InputEvent) typing.inserted ||= event.data ?? '';
  // A field that threw the pasted text away wants keys, and this one would be the wrong one to start with.
  else if (field instanceof HTMLInputElement && typing.inserted.length > 1) {
    typing.rejected = !gist(field.value).includes(gist(typing.inserted));
  }
  if (!typing.strayed && !typing.rejected) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Spares the runner a question. @param {Event} event */
async function reportTyping(event) {
  const begun = typing;
  if (!begun?.reports || !event.isTrusted) return;
  await nextTask();
  if (typing === begun) giveReceipt(typedSoFar());
}

export function screenKeys() {
  addEventListener('keyup', reportTyping, true);
  for (const type of ['keydown', 'beforeinput']) addEventListener(type, screenKey, true);
}

/** The target, or the field that the page put in its place when it got the focus. @param {import('./walk.js').Part} part */
function fieldFor(part) {
  const focus = focusedElement();
  if (holds(part.element, focus)) return part.element;
  const known = [...lastRead.values.keys()].some(({ element }) => element === focus);
  const takesText = focus && (isTextInput(focus) || isEditor(focus));
  if (takesText && (!known || (part.element.isConnected && !findSpot(part).point))) return focus;
  /** @type {HTMLElement} */ (part.element).focus();
  if (!holds(part.element, focusedElement())) throw new Refusal('the field does not keep the focus');
  return part.element;
}

/** Makes sure of the focus and selects the field's text.
 * @param {{id: number, wait?: boolean, oneKey?: boolean}} request `oneKey`: the typing has one key at most, which ends it. */
export async function beginTyping({ id, wait, oneKey = false }) {
  endPress();
  typing = null;
  const { part } = targetOf(id);
  if (wait) await settle(1);
  const field = fieldFor(part);
  screenKeys();
  beginAction(true);
  // An editor keeps a selection of its own, which only the keyboard's shortcut sets.
  const plain = isTextInput(field) && (field !== part.element || part.surface === field || field.localName === 'input');
  const boxes = boxesAround(field);
  const reports = oneKey && plain && !boxes.length;
  typing = { field, boxes, inserted: '', heard: false, strayed: false, rejected: false, reports };
  if (plain) field.select();
  return { selected: plain, boxes: boxes.length, length: (plain ? field.value : (valueOf(field, roleOf(field)) ?? '')).length, reports };
}

/** A field that has the focus needs no press, and its typing begins at once. @param {{id: number}} request */
export async function aimToType({ id }) {
  const at = await aim({ id });
  return [at, at.focused ? await beginTyping({ id, oneKey: true }) : null];
}

export function endTyping() {
  const typed = typedSoFar();
  typing = null;
  return typed;
}

function typedSoFar() {
  if (!typing) return null;
  const { field, boxes, heard, rejected } = typing;
  // Keys that went to another frame were not heard here.
  const strayed = typing.strayed || (!heard && !holds(field, focusedElement()));
  const role = roleOf(field);
  actions.awaitsOptions = opensPopup(field, role) && !field.hasAttribute('list');
  const value = boxes.length ? boxes.map((box) => box.value).join('') : field instanceof HTMLInputElement ? field.value : (valueOf(field, role) ?? '');
  return { value: value.toWellFormed(), strayed, rejected };
}

/** Changes a control whose picker is the browser's own, and tells the page as the browser would.
 * @param {number} id @param {(element: any) => void} change */
async function commit(id, change) {
  const element = /** @type {HTMLElement} */ ((await approach(id)).part.element);
  beginAction();
  element.focus();
  change(element);
  element.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  element.dispatchEvent(new Event('change', { bubbles: true }));
  return valueOf(element, '');
}

/** @param {{id: number, option: number}} request */
export const selectOption = ({ id, option }) =>
  commit(id, (/** @type {HTMLSelectElement} */ select) => {
    select.options[option].selected = !select.multiple || !select.options[option].selected;
  });

/** @param {{id: number, value: string}} request */
export const assignValue = ({ id, value }) =>
  commit(id, (/** @type {HTMLInputElement} */ input) => {
    input.value = value;
  });

/** Focuses a slider or spin button, which arrow keys then move. @param {{id: number}} request */
export async function beginStepping({ id }) {
  const element = /** @type {HTMLElement} */ ((await approach(id)).part.element);
  beginAction();
  element.focus();
  if (focusedElement() !== element) throw new Refusal('the control does not take the focus');
}

/** @param {{id: number}} request */
export async function steppedValue({ id }) {
  await settle(1);
  const { element, role } = targetOf(id).part;
  return focusedElement() === element ? valueOf(element, role) : null;
}
