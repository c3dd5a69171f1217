// Where a pointer can reach a control, and what is in its way.

import { isLabelDriven, isTextInput, shownLabels } from './fields.js';
import { labelsOf } from './names.js';
import { isControl, roleOf } from './roles.js';
import { area, climb, holds, overlap, parentOf, shadowOf, viewport } from './tree.js';
import { boxOf, extentOf, flatten } from './walk.js';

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
 * @param {Part} part @param {Element | null} hit */
export function receives(part, hit) {
  if (!hit) return false;
  const { element, surface } = part;
  if (hit === element) return true;
  if (part.kind === 'frame') return false;
  const own = [element, surface, ...labelsOf(element)];
  if (part.role === 'scroller' || element.localName === 'select') return holds(element, hit);
  const first = climb(hit, (at) => own.includes(at) || isPressed(at));
  if (first && own.includes(first)) return true;
  if (first && holds(element, first)) {
    // A wrapper with a role, such as a tab around a link, is pressed through its only control.
    const inner = flatten(part).filter((other) => other !== part && other.kind === 'control');
    return inner.length === 1 && inner[0].text === part.text;
  }
  return part.nodes.length ? holds(hit, element) && getComputedStyle(element).display === 'contents' : decorates(hit, element);
}

/** @param {Part} part @returns {Generator<DOMRect>} */
function* surfacesOf(part) {
  yield* [...extentOf(part).getClientRects()].slice(0, 3);
  if (isLabelDriven(part.element)) for (const label of shownLabels(part.element)) yield* label.getClientRects();
  for (const child of part.children.slice(0, 3)) if (child.kind !== 'control') yield* extentOf(child).getClientRects();
}

/** @param {Part} part @param {import('./tree.js').Box} [within]
 * @returns {{point?: Point, cover?: Element | null}} Neither, if none of it is in the viewport. */
export function findSpot(part, within = viewport()) {
  let cover;
  for (const surface of surfacesOf(part)) {
    const box = overlap(surface, within);
    if (area(box) < 2) continue;
    for (const [across, down] of SPOTS) {
      const point = { x: box.left + (box.right - box.left) * across, y: box.top + (box.bottom - box.top) * down };
      const hit = elementAt(point);
      if (receives(part, hit)) return { point };
      cover ??= hit;
    }
  }
  return { cover };
}

/** The bar or veil that the element is part of. @param {Element | null} element */
const pinnedAround = (element) => climb(element, (at) => /fixed|sticky/.test(getComputedStyle(at).position));

/** Judges which controls are covered, for one observation. */
export class Covers {
  middle = { x: innerWidth / 2, y: innerHeight / 2 };
  /** @type {Map<Element, boolean>} */
  layersOnTop = new Map();
  hasInert = document.querySelector('[inert]') !== null;
  /** A fixed box over the whole viewport, such as the backdrop of a dialog. */
  veil = this.findVeil();

  findVeil() {
    const hits = [this.middle, { x: 2, y: innerHeight - 2 }].map(elementAt);
    const modal = climb(hits[0], (at) => at.matches('dialog:modal')) ?? document.querySelector('dialog:modal');
    const spans = (/** @type {Element} */ at) =>
      getComputedStyle(at).position === 'fixed' && area(at.getBoundingClientRect()) >= area(viewport()) * 0.9;
    return modal ?? hits.map((hit) => climb(hit, spans)).find(Boolean) ?? null;
  }

  /** @param {Element} layer */
  isOnTop(layer) {
    if (!this.layersOnTop.has(layer)) {
      const { left, top, right, bottom } = overlap(layer.getBoundingClientRect(), viewport());
      this.layersOnTop.set(layer, holds(layer, elementAt({ x: (left + right) / 2, y: (top + bottom) / 2 })));
    }
    return this.layersOnTop.get(layer);
  }

  /** @param {Part} part */
  isVeiled({ surface, setting: { layer } }) {
    return this.veil !== null && !holds(this.veil, surface) && !(layer && this.isOnTop(layer));
  }

  /** Whether scrolling would bring the part out from under a bar. @param {Part} part @param {Element} cover */
  canScrollClear(part, cover) {
    const bar = pinnedAround(cover);
    if (!bar || holds(bar, part.surface)) return false;
    const fixed = getComputedStyle(bar).position === 'fixed';
    if (fixed && (part.setting.layer || this.isVeiled(part))) return false;
    const below = bar.getBoundingClientRect().top > this.middle.y;
    const scroller = climb(parentOf(part.surface), (at) => {
      if (!fixed && at.scrollWidth > at.clientWidth + 1 && /auto|scroll/.test(getComputedStyle(at).overflowX)) return true;
      if (at !== document.scrollingElement && !/auto|scroll/.test(getComputedStyle(at).overflowY)) return false;
      const room = at.scrollHeight - at.clientHeight;
      return fixed ? (below ? room - at.scrollTop : at.scrollTop) > 1 : room > 1;
    });
    return scroller !== null;
  }

  /** @param {Part} part */
  isCovered(part) {
    if (this.hasInert && climb(part.surface, (at) => at.hasAttribute('inert'))) return true;
    const box = boxOf(part);
    // Of a control at the edge, too little shows to tell.
    if (area(overlap(box, part.setting.own)) < Math.min(area(box) / 2, 2000) || !area(box)) return this.isVeiled(part);
    const { point, cover } = findSpot(part, part.setting.own);
    if (point || !cover) return false;
    // A disabled control often lets the pointer through, and so does one that a hover wakes.
    if (holds(cover, part.surface)) return this.isVeiled(part) || !part.element.matches(':disabled, [aria-disabled=true]');
    return !this.canScrollClear(part, cover);
  }
}
