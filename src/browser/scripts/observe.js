// One atomic read of a frame. The nodes stay here; their ids go out.

import { ask } from './bridge.js';
import { isTicker, isWorking, noteRead, saysBusy, watchRoot } from './changes.js';
import { ancestorOf, applyCap, mentionsOf, promoteTexts } from './choose.js';
import { checkedOf } from './fields.js';
import { Horizon } from './horizon.js';
import { forgetLabels } from './names.js';
import { nearbyLabel } from './nearby.js';
import { Report, cut, formValue, inView, nameAsRead, scrollOf } from './report.js';
import { isField } from './roles.js';
import { focusedElement, referenced, rootElement, rootSetting, viewportOwner } from './tree.js';
import { flatten, isKept, newPart, walk } from './walk.js';
import { makeWhole } from './whole.js';

/** @typedef {import('./walk.js').Part} Part */
/** @typedef {import('./tree.js').Box} Box */

/**
 * @typedef {object} ObserveRequest
 * @property {string} mentions What to keep first of a page that is too large.
 * @property {({css: string} | {test_id: string})[]} selectors
 * @property {string} testid_attribute
 * @property {Box} [shown]
 * @property {import('./report.js').Limits} limits
 */

/** What the guards compare the page with. */
export const lastRead = {
  url: '',
  /** @type {Map<number, {part: Part, identity: string | null}>} */
  targets: new Map(),
  /** @type {Map<Part, string>} */
  values: new Map(),
  /** @type {Element | null} */
  focus: null,
  /** What the walk of a very large page passed over. @type {Set<Element>} */
  passed: new Set(),
};

/** The frame elements that a read has named. @type {Map<number, Element>} */
export const frameElements = new Map();

function pageScroll() {
  const locked = /hidden|clip/.test(getComputedStyle(viewportOwner()).overflowY);
  return locked || !document.scrollingElement ? { up: false, down: false } : scrollOf(document.scrollingElement);
}

/** Each as CSS; null for one that the browser cannot read. @param {ObserveRequest} request */
function selectorsOf({ selectors, testid_attribute }) {
  return selectors.map((selector) => {
    const css = 'css' in selector ? selector.css : `[${CSS.escape(testid_attribute)}="${CSS.escape(selector.test_id)}"]`;
    try {
      rootElement().matches(css);
      return css;
    } catch {
      return null;
    }
  });
}

/** A copy of the tree without what the cap dropped; the guards need the whole. @param {Part} part @returns {Part | null} */
function pruned(part) {
  if (part.dropped || (part.kind === 'text' && part.setting.faint && inView(part))) return null;
  if (part.kind !== 'block') return part;
  const children = part.children.map(pruned).filter((child) => child !== null);
  const isCell = part.role === 'cell' || part.role === 'header_cell';
  if (!children.some((child) => child.kind !== 'block' || child.children.length || isKept(child)) && !isCell && !isKept(part)) return null;
  return children.length === part.children.length && children.every((child, at) => child === part.children[at]) ? part : { ...part, children };
}

/** Names unnamed fields by the text beside them, and marks every text that names a field.
 * @param {Part[]} fields @param {Part[]} parts */
function findLabels(fields, parts) {
  const sources = new Set(fields.flatMap(({ element }) => referenced(element, 'aria-labelledby')));
  if (sources.size) for (const part of parts) part.labels ||= part.kind === 'text' && sources.has(part.element);
  const unnamed = fields.filter((field) => !nameAsRead(field));
  const pairs = unnamed.flatMap((field) => {
    const label = nearbyLabel(field);
    return label ? [{ field, label }] : [];
  });
  // The text beside a checkbox in a row is the row's subject, and may be a target of its own.
  for (const { field, label } of pairs) label.labels = !ancestorOf(field, ({ role }) => role === 'item') || checkedOf(field.element, field.role) === null;
  return new Map(pairs.map(({ field, label }) => [field, label.text]));
}

/** @param {Part[]} parts @param {number} limit */
function viewportText(parts, limit) {
  let text = '';
  for (const part of parts) {
    if (text.length > limit) break;
    const says = part.nodes.length || (part.text && !part.children.length);
    if (says && !part.dropped && !part.setting.faint && inView(part)) text += `${part.text}\n`;
  }
  return cut(text.trimEnd(), limit);
}

/** @param {ObserveRequest} request */
export function observe(request) {
  const [{ mentions, shown, limits }, selectors] = [request, selectorsOf(request)];
  watchRoot(document);
  forgetLabels();
  const documentElement = rootElement();
  ask('listeners');
  const setting = rootSetting(shown);
  const mentioned = mentionsOf(mentions);
  const horizon = new Horizon(mentioned);
  const wanted = selectors.map((css) => css ?? ':not(*)');
  for (const css of horizon.reach === Infinity ? [] : wanted) horizon.keep(document.querySelector(css));
  const root = walk(documentElement, setting, (element) => horizon.passesOver(element), wanted);
  makeWhole(root);
  const [parts, scroll] = [flatten(root), pageScroll()];
  const passedOver = horizon.controls && Math.max(1, horizon.controls - parts.filter(({ kind }) => kind === 'control').length);
  const omitted = passedOver + applyCap(parts, mentioned);
  const fields = parts.filter((part) => part.kind === 'control' && !part.dropped && isField(part.element, part.role));
  const nearby = findLabels(fields, parts);
  promoteTexts(parts);

  const values = new Map(fields.map((field) => [field, formValue(field)]));
  Object.assign(lastRead, { url: location.href, targets: new Map(), values, focus: focusedElement(), passed: horizon.passed });
  frameElements.clear();
  const report = new Report(limits, nearby, parts);
  report.sign(`${location.href} ${scrollX} ${scrollY} ${[...values.values()]}`);
  for (const part of parts) if (part.nodes.length && !part.dropped && !isTicker(part.element)) report.sign(part.text);
  if (shown && (scroll.up || scroll.down)) {
    const scroller = report.describe(newPart('control', 'scroller', documentElement, setting));
    report.outline.push({ node: { parent: 0 }, element: { ...scroller, scroll, covered: false } });
  }
  const kept = pruned(root);
  const top = kept?.children.length === 1 && kept.children[0].role === 'box' && !isKept(kept.children[0]) ? kept.children[0] : kept;
  for (const part of top?.children ?? []) report.add(part, 0);
  noteRead();
  return {
    url: location.href,
    origin: self.origin,
    title: cut(document.title, limits.words),
    text: viewportText(parts, limits.page),
    outline: report.outline,
    omitted,
    readable: selectors.map((css) => css !== null),
    scroll,
    can_go_back: Boolean(/** @type {any} */ (window).navigation?.canGoBack),
    busy: isWorking() || saysBusy(),
    signature: report.hash,
  };
}
