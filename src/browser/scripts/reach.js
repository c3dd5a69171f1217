// Where a pointer can reach a control, and what is in its way.

import { isLabelDriven, isTextInput, shownLabels } from './fields.js';
import { labelsOf } from './names.js';
import { isControl, roleOf } from './roles.js';
import { area, climb, holds, overlap, parentOf, shadowOf, viewport } from './tree.js';
import { extentOf, flatten } from './walk.js';

/** @typedef {import('./walk.js').Part} Part */
/** @typedef {{x: number, y: number}} Point */

/** As fractions of a box: its middle first. */
const SPOTS = [
  [0.5, 0.5],
  [0.15, 0.5],
  [0.85, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
  [0.04, 0.1],
  [0.96, 0.9],
];

/** The innermost element at a point, through shadow roots. @param {Point} point */
export function elementAt({ x, y }) {
  let hit = document.elementFromPoint(x, y);
  for (let root; hit && (root = shadowOf(hit)); ) {
    const host = hit;
    let inner = root.elementFromPoint(x, y);
    // Slotted text counts as its host's, which hides the control that it is shown in.
    if (inner === host) inner = root.elementsFromPoint(x, y).find((other) => other !== host && holds(host, other)) ?? null;
    if (!inner || !holds(host, inner)) break;
    hit = inner;
  }
  return hit;
}

/** Whether the element is drawn over a field as part of it: a placeholder, or the box of a styled checkbox.
 * @param {Element} hit @param {Element} field */
function decorates(hit, field) {
  if (!isTextInput(field) && !isLabelDriven(field)) return false;
  const wrapper = parentOf(field);
  if (!wrapper || !holds(wrapper, hit) || climb(hit, (element) => holds(element, field) || isPressed(element)) !== wrapper) {
    return false;
  }
  const small = wrapper.getBoundingClientRect().height <= field.getBoundingClientRect().height + 40;
  return small && area(hit.getBoundingClientRect()) <= area(wrapper.getBoundingClientRect());
}

/** @param {Element} element */
const isPressed = (element) => isControl(element, roleOf(element));

/** Whether a press on that element is a press on the part, and not on another control inside it.
 * @param {Part} part @param {Element | null} hit @param {boolean} [loosely] Anything inside it will do. */
export function receives(part, hit, loosely = false) {
  if (!hit) return false;
  const { element, surface } = part;
  if (hit === element) return true;
  if (part.kind === 'frame') return false;
  const own = [element, surface, ...labelsOf(element)];
  if (loosely && holds(surface, hit)) return true;
  if (part.role === 'scroller' || element.localName === 'select') return holds(element, hit);
  if (part.face && [...part.face.chips, ...part.children.filter(({ kind }) => kind === 'control').map((inner) => inner.element)].some((inner) => holds(inner, hit))) return false;
  const first = climb(hit, (at) => own.includes(at) || isPressed(at));
  if (first && own.includes(first)) return true;
  if (first && holds(element, first)) {
    // A wrapper with a role, such as a tab around a link, is pressed through its only control.
    const inner = flatten(part).filter((other) => other !== part && other.kind === 'control');
    return inner.length === 1 && inner[0].text === part.text;
  }
  return part.nodes.length ? holds(hit, element) && getComputedStyle(element).display === 'contents' : decorates(hit, element);
}

/** Where a label draws its checkbox, which may lie outside a label that has no words. @param {Element} label */
function drawnBoxOf(label) {
  const { position, left, top, width, height } = getComputedStyle(label, '::before');
  const holder = position === 'absolute' ? climb(label, (at) => getComputedStyle(at).position !== 'static') : null;
  const origin = holder?.getBoundingClientRect();
  return origin ? [new DOMRect(origin.x + parseFloat(left), origin.y + parseFloat(top), parseFloat(width), parseFloat(height))] : [];
}

/** @param {Part} part @returns {Generator<DOMRect>} */
function* surfacesOf(part) {
  if (part.face && part.surface !== part.element) yield part.element.getBoundingClientRect();
  // A tree item's box holds its children too, and may answer only on its label.
  const label = part.role === 'treeitem' ? flatten(part).find(({ kind, text }) => kind === 'text' && /[\p{L}\p{N}]/u.test(text)) : undefined;
  if (label) yield* extentOf(label).getClientRects();
  const own = extentOf(part).getClientRects();
  for (let at = 0; at < own.length && at < 3; at++) yield own[at];
  if (isLabelDriven(part.element)) for (const label of shownLabels(part.element)) yield* [...label.getClientRects(), ...drawnBoxOf(label)];
  for (const child of part.children.slice(0, 3)) if (child.kind !== 'control') yield* extentOf(child).getClientRects();
}

/** @param {Part} part @param {import('./tree.js').Box} [within] @param {boolean} [loosely]
 * @returns {{point?: Point, cover?: Element | null}} Neither, if none of it is in the viewport. */
export function findSpot(part, within = viewport(), loosely = false) {
  let cover;
  for (const surface of surfacesOf(part)) {
    const box = overlap(surface, within);
    if (area(box) < 2) continue;
    for (const [across, down] of SPOTS) {
      const point = { x: box.left + (box.right - box.left) * across, y: box.top + (box.bottom - box.top) * down };
      const hit = elementAt(point);
      if (receives(part, hit, loosely)) return { point };
      cover ??= hit;
    }
  }
  return { cover };
}
