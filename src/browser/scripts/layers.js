// What lies over what: which controls a pointer cannot reach, and what is behind a modal dialog or a backdrop.

import { elementAt, findSpot, receives } from './reach.js';
import { area, climb, holds, overlap, parentOf, viewport } from './tree.js';
import { boxOf, flatten } from './walk.js';

/** @typedef {import('./walk.js').Part} Part */

/** So many things outside a backdrop are tried, to tell it from a background. */
const WITNESSES = 4;

/** The bar or veil that the element is part of. @param {Element | null} element */
const pinnedAround = (element) => climb(element, (at) => /fixed|sticky/.test(getComputedStyle(at).position));

/** @param {import('./tree.js').Box} box */
const middleOf = ({ left, top, right, bottom }) => ({ x: (left + right) / 2, y: (top + bottom) / 2 });

/** @param {import('./tree.js').Box} box */
const hitInMiddle = (box) => elementAt(middleOf(overlap(box, viewport())));

/** For one observation. */
export class Layers {
  middle = { x: innerWidth / 2, y: innerHeight / 2 };
  /** @type {Map<Element, boolean>} */
  layersOnTop = new Map();
  hasInert = document.querySelector('[inert]') !== null;
  /** A modal dialog, or a fixed box over the whole viewport such as a dialog's backdrop. @type {Element | null} */
  veil = null;

  /** @param {Part[]} parts */
  constructor(parts) {
    const hits = [this.middle, { x: 2, y: innerHeight - 2 }].map(elementAt);
    const modal = climb(hits[0], (at) => at.matches('dialog:modal')) ?? document.querySelector('dialog:modal');
    const spans = (/** @type {Element} */ at) =>
      getComputedStyle(at).position === 'fixed' && area(at.getBoundingClientRect()) >= area(viewport()) * 0.9;
    this.veil = modal ?? hits.map((hit) => climb(hit, spans)).find(Boolean) ?? null;
    const outside = [];
    for (const part of this.veil && !modal ? parts.toReversed() : []) {
      const isOutside = part.kind !== 'block' && area(overlap(boxOf(part), part.setting.own)) && this.isBehind(part);
      if (isOutside && outside.push(part) === WITNESSES) break;
    }
    const isReached = (/** @type {Part} */ part) => holds(part.surface, hitInMiddle(boxOf(part)));
    if (outside.length && outside.every(isReached)) this.veil = null;
    // Some dialogs have no backdrop, and keep the pointer from the rest of the page by other means.
    const isMuted = document.body !== null && getComputedStyle(document.body).pointerEvents === 'none';
    const isModal = (/** @type {Part} */ { role, element }) =>
      role === 'dialog' && (isMuted || (element.getAttribute('aria-modal') === 'true' && holds(element, hits[0])));
    this.veil ??= parts.findLast(isModal)?.element ?? null;
  }

  /** @param {Part} layer */
  isOnTop(layer) {
    const { element } = layer;
    if (!this.layersOnTop.has(element)) {
      // A box that only places what is in it may have no size, or let the pointer through.
      const probes = [layer, ...flatten(layer).filter(({ kind }) => kind !== 'block').slice(0, 2)];
      const isReached = probes.some((probe) => area(boxOf(probe)) > 0 && holds(element, hitInMiddle(boxOf(probe))));
      const isNotice = flatten(layer).some(({ role, aria }) => role === 'alert' || aria === 'tooltip') && layer.setting.style.pointerEvents === 'none';
      this.layersOnTop.set(element, !holds(element, this.veil) && (isReached || isNotice));
    }
    return this.layersOnTop.get(element);
  }

  /** @param {Part} part */
  isBehind(part) {
    if (!this.veil || holds(this.veil, part.surface) || holds(part.surface, this.veil)) return false;
    for (let /** @type {Part | null} */ layer = part; layer; layer = layer.parent) {
      if (layer.setting.floats && this.isOnTop(layer)) return false;
    }
    return true;
  }

  /** Whether scrolling would bring the part out from under a bar. @param {Part} part @param {Element} cover */
  canScrollClear(part, cover) {
    const bar = pinnedAround(cover);
    if (!bar || holds(bar, part.surface)) return false;
    const fixed = getComputedStyle(bar).position === 'fixed';
    if (fixed && (part.setting.layer || this.isBehind(part))) return false;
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
    if (area(overlap(box, part.setting.own)) < Math.min(area(box) / 2, 2000) || !area(box)) return this.isBehind(part);
    // Hit tests are dear. One is enough for what lies under a backdrop, and for most that lies open.
    const middle = elementAt(middleOf(overlap(box, part.setting.own)));
    if (receives(part, middle, part.role === 'scroller')) return false;
    if (this.veil && holds(this.veil, middle) && this.isBehind(part)) return true;
    const { point, cover } = findSpot(part, part.setting.own, part.role === 'scroller');
    if (point || !cover) return false;
    // A disabled control often lets the pointer through, and so does one that a hover wakes.
    if (holds(cover, part.surface)) return this.isBehind(part) || !part.element.matches(':disabled, [aria-disabled=true]');
    return !this.canScrollClear(part, cover);
  }
}
