// One atomic read of a frame. The nodes stay here; their ids go out.

import { ask } from './bridge.js';
import { isTicker, isWorking, noteRead, saysBusy, watchRoot } from './changes.js';
import { ancestorOf, applyCap, mentionsOf, promoteTexts } from './choose.js';
import { boxesAround, checkedOf, flagOf, hintsOf, isEditable, kindOf, opensPopup, statesOf, submits, valueOf } from './fields.js';
import { Horizon } from './horizon.js';
import { descriptionOf, forgetLabels, labelOf, nameOf, placeholderOf, readable } from './names.js';
import { nearbyLabel } from './nearby.js';
import { Covers } from './reach.js';
import { isField } from './roles.js';
import { area, focusedElement, idOf, overlap, referenced, rootElement, rootSetting, squeeze, textOf, viewportOwner } from './tree.js';
import { boxOf, flatten, newPart, scrollsItself, walk } from './walk.js';

/** @typedef {import('./walk.js').Part} Part */
/** @typedef {import('./tree.js').Box} Box */

/**
 * @typedef {object} ObserveRequest
 * @property {string} goal
 * @property {Box} [shown]
 * @property {{words: number, value: number, page: number}} limits
 */

/** What the guards compare the page with. */
export const lastRead = {
  url: '',
  /** @type {Map<number, {part: Part, identity: string}>} */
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

/** Half a surrogate pair would lose the whole reply. @param {string} text @param {number} limit */
export const cut = (text, limit) => text.slice(0, limit).toWellFormed();

/** @param {Part} field */
export const formValue = ({ element, role }) => `${valueOf(element, role)} ${checkedOf(element, role)}`;

/** @param {Part} part */
function ownName({ element, role, nodes }) {
  if (nodes.length) return squeeze(nodes.map(({ data }) => data).join(''));
  return role === 'scroller' ? labelOf(element) : nameOf(element, role);
}

/** As it was when the page was read. @param {Part} part */
const nameAsRead = (part) => (part.name ??= ownName(part));

/** What a target is, and the state it is in. @param {Part} part */
export function identityOf(part, name = ownName(part), states = statesOf(part.element, part.role)) {
  const options = part.element instanceof HTMLSelectElement ? [...part.element.options].map(({ label }) => label) : [];
  return JSON.stringify([states, part.element.getAttribute('href'), part.element.getAttribute('role'), options]) + '\n' + name;
}

/** @param {Element} element */
function scrollOf({ scrollTop, scrollHeight, clientHeight }) {
  return { up: scrollTop > 1, down: scrollTop + clientHeight < scrollHeight - 1 };
}

function pageScroll() {
  const locked = /hidden|clip/.test(getComputedStyle(viewportOwner()).overflowY);
  return locked || !document.scrollingElement ? { up: false, down: false } : scrollOf(document.scrollingElement);
}

/** Where a frame's content lies in its parent. @param {Element} frame */
export function contentBox(frame) {
  const [box, style] = [frame.getBoundingClientRect(), getComputedStyle(frame)];
  const scale = box.width / /** @type {HTMLElement} */ (frame).offsetWidth || 1;
  const x = box.left + (frame.clientLeft + parseFloat(style.paddingLeft)) * scale;
  return { x, y: box.top + (frame.clientTop + parseFloat(style.paddingTop)) * scale, scale };
}

/** @param {Part} part */
const inView = (part) => area(overlap(boxOf(part), part.setting.own)) > 0;

/** What is left out of the reply reads as false or empty, and a large page's reply is half as long.
 * @template T @param {T} value */
const unlessEmpty = (value) => value || undefined;

/** Turns the parts that were kept into the reply's flat outline. */
class Report {
  /** @type {object[]} */
  outline = [];
  covers = new Covers();
  hash = 0;

  /** @param {ObserveRequest['limits']} limits @param {Map<Part, string>} nearby */
  constructor(limits, nearby) {
    this.limits = limits;
    this.nearby = nearby;
  }

  /** Adds to the signature, by which a change of the page is told. @param {string} text */
  sign(text) {
    for (let at = 0; at < text.length; at++) this.hash = (Math.imul(this.hash, 31) + text.charCodeAt(at)) | 0;
  }

  /** @param {string} text */
  words(text) {
    return text ? cut(readable(text), this.limits.words) : undefined;
  }

  /** @param {Part} part */
  fieldFacts(part) {
    const { element, role } = part;
    const [own, boxes] = [valueOf(element, role), boxesAround(element)];
    // The first box shows the whole code: a secret could not be recognised one character at a time.
    const value = boxes.length ? (boxes[0] === element ? boxes.map((box) => box.value).join('') : null) : own;
    const options = element instanceof HTMLSelectElement ? [...element.options] : [];
    const input = /** @type {HTMLInputElement} */ (element);
    return {
      value: value === null || kindOf(element) === 'password' ? undefined : cut(squeeze(value), this.limits.value),
      filled: unlessEmpty(Boolean(own)),
      editable: unlessEmpty(isEditable(element, role)),
      placeholder: this.words(placeholderOf(element)),
      required: unlessEmpty(input.required === true || flagOf(element, 'aria-required') === true),
      invalid: unlessEmpty(flagOf(element, 'aria-invalid') === true || element.matches(':user-invalid')),
      multiple: unlessEmpty(input.multiple === true),
      options: options.map((option) => ({
        label: this.words(option.label),
        selected: option.selected,
        disabled: option.matches(':disabled') || option.hidden,
      })),
    };
  }

  /** @param {Part} part */
  describe(part) {
    const { element, role, nodes, setting } = part;
    const [name, states, field] = [nameAsRead(part), statesOf(element, role), isField(element, role)];
    // A text that is all of its element keeps its identity when the page rewrites it.
    const id = idOf(nodes.length && (lastRead.targets.has(idOf(element)) || squeeze(textOf(element)) !== name) ? nodes[0] : element);
    const identity = identityOf(part, name, states);
    lastRead.targets.set(id, { part, identity });
    if (!nodes.length && !isTicker(element)) this.sign(`${identity} ${element.getAttribute('class')} ${element.scrollTop}`);
    const [text, description] = [part.text && readable(part.text), nodes.length ? '' : descriptionOf(element)];
    const { x, y, width, height } = boxOf(part);
    const iconic = !field && !/[\p{L}\p{N}]/u.test(text);
    const facts = {
      id,
      role,
      kind: nodes.length ? undefined : unlessEmpty(kindOf(element)),
      name: this.words(this.nearby.get(part) ?? name),
      name_source: this.nearby.has(part) ? 'nearby' : undefined,
      text: text === name ? undefined : this.words(text),
      description: description === name ? undefined : this.words(description),
      hints: field || iconic ? [cut(hintsOf(element, iconic), this.limits.value)] : undefined,
      href: element instanceof HTMLAnchorElement ? cut(element.href, this.limits.value) : undefined,
      checked: states.checked ?? undefined,
      selected: states.selected,
      expanded: states.expanded ?? undefined,
      disabled: unlessEmpty(states.disabled),
      popup: unlessEmpty(opensPopup(element, role)),
      submits: unlessEmpty(submits(element)),
      focused: unlessEmpty(element === lastRead.focus && !nodes.length),
      scroll: !nodes.length && scrollsItself(element, setting) && kindOf(element) !== 'select' ? scrollOf(element) : undefined,
      rect: { x, y, width, height },
      in_view: unlessEmpty(inView(part)),
      covered: unlessEmpty(this.covers.isCovered(part)),
    };
    return field ? Object.assign(facts, this.fieldFacts(part)) : facts;
  }

  /** @param {Part} part */
  frame(part) {
    const id = idOf(part.element);
    frameElements.set(id, part.element);
    const [{ x, y, scale }, { left, top, right, bottom }] = [contentBox(part.element), part.setting.own];
    const shown = { left: (left - x) / scale, top: (top - y) / scale, right: (right - x) / scale, bottom: (bottom - y) / scale };
    return { id, x, y, scale, shown, covered: this.covers.isCovered(part) };
  }

  /** @param {Part} part @param {number} parent Places in the outline count from 1. @returns {number} */
  add(part, parent) {
    let place = parent;
    if (part.kind === 'text') {
      this.outline.push({ parent, text: this.words(part.text) });
    } else if (part.kind === 'frame') {
      const text = this.words(labelOf(part.element) || (part.element.getAttribute('title') ?? ''));
      this.outline.push({ parent, block: 'frame', text, frame: this.frame(part) });
    } else if (part.kind === 'control') {
      place = this.outline.push({ parent, element: this.describe(part) });
    } else if (part.role !== 'box' || (part.children.length > 1 && part.children[0].role !== 'scroller')) {
      place = this.outline.push({ parent, block: part.role, text: this.words(labelOf(part.element)) });
    }
    const small = part.kind === 'control' && flatten(part).filter(({ kind }) => kind === 'text').length < 2;
    const children = small ? outermostControls(part) : part.children;
    for (const child of children) {
      const added = this.add(child, place);
      if (child.role === 'scroller') place = added;
    }
    return place;
  }
}

/** @param {Part} part @returns {Part[]} */
const outermostControls = (part) =>
  part.children.flatMap((child) => (child.kind === 'control' || child.kind === 'frame' ? child : outermostControls(child)));

/** A copy of the tree without what the cap dropped; the guards need the whole. @param {Part} part @returns {Part | null} */
function pruned(part) {
  if (part.dropped || (part.kind === 'text' && part.setting.faint && inView(part))) return null;
  if (part.kind !== 'block') return part;
  const children = part.children.flatMap((child) => pruned(child) ?? []);
  const isCell = part.role === 'cell' || part.role === 'header_cell';
  return children.some((child) => child.kind !== 'block' || child.children.length) || isCell ? { ...part, children } : null;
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
export function observe({ goal, shown, limits }) {
  watchRoot(document);
  forgetLabels();
  const documentElement = rootElement();
  ask('listeners');
  const setting = rootSetting(shown);
  const mentioned = mentionsOf(goal);
  const horizon = new Horizon(mentioned);
  const root = walk(documentElement, setting, (element) => horizon.passesOver(element));
  const [parts, scroll] = [flatten(root), pageScroll()];
  const passedOver = horizon.controls && Math.max(1, horizon.controls - parts.filter(({ kind }) => kind === 'control').length);
  const omitted = passedOver + applyCap(parts, mentioned);
  const fields = parts.filter((part) => part.kind === 'control' && !part.dropped && isField(part.element, part.role));
  const nearby = findLabels(fields, parts);
  promoteTexts(parts, mentioned);

  const values = new Map(fields.map((field) => [field, formValue(field)]));
  Object.assign(lastRead, { url: location.href, targets: new Map(), values, focus: focusedElement(), passed: horizon.passed });
  frameElements.clear();
  const report = new Report(limits, nearby);
  report.sign(`${location.href} ${scrollX} ${scrollY} ${[...values.values()]}`);
  for (const part of parts) if (part.nodes.length && !part.dropped && !isTicker(part.element)) report.sign(part.text);
  if (shown && (scroll.up || scroll.down)) {
    const scroller = report.describe(newPart('control', 'scroller', documentElement, setting));
    report.outline.push({ parent: 0, element: { ...scroller, scroll, covered: false } });
  }
  const kept = pruned(root);
  const top = kept?.children.length === 1 && kept.children[0].role === 'box' ? kept.children[0] : kept;
  for (const part of top?.children ?? []) report.add(part, 0);
  noteRead();
  return {
    url: location.href,
    origin: self.origin,
    title: cut(document.title, limits.words),
    text: viewportText(parts, limits.page),
    outline: report.outline,
    omitted,
    scroll,
    can_go_back: Boolean(/** @type {any} */ (window).navigation?.canGoBack),
    busy: isWorking() || saysBusy(),
    signature: report.hash,
  };
}
