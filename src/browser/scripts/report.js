// Turns the parts of a frame into the flat outline that goes out.

import { isTicker } from './changes.js';
import { ancestorOf, hasJustAppeared } from './choose.js';
import { boxesAround, checkedOf, comboboxOf, flagOf, hintsOf, isEditable, isTextInput, kindOf, opensPopup, statesOf, submits, valueOf } from './fields.js';
import { Layers } from './layers.js';
import { descriptionOf, labelOf, nameOf, placeholderOf, plainName, readable, tooltipOf } from './names.js';
import { frameElements, lastRead } from './observe.js';
import { isField, roleOf } from './roles.js';
import { area, firstElementOf, idOf, overlap, parentOf, referenced, squeeze, textOf } from './tree.js';
import { boxOf, flatten, isKept, newPart, scrollsItself } from './walk.js';

/** @typedef {import('./walk.js').Part} Part */
/** @typedef {{words: number, value: number, page: number}} Limits */

/** How far from its control a tooltip may be, in pixels. */
const TOOLTIP_REACH = 40;
const MOST_PIECES = 30;
const INLINE_ROLES = new Map(Object.entries({ strong: 'strong', em: 'emphasis', code: 'code', mark: 'mark', del: 'deletion', ins: 'insertion', time: 'time', sub: 'subscript', sup: 'superscript' }));

/** What each control without words showed when the pointer was on it. @type {WeakMap<Element, string>} */
const tooltips = new WeakMap();

/** Half a surrogate pair would lose the whole reply. @param {string} text @param {number} limit */
export const cut = (text, limit) => text.slice(0, limit).toWellFormed();

/** @param {Part} field */
export const formValue = ({ element, role }) => `${valueOf(element, role, null)} ${checkedOf(element, role)}`;

/** @param {Part} part */
export function ownName({ element, role, nodes }) {
  if (nodes.length) return squeeze(nodes.map(({ data }) => data).join(''));
  return role === 'scroller' ? labelOf(element) : nameOf(element, role);
}

/** As it was when the page was read. @param {Part} part */
export const nameAsRead = (part) => (part.name ??= ownName(part));

/** What a target is, and the state it is in. @param {Part} part */
export function identityOf(part, name = ownName(part), states = statesOf(part.element, part.role)) {
  const { element } = part;
  const options = element instanceof HTMLSelectElement ? JSON.stringify([...element.options].map(({ label }) => label)) : '';
  const flags = [states.checked, states.selected, states.expanded, states.disabled].map((flag) => (flag ? 'y' : flag === false ? 'n' : '-')).join('');
  return `${flags} ${element.getAttribute('role')}\n${element.getAttribute('href')}\n${options}\n${name}`;
}

/** @param {Element} element */
export function scrollOf({ scrollTop, scrollHeight, clientHeight, scrollLeft, scrollWidth, clientWidth }) {
  const sideways = { left: scrollLeft > 1, right: scrollLeft + clientWidth < scrollWidth - 1 };
  return { up: scrollTop > 1, down: scrollTop + clientHeight < scrollHeight - 1, ...sideways };
}

/** @param {number} hash @param {string} text */
function hashed(hash, text) {
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return hash;
}

/** A first class says what a thing is, and later ones what state it is in. @param {Element} element */
function shapeOf(element) {
  const firstClass = /\S+/.exec(element.getAttribute('class') ?? '')?.[0] ?? '';
  return hashed(7, `${element.localName} ${firstClass} ${firstElementOf(element)?.localName ?? ''}`) >>> 0;
}

/** @param {Element} element */
function isFramed(element) {
  const style = getComputedStyle(element);
  return (style.borderTopWidth !== '0px' && style.borderLeftWidth !== '0px') || style.boxShadow !== 'none';
}

/** @param {number} length */
const toTenths = (length) => Math.round(length * 10) / 10;

/** @param {import('./walk.js').Rect} box */
const rectOf = (box) => [toTenths(box.x), toTenths(box.y), toTenths(box.width), toTenths(box.height)];

/** Where a frame's content lies in its parent. @param {Element} frame */
export function contentBox(frame) {
  const [box, style] = [frame.getBoundingClientRect(), getComputedStyle(frame)];
  const scale = box.width / /** @type {HTMLElement} */ (frame).offsetWidth || 1;
  const x = box.left + (frame.clientLeft + parseFloat(style.paddingLeft)) * scale;
  return { x, y: box.top + (frame.clientTop + parseFloat(style.paddingTop)) * scale, scale };
}

/** @param {Part} part */
export const inView = (part) => area(overlap(boxOf(part), part.setting.own)) > 0;

/** What is left out of the reply reads as false or empty, and a large page's reply is half as long.
 * @template T @param {T} value */
const unlessEmpty = (value) => value || undefined;

export class Report {
  /** @type {object[]} */
  outline = [];
  hash = 0;

  /** @param {Limits} limits @param {Map<Part, string>} nearby @param {Part[]} parts */
  constructor(limits, nearby, parts) {
    this.parts = parts;
    this.layers = new Layers(parts);
    this.limits = limits;
    this.nearby = nearby;
  }

  /** Adds to the signature, by which a change of the page is told. @param {string} text */
  sign(text) {
    this.hash = hashed(this.hash, text);
  }

  /** @param {string} text */
  words(text) {
    return text ? cut(readable(text), this.limits.words) : undefined;
  }

  /** @param {Part} part */
  fieldFacts(part) {
    const { element, role, face } = part;
    const [own, boxes] = [valueOf(element, role, face), boxesAround(element)];
    const bound = (/** @type {string} */ end) => element.getAttribute(`aria-value${end}`) ?? element.getAttribute(end) ?? undefined;
    // The first box shows the whole code: a secret could not be recognised one character at a time.
    const value = boxes.length ? (boxes[0] === element ? boxes.map((box) => box.value).join('') : null) : own;
    const options = element instanceof HTMLSelectElement ? [...element.options] : [];
    const input = /** @type {HTMLInputElement} */ (element);
    return {
      value: value === null || kindOf(element) === 'password' ? undefined : cut(squeeze(value), this.limits.value),
      values: isTextInput(element) || face?.chips.length ? face?.values.map((choice) => this.words(choice) ?? '') : undefined,
      is_full: unlessEmpty(isTextInput(element) && element.value.length === element.maxLength),
      typed: unlessEmpty(isTextInput(element) && element.value !== ''),
      has_face: unlessEmpty(Boolean(face && (face.placeholder || face.values.length))),
      bounds: bound('min') || bound('max') ? { min: bound('min'), max: bound('max') } : undefined,
      datalist: unlessEmpty(element.hasAttribute('list')),
      filled: unlessEmpty(Boolean(own)),
      editable: unlessEmpty(isEditable(element, role)),
      placeholder: this.words(placeholderOf(element) || (face?.placeholder ?? '')),
      required: unlessEmpty(input.required === true || flagOf(element, 'aria-required') === true),
      invalid: unlessEmpty(flagOf(element, 'aria-invalid') === true || element.matches(':user-invalid')),
      multiple: unlessEmpty(input.multiple === true || Boolean(face?.chips.length) || flagOf(element, 'aria-multiselectable') === true),
      options: options.map((option) => ({
        label: this.words(option.label),
        selected: option.selected,
        disabled: option.matches(':disabled') || option.hidden,
        blank: unlessEmpty(option.value === ''),
      })),
    };
  }

  /** A text that is all of its element keeps its identity when the page rewrites it. @param {Part} part */
  idFor({ element, nodes, text }) {
    return idOf(nodes.length && (lastRead.targets.has(idOf(element)) || squeeze(textOf(element)) !== text) ? nodes[0] : element);
  }

  /** The words that came up beside a control while the pointer is on it, or did before. @param {Part} part */
  tooltip(part) {
    const { element } = part;
    if (element.matches(':hover')) {
      const own = boxOf(part);
      const around = { left: own.left - TOOLTIP_REACH, top: own.top - TOOLTIP_REACH, right: own.right + TOOLTIP_REACH, bottom: own.bottom + TOOLTIP_REACH };
      const isTip = (/** @type {Part} */ text) => {
        const layer = text.setting.floats ? text : ancestorOf(text, ({ setting, kind }) => setting.floats || kind === 'control');
        const isAlone = layer?.setting.floats === true && flatten(layer).filter(({ nodes }) => nodes.length).length === 1;
        const isFresh = hasJustAppeared(text) || text.aria === 'tooltip' || layer?.aria === 'tooltip';
        return isAlone && isFresh && layer?.role !== 'alert' && !text.setting.faint && area(overlap(boxOf(text), around)) > 0;
      };
      const tips = this.parts.filter((text) => text.nodes.length > 0 && isTip(text));
      const shown = descriptionOf(element) || (tips.length === 1 ? tips[0].text : '');
      if (shown) tooltips.set(element, shown);
    }
    return tooltips.get(element) ?? (descriptionOf(element) || tooltipOf(element));
  }

  /** @param {Part} part */
  describe(part) {
    const { element, role, nodes, setting, face } = part;
    const name = nameAsRead(part);
    const states = statesOf(element, role);
    const field = isField(element, role);
    const id = this.idFor(part);
    const identity = identityOf(part, name, states);
    lastRead.targets.set(id, { part, identity });
    const mayScroll = setting.clips || field || role === 'scroller';
    if (!nodes.length && !isTicker(element)) this.sign(`${identity} ${element.getAttribute('class')} ${mayScroll ? `${element.scrollTop} ${element.scrollLeft}` : ''}`);
    const text = face ? face.values.join(', ') : readable(part.text);
    const iconic = !field && !/[\p{L}\p{N}]/u.test(text);
    const description = nodes.length ? '' : iconic && role !== 'scroller' ? this.tooltip(part) : descriptionOf(element);
    const plain = field ? plainName(element, name, text) : '';
    const nearby = plain ? undefined : this.nearby.get(part);
    const called = plain || (nearby ?? (part.isCaret && !name ? '' : name));
    const alias = field ? plain && name : wordsBesideIcons(part);
    const combobox = comboboxOf(element);
    const opened = referenced(combobox, 'aria-controls').concat(referenced(combobox, 'aria-owns'));
    const facts = {
      id,
      role: combobox === element ? role : 'combobox',
      kind: nodes.length ? undefined : unlessEmpty(kindOf(element)),
      name: this.words(called),
      name_source: nearby ? 'nearby' : undefined,
      aliases: alias && alias !== text ? [this.words(alias)] : undefined,
      text: text === called ? undefined : this.words(text),
      shows_name: unlessEmpty(text !== '' && text === called),
      description: description === name ? undefined : this.words(description),
      hints: field || iconic ? [cut(hintsOf(element, iconic) + (part.isCaret ? ' expand caret' : ''), this.limits.value)] : undefined,
      href: element instanceof HTMLAnchorElement ? cut(element.href, this.limits.value) : undefined,
      checked: states.checked ?? undefined,
      selected: states.selected,
      expanded: states.expanded ?? undefined,
      disabled: unlessEmpty(states.disabled || (!field && looksDisabled(part))),
      popup: unlessEmpty(opensPopup(element, role)),
      controls: opened.length ? opened.map(idOf) : undefined,
      multiple: unlessEmpty(role === 'option' && element.closest('[aria-multiselectable=true]') !== null),
      submits: unlessEmpty(submits(element)),
      focused: unlessEmpty(element === lastRead.focus && !nodes.length),
      scroll: !nodes.length && scrollsItself(element, setting) && !['select', 'text'].includes(kindOf(element)) ? scrollOf(element) : undefined,
      rect: rectOf(boxOf(part)),
      in_view: unlessEmpty(inView(part)),
      covered: unlessEmpty(this.layers.isCovered(part)),
    };
    return field ? Object.assign(facts, this.fieldFacts(part)) : facts;
  }

  /** @param {Part} part */
  frame(part) {
    const id = idOf(part.element);
    frameElements.set(id, part.element);
    const [{ x, y, scale }, { left, top, right, bottom }] = [contentBox(part.element), part.setting.own];
    const shown = { left: (left - x) / scale, top: (top - y) / scale, right: (right - x) / scale, bottom: (bottom - y) / scale };
    return { id, x, y, scale, shown, covered: this.layers.isCovered(part), behind: this.layers.isBehind(part) };
  }

  /** The elements inside a run of text, each of which can be a target too. @param {Part} run */
  pieces(run) {
    const words = run.nodes.length > 1 ? run.nodes.filter(({ data }) => data.trim()) : [];
    if (words.length < 2) return {};
    const holders = Map.groupBy(words, (node) => parentOf(node) ?? run.element);
    const isSpaced = !holders.has(run.element) && run.nodes.length >= words.length * 2 - 1;
    holders.delete(run.element);
    const pieces = [...holders].slice(0, MOST_PIECES).map(([element, nodes]) => {
      const part = { ...newPart('text', '', element, run.setting), parent: run.parent, nodes, text: squeeze(nodes.map(({ data }) => data).join('')) };
      lastRead.targets.set(idOf(element), { part, identity: null });
      return { id: idOf(element), text: this.words(part.text), role: INLINE_ROLES.get(element.localName), rect: rectOf(boxOf(part)) };
    });
    return { pieces: pieces.length ? pieces : undefined, spaced: unlessEmpty(isSpaced && holders.size <= MOST_PIECES) };
  }

  /** What every node of the outline has. @param {Part} part @param {number} parent @returns {Record<string, unknown>} */
  node(part, parent) {
    const { shape, element, aria, marks } = part;
    const isWide = part.kind === 'block' || part.role === 'clickable' || (part.nodes.length > 0 && shape !== null);
    return {
      parent,
      role: unlessEmpty(aria) ?? (part.nodes.length ? INLINE_ROLES.get(element.localName) : undefined),
      behind: unlessEmpty(this.layers.isBehind(part)),
      floats: unlessEmpty(part.setting.floats && !part.nodes.length),
      shape: shape ? shapeOf(shape) : undefined,
      framed: unlessEmpty(isWide && shape !== null && ['box', 'section', 'clickable', 'overlay', 'form', '', 'text'].includes(part.role) && isFramed(shape)),
      matches: marks.length ? marks : undefined,
    };
  }

  /** The node of a text, a block or a frame. @param {Part} part @param {number} parent @param {string} text */
  placedNode(part, parent, text) {
    const node = this.node(part, parent);
    const id = this.idFor(part);
    lastRead.targets.set(id, { part, identity: null });
    node.id = id;
    node.text = this.words(text);
    node.rect = rectOf(boxOf(part));
    node.in_view = unlessEmpty(inView(part));
    if (part.nodes.length && text.length > LONG_TEXT) node.long_text = cut(readable(text), this.limits.value);
    return node;
  }

  /** @param {Part} part @param {number} parent Places in the outline count from 1. @returns {number} */
  add(part, parent) {
    const { element } = part;
    let place = parent;
    if (part.kind === 'text') {
      const facts = { labels: unlessEmpty(part.labels), disabled: unlessEmpty(looksDisabled(part)) };
      this.outline.push({ node: Object.assign(this.placedNode(part, parent, part.text), this.pieces(part), facts) });
    } else if (part.kind === 'frame') {
      const label = labelOf(element) || (element.getAttribute('title') ?? element.getAttribute('name') ?? '');
      this.outline.push({ node: { ...this.placedNode(part, parent, label), kind: { block: 'frame' } }, frame: this.frame(part) });
    } else if (part.kind === 'control') {
      const own = this.node(part, parent);
      own.role = unlessEmpty(part.nodes.length ? part.aria : roleOf(element));
      // A block that is a control too has its role once.
      if (part.parent?.element === element && part.parent.kind === 'block' && !part.nodes.length && part.role !== 'gridcell') own.role = undefined;
      place = this.outline.push({ node: own, element: this.describe(part) });
    } else if (part.role !== 'box' || isKept(part) || (part.children.length > 1 && part.children[0].role !== 'scroller')) {
      const level = part.role === 'heading' ? Number(element.getAttribute('aria-level') ?? /^h(\d)$/.exec(element.localName)?.[1] ?? (part.aria === 'heading' ? 2 : 0)) : 0;
      const facts = { kind: { block: part.role }, level: unlessEmpty(Math.min(Math.max(level, 0), 9) | 0) };
      place = this.outline.push({ node: Object.assign(this.placedNode(part, parent, labelOf(element)), facts) });
    }
    if (!part.children.length) return place;
    const small = part.kind === 'control' && flatten(part).filter(({ kind }) => kind === 'text').length < 2;
    const children = small ? outermostControls(part) : part.children;
    for (const child of children) {
      const added = this.add(child, place);
      if (child.role === 'scroller') place = added;
    }
    return place;
  }
}

/** A control's text without the icons that are drawn by a sign or by a font's ligature. @param {Part} part */
function wordsBesideIcons(part) {
  const isOneText = part.children.length === 1 && part.children[0].nodes.length === 1;
  const nodes = isOneText ? [] : flatten(part).flatMap((inner) => inner.nodes).filter(({ data }) => data.trim());
  const isIcon = (/** @type {Text} */ { parentElement: holder }) =>
    holder !== null && (holder.matches('[role=img]') || /icon|symbol/i.test(getComputedStyle(holder).fontFamily.split(',')[0]));
  const words = nodes.length === 2 || nodes.length === 3 ? nodes.filter((node) => !isIcon(node)) : nodes;
  const text = words.length < nodes.length ? words.map(({ data }) => data).join(' ') : part.text;
  return readable(text).replace(/^[+＋←‹«✓✔×✕\p{Extended_Pictographic}\ufe0f]+ (?=\p{L})|(?<=\p{L}) [→›»▾▼⌄↗]$/gu, '');
}

/** A text with more characters goes out whole as well. */
const LONG_TEXT = 160;

/** Whether it is shown as something that cannot be pressed, though it does not say so. @param {Part} part */
const looksDisabled = ({ setting, element, nodes }) =>
  setting.style.cursor === 'not-allowed' || (nodes.length > 0 && element.closest('[aria-disabled=true]') !== null);

/** @param {Part} part @returns {Part[]} */
const outermostControls = (part) =>
  part.children.flatMap((child) => (child.kind === 'control' || child.kind === 'frame' || child.marks.length ? child : outermostControls(child)));
