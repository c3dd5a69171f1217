// The text that a person would read as the label of a field that has no name.

import { kindOf } from './fields.js';
import { CHECKABLE, isField } from './roles.js';
import { flatten } from './walk.js';

/** @typedef {import('./walk.js').Part} Part */

const LABEL_LENGTH = 80;
const LEVELS = 4;

/** @param {Part} part */
const isFieldPart = (part) => part.kind === 'control' && isField(part.element, part.role);

/** The text of a neighbour that is closest to the field. @param {Part | undefined} neighbour @param {boolean} after @param {RegExp} worded */
function closestText(neighbour, after, worded) {
  const parts = neighbour ? flatten(neighbour).filter(({ kind, children }) => kind !== 'block' || children.length) : [];
  if (parts.length > 8 || parts.some(isFieldPart)) return undefined;
  const texts = parts.filter(({ kind, text }) => kind === 'text' && worded.test(text));
  const text = texts.at(after ? 0 : -1);
  return text && !text.labels && text.text.length <= LABEL_LENGTH ? text : undefined;
}

/** @param {Part} field @returns {Part | undefined} */
export function nearbyLabel(field) {
  const sides = CHECKABLE.has(field.role) ? [1, -1] : [-1];
  // An editor has the numbers of its lines beside it.
  const worded = ['editor', 'contenteditable'].includes(kindOf(field.element)) ? /\p{L}/u : /[\p{L}\p{N}]/u;
  let part = field;
  for (let level = 0; part.parent && level < LEVELS; level++, part = part.parent) {
    const siblings = part.parent.children.filter((other) => other === part || other.aria !== 'toolbar');
    const place = siblings.indexOf(part);
    const header = part.role === 'cell' && siblings[place - 1]?.role !== 'header_cell' && siblings[0];
    const label =
      (header && header.role === 'header_cell' && closestText(header, true, worded)) ||
      sides.map((side) => closestText(siblings[place + side], side > 0, worded)).find(Boolean);
    if (label) return label;
    const crowded = siblings.length > 8 || siblings.some((other) => other !== part && flatten(other).some(isFieldPart));
    if (crowded || ['row', 'item', 'form', 'dialog'].includes(part.parent.role)) return undefined;
  }
  return undefined;
}
