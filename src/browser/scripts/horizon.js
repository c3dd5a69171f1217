// On a very large page, which parts the walk may pass over: those far from view that nothing points to.

import { elementAt } from './reach.js';
import { climb, focusedElement, parentOf, shadowOf, squeeze } from './tree.js';

/** In elements: a page up to this size is walked whole; of a larger one, about so many around the viewport are. */
const [WHOLE_PAGE, NEAR] = [8000, 2000];
const SAMPLES = 200;
/** Siblings between two that are far off and so many apart are far off too. */
const STRIDE = 16;
/** A row or card has at most so many elements. */
const GROUP = 40;
/** How many far-off mentions are kept, and how many landmarks at each end of the page. */
const [MENTIONS, LANDMARKS] = [100, 40];
const LANDMARK = 'input, select, textarea, [contenteditable], [type=submit], iframe, dialog[open], [role$=dialog], h1, h2';
const CONTROL = 'a[href], button, input, select, textarea';
/** As fractions of the viewport, the edges among them: bars are fixed there. */
const PROBES = [0.02, 0.5, 0.98];

/** @param {Element} element @returns {number | null} How far below the viewport it is, or if negative above; null without a box. */
function offsetOf(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top || bottom ? Math.max(0, top - innerHeight) + Math.min(0, bottom) : null;
}

/** The document and its shadow roots, and all their elements. */
function survey() {
  /** @type {(Document | ShadowRoot)[]} */
  const roots = [document];
  /** @type {Element[]} */
  const elements = [];
  for (const root of roots) {
    const found = root.querySelectorAll('*');
    for (let at = 0, count = found.length; at < count; at++) {
      const element = found[at];
      elements.push(element);
      const shadow = shadowOf(element);
      if (shadow) roots.push(shadow);
    }
  }
  return { roots, elements };
}

/** The distance within which the nearest elements lie, judged by a sample. @param {Element[]} elements */
function reachOf(elements) {
  const share = elements.length / SAMPLES;
  // An even stride could fall on the same cell of every row.
  const sample = Array.from({ length: SAMPLES }, (_, at) => elements[Math.floor((at + ((at * 0.618) % 1)) * share)]);
  const distances = sample.flatMap((element) => offsetOf(element) ?? []).map(Math.abs);
  if (distances.length * share <= WHOLE_PAGE) return Infinity;
  return Math.max(innerHeight, distances.sort((a, b) => a - b)[Math.floor(NEAR / share)]);
}

/** The elements whose words the goal mentions, grouped by those words.
 * @param {Document | ShadowRoot} root @param {(text: string) => boolean} mentioned @returns {Element[][]} */
function mentionsIn(root, mentioned) {
  /** @type {[string, Element][]} */
  const found = [];
  const note = (/** @type {string} */ text, /** @type {Node} */ node) => {
    const element = mentioned(squeeze(text)) && (node instanceof Element ? node : parentOf(node));
    if (element) found.push([text, element]);
  };
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node; (node = texts.nextNode()); ) note(/** @type {Text} */ (node).data, node);
  for (const element of root.querySelectorAll('[aria-label]')) note(element.ariaLabel ?? '', element);
  return [...Map.groupBy(found, ([text]) => text).values()].map((alike) => alike.map(([, element]) => element));
}

export class Horizon {
  reach = Infinity;
  /** What leads to something far off that is wanted. @type {Set<Element>} */
  paths = new Set();
  /** The rows and cards around those things. @type {Set<Element>} */
  groups = new Set();
  /** @type {Set<Element>} */
  passed = new Set();
  /** Roughly how many controls a page has that is not walked whole. */
  controls = 0;

  /** @param {(text: string) => boolean} mentioned */
  constructor(mentioned) {
    const { roots, elements } = survey();
    if (elements.length > WHOLE_PAGE) this.reach = reachOf(elements);
    if (this.reach === Infinity) return;
    const mentions = roots.flatMap((root) => mentionsIn(root, mentioned)).sort((a, b) => a.length - b.length);
    const landmarks = roots.flatMap((root) => [...root.querySelectorAll(LANDMARK)]);
    for (const root of roots) this.controls += root.querySelectorAll(CONTROL).length;
    const inView = PROBES.flatMap((x) => PROBES.map((y) => elementAt({ x: x * innerWidth, y: y * innerHeight })));
    const ends = [...landmarks.slice(0, LANDMARKS), ...landmarks.slice(-LANDMARKS), elements.at(-1)];
    for (const element of [...mentions.flat().slice(0, MENTIONS), ...ends, ...inView, focusedElement()]) this.keep(element);
  }

  /** @param {Element | null | undefined} element */
  keep(element) {
    for (let small = true; element && !this.paths.has(element); element = parentOf(element)) {
      this.paths.add(element);
      small &&= !element.getElementsByTagName('*').item(GROUP);
      if (small) this.groups.add(element);
    }
  }

  /** @param {Element} element */
  passesOver(element) {
    if (this.reach === Infinity || this.paths.has(element)) return false;
    if (this.passed.has(element)) return true;
    const offset = offsetOf(element) ?? 0;
    if (Math.abs(offset) <= this.reach) return false;
    const around = climb(element, (at) => this.paths.has(at));
    if (around && this.groups.has(around)) return false;
    const run = [element];
    for (let next = element.nextElementSibling; next && run.length < STRIDE; next = next.nextElementSibling) run.push(next);
    const staysFar = (offsetOf(run[run.length - 1]) ?? 0) * Math.sign(offset) > this.reach;
    for (const far of staysFar ? run : [element]) if (!this.paths.has(far)) this.passed.add(far);
    return true;
  }
}
