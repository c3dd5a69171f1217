// What a control holds, and the states it is in.

import { faceOf } from './face.js';
import { labelsOf } from './names.js';
import { CHECKABLE, VALUED, hasEditContext, isEditor, isSelectButton } from './roles.js';
import { area, climb, eachChild, isShown, parentOf, referenced, settingOf, squeeze } from './tree.js';

const UNTYPED = ['button', 'submit', 'reset', 'image', 'checkbox', 'radio', 'file', 'hidden'];

/** @param {Element} element @returns {element is HTMLInputElement | HTMLTextAreaElement} */
export const isTextInput = (element) =>
  element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && !UNTYPED.includes(element.type));

/** Pages often hide these and let a label stand in. @param {Element} element */
export const isLabelDriven = (element) =>
  element instanceof HTMLInputElement && ['checkbox', 'radio', 'file'].includes(element.type);

/** Where an editor draws the text that it takes through this element, if it is one that keeps its text itself.
 * @param {Element} element */
function editorAround(element) {
  const isSink = (element.localName === 'textarea' && !element.matches('[role=searchbox], [role=combobox]')) || hasEditContext(element);
  if (!isSink) return null;
  const clip = element.parentElement && getComputedStyle(element.parentElement).overflow === 'hidden' ? element.parentElement : element;
  const hasRoom = [element, clip].map((at) => at.getBoundingClientRect()).every(({ width, height }) => width > 3 && height > 3);
  return hasRoom ? (hasEditContext(element) ? element : null) : element.checkVisibility() ? wrapperOf(element) : null;
}

/** The element that says whether the field is open: an input may leave that to the box around it. @param {Element} element */
export const comboboxOf = (element) =>
  (isTextInput(element) && !element.hasAttribute('aria-expanded') && element.parentElement?.closest('[role=combobox]')) || element;

/** @param {Element} element @param {string} role */
export function faceOfField(element, role) {
  if (element.localName === 'select' || (role !== 'combobox' && !isSelectButton(element, role) && !isTextInput(element))) return null;
  const isListed = !isTextInput(element) || role === 'combobox' || comboboxOf(element).matches('[role=combobox], [aria-haspopup=listbox]');
  return isListed || (element instanceof HTMLInputElement && element.type === 'text') ? faceOf(element, isListed) : null;
}

/** @param {Element} element */
export function kindOf(element) {
  if (element instanceof HTMLInputElement || element instanceof HTMLButtonElement) return element.type;
  if (editorAround(element)) return 'editor';
  if (element.localName === 'select' || element.localName === 'textarea') return element.localName;
  return isEditor(element) ? 'contenteditable' : '';
}

/** @param {Element} element @param {string} role */
export function isEditable(element, role) {
  if (element.getAttribute('aria-readonly') === 'true') return false;
  if (isTextInput(element)) return !element.readOnly;
  return isEditor(element) || role === 'slider' || role === 'spinbutton';
}

/** The text that a widget shows, without its list of options. @param {Element} element */
function faceText(element) {
  let text = '';
  eachChild(element, (child) => {
    if (child instanceof Text) text += child.data;
    if (!(child instanceof Element) || child.matches('[role=listbox], [aria-hidden=true], svg, label')) return;
    const { display, visibility } = getComputedStyle(child);
    if (display === 'none' || visibility !== 'visible') return;
    const inner = isTextInput(child) && child.type !== 'password' ? child.value : faceText(child);
    text += display === 'inline' ? inner : ` ${inner} `;
  });
  return text;
}

/** A password's too. @param {Element} element @param {string} role
 * @param {import('./face.js').Face | null} [face] @returns {string | null} */
export function valueOf(element, role, face = faceOfField(element, role)) {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label).join(', ');
  const editor = editorAround(element);
  if (editor) return /** @type {HTMLElement} */ (editor).innerText.trim();
  if (isTextInput(element)) return element.value || (face?.values.join(', ') ?? '');
  if (face && !element.querySelector('input:not([type=hidden], [aria-hidden=true])')) return face.values.join(', ');
  if (element instanceof HTMLInputElement) {
    return element.files ? [...element.files].map(({ name }) => name).join(', ') : null;
  }
  if (isEditor(element)) return /** @type {HTMLElement} */ (element).innerText.trim();
  if (role === 'listbox') {
    return [...element.querySelectorAll('[aria-selected=true]')].map((option) => squeeze(faceText(option))).join(', ');
  }
  if (!VALUED.has(role)) return null;
  return element.getAttribute('aria-valuenow') ?? squeeze(faceText(element));
}

/** @param {Element} element @param {string} attribute */
export function flagOf(element, attribute) {
  const value = element.getAttribute(attribute);
  return value === null || value === '' || value === 'undefined' ? null : value !== 'false';
}

/** @param {Element} element @param {string} role @returns {boolean | null} */
export function checkedOf(element, role) {
  if (element instanceof HTMLInputElement && ['checkbox', 'radio'].includes(element.type)) return element.checked;
  const value = element.getAttribute('aria-checked');
  return value !== null || CHECKABLE.has(role) ? value === 'true' : null;
}

/** @param {Element} element */
export const isDisabled = (element) => element.matches(':disabled') || element.closest('[aria-disabled=true]') !== null;

/** The states that make a decision about the control stale when they change. @param {Element} element @param {string} role */
export function statesOf(element, role) {
  const details = element.localName === 'summary' ? element.parentElement : null;
  const marks = [flagOf(element, 'aria-selected'), flagOf(element, 'aria-pressed'), flagOf(element, 'aria-current')];
  return {
    checked: checkedOf(element, role),
    selected: marks.includes(true) || marks.find((mark) => mark !== null),
    expanded: details instanceof HTMLDetailsElement ? details.open : flagOf(comboboxOf(element), 'aria-expanded'),
    disabled: isDisabled(element),
  };
}

/** @param {Element} element @param {string} role */
export function opensPopup(element, role) {
  const completes = (element.getAttribute('aria-autocomplete') ?? 'none') !== 'none' || element.hasAttribute('list');
  const isCustomCombobox = (role === 'combobox' && element.localName !== 'select') || comboboxOf(element) !== element;
  return completes || isCustomCombobox || flagOf(element, 'aria-haspopup') === true;
}

/** @param {Element} element */
export function submits(element) {
  const isButton = element instanceof HTMLButtonElement || element instanceof HTMLInputElement;
  if (!isButton || !['submit', 'image'].includes(element.type)) return false;
  return element.form !== null || climb(element, ({ localName }) => localName === 'form') !== null;
}

/** The rendered labels of a control. @param {Element} element @returns {Element[]} */
export function shownLabels(element) {
  return [...labelsOf(element), ...referenced(element, 'aria-labelledby')].filter((label) => {
    const setting = settingOf(label);
    return setting !== null && isShown(setting) && !setting.faint;
  });
}

/** The box that stands for a field too small to press, such as the hidden text area of a code editor.
 * @param {Element} element */
export function wrapperOf(element) {
  let wrapper = parentOf(element);
  for (let level = 0; wrapper && level < 3 && wrapper !== document.body; level++, wrapper = parentOf(wrapper)) {
    if (area(wrapper.getBoundingClientRect()) < 100) continue;
    const setting = settingOf(wrapper);
    return setting && isShown(setting) && !setting.faint ? wrapper : null;
  }
  return null;
}

/** All the boxes of a code that takes one character in each, if the field is one. @param {Element} field */
export function boxesAround(field) {
  const isBox = (/** @type {Element} */ input) => input instanceof HTMLInputElement && input.maxLength === 1;
  const group = isBox(field) ? climb(field, (around) => around.querySelectorAll('input').length > 1) : null;
  const boxes = [...(group?.querySelectorAll('input') ?? [])].filter(isBox);
  return boxes.length > 1 ? boxes : [];
}

/** Words that developers gave the control or its icon, not yet split. @param {Element} element @param {boolean} iconic */
export function hintsOf(element, iconic) {
  const attributes = ['id', 'name', 'class', 'autocomplete', 'data-testid', 'data-test-id', 'data-test', 'data-icon', 'data-direction'];
  const host = /** @type {ShadowRoot} */ (element.getRootNode()).host;
  const icons = iconic ? [...element.querySelectorAll('*')].slice(0, 4) : [];
  return [element, ...icons, ...(host ? [host] : [])]
    .flatMap((source) => {
      const address = source.localName === 'use' ? (source.getAttribute('href') ?? source.getAttribute('xlink:href')) : null;
      const style = iconic ? getComputedStyle(source) : null;
      const picture = /url\("([^"]*)"/.exec(`${style?.content} ${style?.backgroundImage}`)?.[1];
      const file = address ?? source.getAttribute('src') ?? picture ?? '';
      const stem = file.startsWith('data:') ? '' : file.replace(/\?.*/, '').replace(/.*[/#]/, '').replace(/\.\w+$/, '');
      return [...attributes.map((attribute) => source.getAttribute(attribute)), stem];
    })
    .filter(Boolean)
    .join(' ');
}
