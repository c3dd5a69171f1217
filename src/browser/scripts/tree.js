// The flat tree, which runs through shadow roots and slots, and what of it is rendered.

import { closedRoots } from './bridge.js';

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {Box & {shut: boolean}} Clip Where content shows; `shut` if no scrolling would reveal any. */

/**
 * How an element is rendered, given its ancestors.
 * @typedef {object} Setting
 * @property {CSSStyleDeclaration} style
 * @property {string} display
 * @property {boolean} floats It is absolutely positioned or fixed.
 * @property {boolean} visible By the `visibility` property.
 * @property {boolean} faint It or an ancestor is fully transparent.
 * @property {boolean} clips
 * @property {Clip} own What clips the element itself.
 * @property {Clip} clip What clips its content.
 * @property {Clip} anchor What clips its absolutely positioned descendants.
 * @property {Clip} view
 * @property {Element | null} layer The nearest fixed element around it.
 */

const UNRENDERED = new Set(
  'noscript title desc metadata defs symbol clipPath mask pattern marker style script'.split(' '),
);
const CHILDLESS = new Set('select textarea iframe frame canvas video audio progress meter'.split(' '));
/** A gap this wide reads as a space; the padding of a highlight inside a word is narrower. */
const SPACE_EM = 0.3;
const LOOSE = /[^\S ]| {2}/;

/** @param {string} text */
export const squeeze = (text) => (LOOSE.test(text) ? text.replace(/\s+/g, ' ') : text).trim();

/** A form's fields hide its properties, as `<input name="children">` does, so these are read past them.
 * @param {{prototype: object}} type @param {string} key @returns {(node: Node) => any} */
function builtIn({ prototype }, key) {
  const get = /** @type {() => unknown} */ (Object.getOwnPropertyDescriptor(prototype, key)?.get);
  return (node) => get.call(node);
}

const [parentNodeOf, firstChildOf, nextSiblingOf] = ['parentNode', 'firstChild', 'nextSibling'].map((key) => builtIn(Node, key));
/** @type {(element: Element) => string} */
export const textOf = builtIn(Node, 'textContent');
/** @type {(element: Element) => HTMLCollection} */
export const childrenOf = builtIn(Element, 'children');
/** @type {(element: Element) => Element | null} */
export const firstElementOf = builtIn(Element, 'firstElementChild');

/** A document that was opened for writing may have none yet, and then reads as empty. */
export const rootElement = () => document.documentElement ?? document.createElement('html');

/** Its shadow root: an open one, or a closed one that a script attached. @param {Element} element */
export const shadowOf = (element) => element.shadowRoot ?? closedRoots.get(element) ?? null;

/** A node does not name its slot in a closed root. @param {Node} node @param {Element} host */
function closedSlotOf(node, host) {
  const root = closedRoots.get(host);
  return root && [...root.querySelectorAll('slot')].find((slot) => slot.assignedNodes().includes(node));
}

/** @param {Node} node @returns {Element | null} */
export function parentOf(node) {
  const own = parentNodeOf(node);
  const parent = /** @type {Element} */ (node).assignedSlot ?? closedSlotOf(node, own) ?? own;
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : null;
}

/** The nearest of the node and its ancestors that passes the test.
 * @param {Element | null} start @param {(element: Element) => boolean} test */
export function climb(start, test) {
  let element = start;
  while (element && !test(element)) element = parentOf(element);
  return element;
}

const { contains, getRootNode } = Node.prototype;

/** @param {Element} outer @param {Element | null} inner */
export function holds(outer, inner) {
  // A slot shows a node elsewhere, but under the same ancestors of its own tree.
  if (inner && getRootNode.call(outer) === getRootNode.call(inner)) return contains.call(outer, inner);
  return climb(inner, (element) => element === outer) !== null;
}

/** @param {Element} object */
function showsFallback(object) {
  const range = new Range();
  range.selectNodeContents(object);
  return range.getClientRects().length > 0;
}

/** @param {Element} element @param {(child: Node) => void} visit */
export function eachChild(element, visit) {
  const tag = element.localName;
  if (CHILDLESS.has(tag)) return;
  if (tag === 'slot' && element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length) return assigned.forEach((node) => visit(node));
  }
  if (tag === 'object' && !showsFallback(element)) return;
  if (tag === 'details' && !element.hasAttribute('open')) {
    const summary = element.querySelector(':scope > summary');
    return summary ? visit(summary) : undefined;
  }
  for (let child = firstChildOf(shadowOf(element) ?? element); child; child = nextSiblingOf(child)) visit(child);
}

export function focusedElement() {
  let element = document.activeElement;
  // A frame that was never entered names its body all the same.
  if (element === document.body && window !== top && !document.hasFocus()) return null;
  for (let inner; (inner = element && shadowOf(element)?.activeElement); ) element = inner;
  return element;
}

/** @param {Element} element @param {string} attribute @returns {Element[]} */
export function referenced(element, attribute) {
  const ids = element.getAttribute(attribute);
  if (!ids) return [];
  const root = /** @type {Document} */ (element.getRootNode());
  return ids.split(/\s+/).flatMap((id) => root.getElementById?.(id) ?? []);
}

/** @type {WeakMap<Node, number>} */
const nodeIds = new WeakMap();
let lastNodeId = 0;

/** @param {Node} node */
export function idOf(node) {
  let id = nodeIds.get(node);
  if (!id) nodeIds.set(node, (id = ++lastNodeId));
  return id;
}

/** @param {Box} a @param {Box} b @returns {Box} */
export function overlap(a, b) {
  return { left: Math.max(a.left, b.left), top: Math.max(a.top, b.top), right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom) };
}

/** @param {Box} box */
export const area = (box) => Math.max(0, box.right - box.left) * Math.max(0, box.bottom - box.top);

/** @returns {Box} */
export const viewport = () => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });

/** @param {Box} [shown] The part of this frame that its ancestors let show. @returns {Setting} */
export function rootSetting(shown = viewport()) {
  const view = { ...overlap(shown, viewport()), shut: false };
  const style = getComputedStyle(rootElement());
  const flags = { floats: false, visible: true, faint: false, clips: false };
  return { style, display: 'block', ...flags, own: view, clip: view, anchor: view, view, layer: null };
}

/** The element whose `overflow` applies to the viewport. */
export function viewportOwner() {
  const root = rootElement();
  return getComputedStyle(root).overflow === 'visible' ? (document.body ?? root) : root;
}

/** Whether a positioned element is parked where nobody can see it, as text for screen readers and closed drawers are.
 * @param {Element} element @param {CSSStyleDeclaration} style @param {boolean} unscrolled */
function isParked(element, style, unscrolled) {
  if (/^rect\(([01]px,? ?){4}\)$/.test(style.clip) || /^inset\((50|100)%\)$/.test(style.clipPath)) return true;
  const box = element.getBoundingClientRect();
  if (!area(box)) return false;
  if (style.position === 'fixed') {
    return !(/** @type {HTMLElement} */ (element).offsetParent) && !area(overlap(box, viewport()));
  }
  const reach = style.direction === 'rtl' ? rootElement().scrollWidth : 0;
  return unscrolled && (box.right + scrollX <= -reach || box.bottom + scrollY <= 0);
}

/** Whether a box is scaled to a line or a point. @param {string} transform @param {string} scale */
function isFlattened(transform, scale) {
  if (scale !== 'none' && scale.split(' ', 2).includes('0')) return true;
  if (transform === 'none') return false;
  const { a, b, c, d } = new DOMMatrix(transform);
  return Math.abs(a * d - b * c) < 1e-6;
}

/** @param {Element} element @param {CSSStyleDeclaration} style @param {Clip} outer @returns {Clip} */
function narrowed(element, style, outer) {
  const box = element.getBoundingClientRect();
  const x = style.overflowX !== 'visible';
  const y = style.overflowY !== 'visible';
  const { left, right } = x ? box : outer;
  const { top, bottom } = y ? box : outer;
  const shut = outer.shut || (x && box.width <= 1) || (y && box.height <= 1);
  return { ...overlap(outer, { left, top, right, bottom }), shut };
}

/** @param {Element} element @param {Setting} outer @returns {Setting | null} Null if nothing in it is rendered. */
export function enter(element, outer) {
  const tag = element.localName;
  if (UNRENDERED.has(tag)) return null;
  const style = getComputedStyle(element);
  const display = style.display;
  if (display === 'none' || display === '') return null;
  const boxed = display !== 'inline' && display !== 'contents';
  if (boxed && style.contentVisibility === 'hidden') return null;
  const position = boxed ? style.position : 'static';
  const floats = position === 'absolute' || position === 'fixed';
  let own = floats ? (position === 'fixed' ? outer.view : outer.anchor) : outer.clip;
  const transform = boxed ? style.transform : 'none';
  if ((floats && isParked(element, style, own === outer.view)) || (boxed && isFlattened(transform, style.scale))) own = { ...own, shut: true };
  const isRoot = tag === 'html' || (tag === 'body' && viewportOwner() === element);
  const clips = boxed && !isRoot && style.overflow !== 'visible';
  const clip = clips ? narrowed(element, style, own) : own;
  const contains = position !== 'static' || transform !== 'none';
  return {
    style,
    display,
    floats,
    visible: style.visibility === 'visible',
    faint: outer.faint || style.opacity === '0',
    clips,
    own,
    clip,
    anchor: contains ? clip : outer.anchor,
    view: outer.view,
    layer: position === 'fixed' ? element : outer.layer,
  };
}

/** The setting of one element, without a walk of the page. @param {Element | null} element @returns {Setting | null} */
export function settingOf(element) {
  if (!element) return rootSetting();
  const outer = settingOf(parentOf(element));
  return outer && enter(element, outer);
}

/** Whether the element's content is there to be seen, transparency aside. @param {Setting} setting */
export const isShown = (setting) => setting.visible && !setting.clip.shut;

/** @param {Node | null} node @param {number} end Which end of it: 0 or -1. */
const touches = (node, end) => node instanceof Element || (node instanceof Text && /[\p{L}\p{N}]/u.test(node.data.at(end) ?? ''));

/** Whether only margins and padding part it from its neighbours, as in markup that a script made.
 * @param {Element} element @param {CSSStyleDeclaration} style */
function standsApart({ previousSibling, nextSibling }, style) {
  if (!touches(previousSibling, -1) && !touches(nextSibling, 0)) return false;
  const [margin, padding] = [style.marginInline, style.paddingInline];
  if (margin === '0px' && padding === '0px') return false;
  const widest = (/** @type {string} */ sides) => Math.max(...sides.split(' ').map((side) => parseFloat(side) || 0));
  return widest(margin) + widest(padding) >= parseFloat(style.fontSize) * SPACE_EM;
}

/** Whether the element's text joins that around it with no gap. @param {Element} element @param {Setting} setting */
export function flowsInline(element, { display, style }) {
  if (display === 'inline') return element.localName !== 'br' && !standsApart(element, style);
  if (display === 'contents' || display === 'ruby') return true;
  return display === 'inline-block' && style.paddingInline === '0px' && style.marginInline === '0px';
}

/** Whether the element shows another document. @param {Element} element */
export function isFrame(element) {
  const tag = element.localName;
  if (tag === 'object') return Boolean(/** @type {HTMLObjectElement} */ (element).contentWindow);
  if (tag !== 'embed') return tag === 'iframe' || tag === 'frame';
  const { type, src } = /** @type {HTMLEmbedElement} */ (element);
  return src !== '' && !/^image\/(?!svg)|\.(png|jpe?g|gif|webp|avif)$/i.test(type || src);
}
