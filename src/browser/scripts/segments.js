// A date or a time with a spin button for each unit, which a check reads as one field.

import { labelOf, labelsOf, readable } from './names.js';
import { eachChild, holds, parentOf } from './tree.js';

/** @typedef {{box: Element, parts: Element[]}} Segments */

const SEGMENT_LEVELS = 4;
/** With the marks that keep digits in their order. */
const SEPARATORS = /^[\s\p{Cf},]*[:/.–-][\s\p{Cf},:/.–-]*$/u;

/** @param {Element} element @param {(part: Element) => string | undefined} textOfPart @returns {string} */
function spelled(element, textOfPart) {
  let text = '';
  eachChild(element, (child) => {
    if (child instanceof Text) text += child.data;
    else if (child instanceof Element && getComputedStyle(child).display !== 'none') text += textOfPart(child) ?? spelled(child, textOfPart);
  });
  return text;
}

/** The boxes that hold several spin buttons, and between them only separators. @param {Element[]} fields */
export function segmentsAmong(fields) {
  const spinners = fields.filter((field) => field.matches('[role=spinbutton]'));
  /** @type {Map<Element, Segments>} */
  const found = new Map();
  /** @type {Set<Element>} */
  const placed = new Set();
  for (const spinner of spinners) {
    if (placed.has(spinner)) continue;
    /** @type {Segments | null} */
    let whole = null;
    // The ends of a range have a box each, inside the one that has the label.
    for (let level = 0, box = parentOf(spinner); box && level < SEGMENT_LEVELS; level++, box = parentOf(box)) {
      const around = box;
      const parts = spinners.filter((other) => holds(around, other));
      const isLarger = parts.length > (whole?.parts.length ?? 1);
      if (isLarger && SEPARATORS.test(spelled(box, (part) => (parts.includes(part) ? '' : undefined)))) whole = { box, parts };
      if (whole && labelOf(box)) break;
    }
    if (whole) found.set(whole.box, whole);
    for (const part of whole?.parts ?? []) placed.add(part);
  }
  return [...found.values()];
}

/** @param {Segments} segments @param {Element[]} fields */
export function segmentsState({ box, parts }, fields) {
  const names = labelsOf(parts[0]).map((label) => readable(label.textContent ?? ''));
  const isOwn = (/** @type {Element} */ around) => fields.every((field) => parts.includes(field) || !holds(around, field) || field.matches('[aria-hidden=true]'));
  let around = /** @type {Element | null} */ (box);
  for (let level = 0; around && level < SEGMENT_LEVELS && isOwn(around); level++, around = parentOf(around)) names.push(labelOf(around));
  const value = spelled(box, (part) => (part instanceof HTMLInputElement ? (parts.includes(part) ? part.value : '') : undefined));
  return {
    role: 'group',
    name: (names.find(Boolean) ?? '').toWellFormed(),
    aliases: [],
    piece: false,
    value: readable(value.replace(/\p{Cf}/gu, '')).toWellFormed(),
    invalid: [box, ...parts].some((part) => part.matches('[aria-invalid=true]')),
    messages: [],
    password: false,
  };
}
