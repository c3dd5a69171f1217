// Makes each control one thing: a custom select takes in what is drawn in its box, and a tree item shows its caret.

import { faceOfField } from './fields.js';
import { generatedText } from './names.js';
import { area, holds, settingOf } from './tree.js';
import { adopt, boxOf, flatten, newPart } from './walk.js';

/** @typedef {import('./walk.js').Part} Part */

/** In pixels, the least and the most that a caret measures. */
const CARET = [6, 48];

/** The texts, the controls and the popups of a part, without the boxes and wrappers around them.
 * @param {Part} part @param {Part} field @returns {Part[]} */
function contentsOf(part, field) {
  const isPopup = part.role === 'menu' || part.role === 'dialog' || (part.role === 'overlay' && boxOf(part).height > boxOf(field).height * 1.5);
  const isWrapper = part.kind === 'block' || part.role === 'combobox' || part.role === 'option' || (part.role === 'clickable' && flatten(part).some((inner) => inner === field || (inner.kind === 'text' && /[\p{L}\p{N}]/u.test(inner.text))));
  if (part === field) return [];
  return (isWrapper && !isPopup) || flatten(part).includes(field) ? part.children.flatMap((child) => contentsOf(child, field)) : [part];
}

/** @param {Part} field */
function takeInShell(field) {
  const { shell } = /** @type {import('./face.js').Face} */ (field.face);
  const setting = settingOf(shell);
  if (shell === field.element || !setting) return;
  let branch = field;
  while (branch.parent?.parent && holds(shell, branch.parent.element)) branch = branch.parent;
  const parent = branch.parent;
  if (!parent) return;
  const inside = parent.children.filter((child) => child === branch || holds(shell, child.element));
  Object.assign(field, { surface: shell, setting, box: null, shape: branch.shape, marks: [...field.marks, ...(branch === field ? [] : branch.marks)] });
  const contents = inside.flatMap((child) => contentsOf(child, field));
  const popups = contents.filter(({ kind }) => kind === 'block');
  parent.children = parent.children.flatMap((child) => (child === branch ? [field, ...popups] : inside.includes(child) ? [] : [child]));
  for (const part of [field, ...popups]) part.parent = parent;
  for (const part of contents) if (!popups.includes(part)) adopt(field, part);
}

/** Whether it draws something, as an indent does not. @param {Element} element */
function showsSign(element) {
  if (element.matches('i, svg, img, :has(i, svg, img)') || element.textContent?.trim()) return true;
  const [own, outer] = [getComputedStyle(element), getComputedStyle(element.parentElement ?? element)];
  return own.backgroundImage !== 'none' || (own.cursor === 'pointer' && outer.cursor !== 'pointer') || generatedText(element, '::before') !== '';
}

/** The first small thing without words that stands before the item's label. @param {Part} item */
function offerCaret(item) {
  const label = flatten(item).find(({ kind }) => kind === 'text');
  if (!label) return;
  const [edge, row] = [boxOf(label).left, boxOf(label).bottom];
  const caret = [...item.element.querySelectorAll('*')].slice(0, 20).find((element) => {
    const box = element.getBoundingClientRect();
    const isSmall = [box.width, box.height].every((side) => side >= CARET[0] && side <= CARET[1]);
    return isSmall && showsSign(element) && box.right <= edge + 1 && box.top < row && !/[\p{L}\p{N}]/u.test(element.textContent ?? '');
  });
  const setting = caret && area(caret.getBoundingClientRect()) && settingOf(caret);
  const isKnown = (/** @type {Part} */ { kind, element }) => kind === 'control' && element !== item.element && (holds(element, caret ?? null) || holds(caret ?? element, element));
  if (!caret || !setting || flatten(item).some(isKnown)) return;
  item.children.unshift({ ...newPart('control', 'button', caret, setting), parent: item, solid: true, isCaret: true });
}

/** @param {Part} root */
export function makeWhole(root) {
  for (const part of flatten(root)) {
    if (part.kind !== 'control') continue;
    if (part.role === 'treeitem' && part.element.hasAttribute('aria-expanded')) offerCaret(part);
    part.face = faceOfField(part.element, part.role);
    if (part.face) takeInShell(part);
  }
}
