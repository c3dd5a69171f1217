// For checks: what of the rendered page some scrolling could show. The rest is clipped away, or on a face turned away.

import { wheeled } from './bridge.js';
import { childrenOf, climb, enter, overlap, parentOf, rootElement, rootSetting, viewport, viewportOwner } from './tree.js';

/** @typedef {import('./tree.js').Box} Box */
/** @typedef {import('./tree.js').Setting} Setting */

/**
 * @typedef {object} Exposure
 * @property {Element} element
 * @property {CSSStyleDeclaration} style
 * @property {Exposure | null} outer
 * @property {Box} own Where the element itself can show, in the viewport's coordinates.
 * @property {Box} inner Where its content can.
 * @property {boolean} turned It shows its back, and that is hidden.
 */

const NOWHERE = { left: 0, top: 0, right: 0, bottom: 0 };
/** Rounding lets a slide reach this far into the window that it lies beside. */
const SLIVER_PX = 1;
const SCROLLBAR_PX = 20;
/** A text with more words than this counts whole if a part shows. */
const WORD_LIMIT = 2000;
const OVERLAYS = 'dialog[open], [aria-modal=true], [role=dialog], [role=alertdialog], [role=menu], [role=listbox]';
const LENGTH = /calc\([^)]*\)|-?[\d.]+(?:e[-+]?\d+)?(?:px|%)?/g;

/** @type {Range | undefined} */
let measuringRange;

/** @param {Box} box @param {Box} region */
function meets(box, region) {
  const { left, top, right, bottom } = overlap(box, region);
  const [wide, tall] = [box.right - box.left, box.bottom - box.top].map((size) => Math.min(SLIVER_PX, size));
  return right - left >= wide && bottom - top >= tall && region.right > region.left && region.bottom > region.top;
}

/** @param {Box} box @param {Box} region */
const liesIn = (box, region) => box.left >= region.left && box.right <= region.right && box.top >= region.top && box.bottom <= region.bottom;

/** Pages stop their own scrolling for as long as a dialog or a menu is open, which hides nothing for good. */
function isLockedForOverlay() {
  const middle = document.elementFromPoint(innerWidth / 2, innerHeight / 2);
  if (climb(middle, (element) => getComputedStyle(element).position === 'fixed')) return true;
  return [...document.querySelectorAll(OVERLAYS)].some((overlay) => overlay.checkVisibility({ visibilityProperty: true }));
}

/** @returns {Box} */
function documentRegion() {
  const { overflowX, overflowY } = getComputedStyle(viewportOwner());
  const locks = [overflowX, overflowY].map((overflow) => /hidden|clip/.test(overflow));
  const [x, y] = locks.includes(true) && isLockedForOverlay() ? [false, false] : locks;
  const { scrollWidth, clientWidth } = document.scrollingElement ?? rootElement();
  const { direction, writingMode } = getComputedStyle(document.body ?? rootElement());
  const start = direction === 'rtl' || writingMode.endsWith('-rl') ? clientWidth - scrollWidth : 0;
  return { left: x ? 0 : start - scrollX, right: x ? innerWidth : Infinity, top: y ? 0 : -scrollY, bottom: y ? innerHeight : Infinity };
}

/** A computed length, such as `calc(100% - 4px)`, in pixels. @param {string} length @param {number} whole */
function pixels(length, whole) {
  const terms = [...length.replace(/([-+]) /g, '$1').matchAll(/([-+]?[\d.]+(?:e[-+]?\d+)?)(%?)/g)];
  return terms.reduce((sum, [, number, percent]) => sum + Number(number) * (percent ? whole / 100 : 1), 0);
}

/** The box around what a `clip-path` leaves; null for a shape that is not measured.
 * @param {string} path @param {Element} element @returns {Box | null} */
function pathRegion(path, element) {
  if (/^(circle\(|ellipse\((\S+ )?)0(px|%)?[ )]/.test(path)) return NOWHERE;
  const [, shape, values] = /^(inset|polygon)\((.*?)(?: round .*)?\)(?: border-box)?$/.exec(path) ?? [];
  if (!shape || /min\(|max\(|clamp\(/.test(values)) return null;
  const [box, lengths] = [element.getBoundingClientRect(), /** @type {string[]} */ (values.match(LENGTH) ?? [])];
  if (shape === 'inset') {
    const [top, right = top, bottom = top, left = right] = lengths;
    const [across, down] = [box.width, box.height].map((whole) => (/** @type {string} */ length) => pixels(length, whole));
    return { left: box.left + across(left), top: box.top + down(top), right: box.right - across(right), bottom: box.bottom - down(bottom) };
  }
  const [xs, ys] = [box.width, box.height].map((whole, axis) => lengths.filter((_, at) => at % 2 === axis).map((length) => pixels(length, whole)));
  const twiceArea = xs.reduce((sum, x, at) => sum + Math.abs((x - xs[0]) * (ys[(at + 1) % ys.length] - ys[0]) - (xs[(at + 1) % xs.length] - xs[0]) * (ys[at] - ys[0])), 0);
  if (twiceArea < SLIVER_PX) return NOWHERE;
  return { left: box.left + Math.min(...xs), top: box.top + Math.min(...ys), right: box.left + Math.max(...xs), bottom: box.top + Math.max(...ys) };
}

/** What the older `clip` property leaves. @param {string} clip @param {Element} element @returns {Box} */
function rectRegion(clip, element) {
  const box = element.getBoundingClientRect();
  const [top, right, bottom, left] = clip.slice('rect('.length).split(',').map(parseFloat);
  const or = (/** @type {number} */ edge, /** @type {number} */ auto) => (Number.isNaN(edge) ? auto : edge);
  return { left: box.left + or(left, 0), top: box.top + or(top, 0), right: box.left + or(right, box.width), bottom: box.top + or(bottom, box.height) };
}

/** Whether it holds even its fixed descendants, for placing or for clipping. @param {CSSStyleDeclaration} style */
function holdsFixed({ transform, translate, rotate, scale, perspective, filter, backdropFilter, clipPath, contain, willChange }) {
  const effects = [transform, translate, rotate, scale, perspective, filter, backdropFilter, clipPath];
  return effects.some((effect) => effect !== 'none') || /paint|layout|strict|content/.test(contain) || /transform/.test(willChange);
}

/** Where a positioned element can show: it escapes the boxes between it and its containing block.
 * @param {Element} element @param {boolean} fixed @param {Exposure | null} outer */
function floatRegion(element, fixed, outer) {
  let block = element.matches(':modal, :popover-open') ? null : outer;
  while (block && !((!fixed && block.style.position !== 'static') || holdsFixed(block.style))) block = block.outer;
  return block?.inner ?? (fixed ? viewport() : documentRegion());
}

/** The head of a grid is clipped, and moved by a script as the body beside it scrolls. @param {Element} element */
function followsSibling(element) {
  const parent = element.scrollWidth > element.clientWidth ? parentOf(element) : null;
  const leads = (/** @type {Element} */ other) =>
    Math.abs(other.scrollWidth - element.scrollWidth) <= SCROLLBAR_PX && /auto|scroll/.test(getComputedStyle(other).overflowX);
  return parent !== null && [...childrenOf(parent)].some(leads);
}

/** Where the content of a box that clips can show. @param {Element} element @param {CSSStyleDeclaration} style @param {Box} own */
function contentRegion(element, style, own) {
  const box = element.getBoundingClientRect();
  if (!meets(box, own)) return NOWHERE;
  const [clamped, painted] = [style.webkitLineClamp !== 'none', style.overflow === 'visible'];
  /** @param {string} overflow @param {boolean} excused @param {'left' | 'top'} start @param {'right' | 'bottom'} end */
  const span = (overflow, excused, start, end) => {
    if (overflow === 'visible' && !painted) return [own[start], own[end]];
    const reachable = /auto|scroll/.test(overflow) || clamped || wheeled.has(element) || excused;
    return reachable ? [-Infinity, Infinity] : [Math.max(own[start], box[start]), Math.min(own[end], box[end])];
  };
  const [left, right] = span(style.overflowX, style.textOverflow !== 'clip' || followsSibling(element), 'left', 'right');
  const [top, bottom] = span(style.overflowY, false, 'top', 'bottom');
  return { left, top, right, bottom };
}

/** @param {CSSStyleDeclaration} style */
function rotationOf({ rotate, transform }) {
  const axis = rotate.replace(/^x /, '1 0 0 ').replace(/^y /, '0 1 0 ').split(' ');
  const own = axis.length === 4 ? `rotate3d(${axis.join(', ')})` : '';
  return new DOMMatrix(`${own} ${transform === 'none' ? '' : transform}`.trim());
}

/** @param {Exposure | null} exposure @returns {exposure is Exposure} */
const keepsDepth = (exposure) => exposure?.style.transformStyle === 'preserve-3d' && exposure.style.overflow === 'visible';

/** @param {CSSStyleDeclaration} style @param {Exposure | null} outer */
function facesAway(style, outer) {
  let matrix = rotationOf(style);
  for (let scene = outer; keepsDepth(scene); scene = scene.outer) matrix = rotationOf(scene.style).multiply(matrix);
  return matrix.inverse().m33 < 0;
}

/** @param {Element} element @param {Setting} setting @param {Exposure | null} outer @returns {Exposure} */
export function expose(element, { style, display, floats, clips }, outer) {
  let own = floats ? floatRegion(element, style.position === 'fixed', outer) : (outer?.inner ?? documentRegion());
  const cut = display === 'contents' || style.clipPath === 'none' ? null : pathRegion(style.clipPath, element);
  if (cut) own = overlap(own, cut);
  if (floats && style.clip !== 'auto') own = overlap(own, rectRegion(style.clip, element));
  const boxed = display !== 'inline' && display !== 'contents';
  // Rows and groups of rows ignore `overflow`.
  const confines = (clips || (boxed && /paint|strict|content/.test(style.contain))) && !/^table-(row|.*-group)$/.test(display);
  // In a scene with depth, a face is turned by itself. Elsewhere it is a part of its parent's picture.
  const isFace = boxed && style.backfaceVisibility === 'hidden';
  const inherited = Boolean(outer?.turned) && !(keepsDepth(outer) && (isFace || style.transform !== 'none'));
  const turned = inherited || (isFace && facesAway(style, outer));
  return { element, style, outer, own, inner: confines ? contentRegion(element, style, own) : own, turned };
}

/** That of one element, without a walk of the page. @param {Element} element @returns {Exposure | null} Null if it is not rendered. */
export function exposureOf(element) {
  const path = [];
  for (let /** @type {Element | null} */ at = element; at; at = parentOf(at)) path.unshift(at);
  let [setting, exposure] = [/** @type {Setting | null} */ (rootSetting()), /** @type {Exposure | null} */ (null)];
  for (const at of path) {
    setting = setting && enter(at, setting);
    exposure = setting && expose(at, setting, exposure);
  }
  return exposure;
}

/** Whether any of the element's box can show. One without a box of its own is left to its content. @param {Exposure} exposure */
export function isExposed({ element, style, own, turned }) {
  return !turned && (style.display === 'contents' || meets(element.getBoundingClientRect(), own));
}

/** The node's text, with a space for each word of which nothing can show. @param {Text} node @param {Exposure} exposure */
export function exposedText(node, { inner, turned }) {
  if (turned) return ' ';
  // Every live range slows down the page's changes to its DOM, so there is only one.
  const range = (measuringRange ??= new Range());
  range.selectNodeContents(node);
  const box = range.getBoundingClientRect();
  if (liesIn(box, inner) || (!box.width && !box.height && inner !== NOWHERE)) return node.data;
  if (!meets(box, inner)) return ' ';
  let words = 0;
  return node.data.replace(/\S+/g, (word, at) => {
    if (++words > WORD_LIMIT) return word;
    range.setStart(node, at);
    range.setEnd(node, at + word.length);
    return meets(range.getBoundingClientRect(), inner) ? word : ' ';
  });
}
