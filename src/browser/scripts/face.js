// A custom select or a tag input as a person sees it: one box that shows a placeholder, a choice or chips.

import { labelsOf, readable } from './names.js';
import { area, climb, eachChild, holds, parentOf, referenced } from './tree.js';

/**
 * @typedef {object} Face
 * @property {Element} shell The box that is drawn as the field.
 * @property {string[]} values
 * @property {string} placeholder
 * @property {Element[]} chips What a press must stay clear of, since it may take a choice away.
 */

const SHELL_LEVELS = 5;
const TALLEST = 200;
/** Text whose colour is no further than this from its ground, from 0 to 1, is greyed out. */
const GREYED = 0.52;
const FIELDS = 'input:not([type=hidden], [type=checkbox], [aria-hidden=true], [tabindex="-1"]), textarea, select:not([aria-hidden=true])';
const POPUPS = '[role=listbox], [role=menu], [role=dialog], [role=tree], [role=tooltip]';

/** @param {string} colour @returns {[number, number]} Its lightness and opacity. */
function shade(colour) {
  const [first = 0, second = 0, third = 0, alpha = 1] = (colour.match(/[\d.]+/g) ?? []).map(Number);
  if (colour.startsWith('okl')) return [first, alpha];
  return [(0.3 * first + 0.59 * second + 0.11 * third) / (colour.startsWith('rgb') ? 255 : 1), alpha];
}

/** @param {Element} element */
const isFilled = (element) => shade(getComputedStyle(element).backgroundColor)[1] > 0;

/** @param {Element} element */
function isGreyed(element) {
  const ground = climb(element, (at) => shade(getComputedStyle(at).backgroundColor)[1] > 0.5);
  const { color, opacity } = getComputedStyle(element);
  const [lightness, alpha] = shade(color);
  return Math.abs(lightness - (ground ? shade(getComputedStyle(ground).backgroundColor)[0] : 1)) * alpha * Number(opacity) <= GREYED;
}

/** @param {Element} element */
function hasEdge(element) {
  const { borderBottomWidth, borderBottomColor, boxShadow } = getComputedStyle(element);
  return (parseFloat(borderBottomWidth) > 0 && shade(borderBottomColor)[1] > 0) || boxShadow !== 'none';
}

/** Whether it looks like a field, by its own edge or fill or by one that is laid over it. @param {Element} element */
function isDrawn(element) {
  const size = area(element.getBoundingClientRect());
  const isOverlay = (/** @type {Element} */ child) =>
    getComputedStyle(child).position === 'absolute' && child.localName !== 'input' && area(child.getBoundingClientRect()) >= size * 0.9;
  const underlined = parseFloat(getComputedStyle(element, '::before').borderBottomWidth) > 0;
  return hasEdge(element) || isFilled(element) || underlined || [...element.children].some((child) => isOverlay(child) && !child.matches(POPUPS) && (child.localName === 'fieldset' || !child.textContent?.trim()));
}

/** Whether it is there for the keyboard alone, in a box too small to show it. @param {Element} input */
function isTucked(input) {
  const box = parentOf(input);
  return box !== null && getComputedStyle(box).overflow === 'hidden' && area(box.getBoundingClientRect()) <= 4;
}

/** The box around an input that has no edge of its own. @param {Element} input */
function shellOf(input) {
  if (hasEdge(input) && input.getBoundingClientRect().width > 8 && getComputedStyle(input).opacity !== '0' && !isTucked(input)) return null;
  let around = parentOf(input);
  for (let level = 0; around && level < SHELL_LEVELS && around !== document.body; level++, around = parentOf(around)) {
    const isRival = (/** @type {Element} */ other) => other !== input && !other.closest(POPUPS) && area(other.getBoundingClientRect()) > 4;
    if (around.getBoundingClientRect().height > TALLEST || [...around.querySelectorAll(FIELDS)].some(isRival)) return null;
    if (around.getAttribute('role') === 'combobox' || isDrawn(around)) return around;
  }
  return null;
}

/** Each element in the shell that shows text of its own, but for labels, icons and popups.
 * @param {Element} shell @param {Element} field */
function wordedIn(shell, field) {
  const labels = [...labelsOf(field), ...referenced(field, 'aria-labelledby').filter((label) => !holds(field, label) && field.localName === 'input')];
  const bounds = shell.getBoundingClientRect();
  /** @type {{element: Element, text: string}[]} */
  const found = [];
  const visit = (/** @type {Element} */ element) => {
    let text = '';
    eachChild(element, (child) => {
      if (child instanceof Text) text += child.data;
      if (!(child instanceof Element) || labels.includes(child) || child.matches(`${POPUPS}, svg, label, legend, [aria-live]`)) return;
      const { display, visibility, opacity } = getComputedStyle(child);
      if (display === 'none' || visibility !== 'visible' || opacity === '0') return;
      if (display === 'inline' && !child.children.length && !child.matches('a, [aria-hidden=true], [role]') && getComputedStyle(element).display !== 'contents' && !isFilled(child)) text += child.textContent;
      else visit(child);
    });
    const box = element.getBoundingClientRect();
    const shows = getComputedStyle(element).display === 'contents' || (box.width > 1 && box.top >= bounds.top - 4 && box.top < bounds.bottom);
    if (shows && /[\p{L}\p{N}]/u.test(text)) found.push({ element, text: readable(text.replace(/^\s*[×✕✖]|[×✕✖]\s*$/g, '')) });
  };
  visit(shell);
  return found.sort((a, b) => (a.element.compareDocumentPosition(b.element) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
}

/**
 * @param {Element} field An input, or an element that is a combobox by itself.
 * @param {boolean} listed Whether it says that it has a list. Otherwise only chips are its choices.
 * @returns {Face | null}
 */
export function faceOf(field, listed) {
  const isInput = field.matches('input, textarea');
  const shell = isInput ? shellOf(field) : field;
  if (!shell) return null;
  const [own, described] = [field.getBoundingClientRect(), referenced(field, 'aria-describedby')];
  /** @type {Face} */
  const face = { shell, values: [], placeholder: '', chips: [] };
  /** @type {Set<Element>} */
  const chips = new Set();
  for (const { element, text } of wordedIn(shell, field)) {
    const chip = climb(element, (at) => at === shell || holds(at, field) || isFilled(at) || hasEdge(at));
    const isChip = chip !== null && chip !== shell && !holds(chip, field);
    const box = element.getBoundingClientRect();
    const leads = !isInput || box.left <= own.left + 16 || box.bottom <= own.top + 4 || own.width < 8 || isTucked(field);
    const isRemovable = isChip && (chip.querySelector('button, svg, i, [role=button]') !== null || /[×✕]/.test(chip.textContent ?? ''));
    if (!leads || (!listed && !isRemovable) || (isChip && chips.has(chip))) continue;
    const isMarked = element.closest('[data-placeholder]') !== null || described.includes(element);
    const isTitled = element.closest('[title]')?.getAttribute('title') === text || field.matches(':disabled, [aria-disabled=true], [aria-expanded=true]:not(:placeholder-shown)') && !isInput;
    if (isChip) chips.add(chip);
    if (!isChip && (isMarked || (isGreyed(element) && !isTitled))) face.placeholder ||= text;
    else face.values.push(text.replace(/,$/, ''));
  }
  face.chips = [...chips];
  // Words that are only styled apart are one choice.
  if (!isInput && !chips.size && face.values.length > 1) face.values = [face.values.join(' ')];
  return listed || chips.size ? face : null;
}
