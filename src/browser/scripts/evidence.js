// A fresh, uncapped read of a frame for checks. It shares no state with observations, and guesses nothing.

import { watchRoot } from './changes.js';
import { checkedOf, isLabelDriven, kindOf, shownLabels, valueOf, wrapperOf } from './fields.js';
import { forgetLabels, generatedText, nameOf } from './names.js';
import { frameElements } from './observe.js';
import { isEditor, isField, roleOf } from './roles.js';
import { area, climb, eachChild, enter, flowsInline, idOf, isFrame, isShown, rootElement, rootSetting } from './tree.js';

/** @typedef {import('./tree.js').Setting} Setting */
/** @typedef {{role: string | null, css: string | null}} Query */
/** @typedef {{role: string, name: string, text_written: string, text_shown: string}} Facts */
/** @typedef {{element: Element, role: string, from: number, to: number}} Span An element and its pieces of text. */

/** Text that is indented this far backwards is meant to be off the screen. */
const PARKED_PX = 999;

/** Roles that matter to no action, but that a check may count. */
const TEXT_ROLES = new Map(
  Object.entries({
    code: 'code', del: 'deletion', s: 'deletion', em: 'emphasis', ins: 'insertion', mark: 'mark', math: 'math',
    strong: 'strong', sub: 'subscript', sup: 'superscript', time: 'time',
  }),
);

/** @param {string} text @param {string} transform @param {string} before The text just before it. */
function transformed(text, transform, before) {
  if (transform === 'uppercase') return text.toUpperCase();
  if (transform === 'lowercase') return text.toLowerCase();
  if (transform !== 'capitalize') return text;
  const lead = before.slice(-1);
  return (lead + text).replace(/(?<![\p{L}\p{N}'’])\p{L}/gu, (letter) => letter.toUpperCase()).slice(lead.length);
}

/** Whether a filter or a clip path leaves nothing of the element. @param {CSSStyleDeclaration} style */
const isVeiled = ({ filter, clipPath }) => filter.includes('opacity(0)') || /^(inset\((50|100)%\)$|circle\(0(px|%)?[ )])/.test(clipPath);

/** Whether the element's own letters are drawn. A gradient may show through transparent ones.
 * @param {Element} element @param {CSSStyleDeclaration} style */
function hasInk(element, style) {
  if (style.fontSize === '0px' || (style.textIndent.endsWith('px') && parseFloat(style.textIndent) <= -PARKED_PX)) return false;
  if (element instanceof SVGElement || !/^rgba\(.*, 0\)$|\/ 0\)$/.test(style.webkitTextFillColor)) return true;
  const outlined = style.textShadow !== 'none' || parseFloat(style.webkitTextStrokeWidth) > 0;
  return outlined || climb(element, (around) => getComputedStyle(around).backgroundClip.includes('text')) !== null;
}

class Reading {
  /** @type {string[]} */
  written = [];
  /** @type {string[]} */
  shown = [];
  /** Every visible element, in order. @type {(Span & {parent: number, ownText: boolean})[]} */
  visible = [];
  /** @type {Set<Element>} */
  fields = new Set();
  /** @type {{id: number, address: string}[]} */
  frames = [];

  /** @param {string} text @param {string} [transform] */
  say(text, transform = 'none') {
    this.shown.push(transformed(text, transform, this.written.at(-1) ?? ''));
    this.written.push(text);
  }

  /** Whether a field that cannot be seen itself has something visible in its place.
   * @param {Element} element @param {string} role @param {Setting} setting */
  hasStandIn(element, role, setting) {
    if (isLabelDriven(element) && shownLabels(element).length) return true;
    const drawnOver = isLabelDriven(element) || role === 'combobox' || role === 'slider';
    return drawnOver && setting.visible && element.getAttribute('aria-hidden') !== 'true' && wrapperOf(element) !== null;
  }

  /** @param {Element} element @param {Setting} outer @param {number} parent */
  visit(element, outer, parent) {
    const setting = enter(element, outer);
    if (!setting) return;
    setting.faint ||= isVeiled(setting.style);
    if (element.shadowRoot) watchRoot(element.shadowRoot);
    const role = roleOf(element);
    const [seen, field] = [isShown(setting) && !setting.faint, isField(element, role)];
    const control = element instanceof HTMLLabelElement && seen ? element.control : null;
    if (control && isLabelDriven(control) && !control.checkVisibility() && !this.fields.has(control)) {
      this.fields.add(control);
      this.visible.push({ element: control, role: roleOf(control), from: 0, to: 0, parent, ownText: false });
    }
    if (seen && isFrame(element) && element.clientWidth > 1 && element.clientHeight > 1) {
      // Its text counts though it was never scrolled to.
      if (element instanceof HTMLIFrameElement && element.loading === 'lazy') element.loading = 'eager';
      frameElements.set(idOf(element), element);
      this.frames.push({ id: idOf(element), address: element.getAttribute('src') ?? element.getAttribute('data') ?? 'about:blank' });
    }
    const counts = seen || (field && this.hasStandIn(element, role, setting));
    if (counts && (field || role === 'listbox')) this.fields.add(element);

    const gap = field || element.localName === 'button' || !flowsInline(element, setting);
    if (gap) this.say('\n');
    const span = { element, role, from: this.written.length, to: 0, parent, ownText: false };
    const place = counts ? this.visible.push(span) - 1 : parent;
    const readable = seen && hasInk(element, setting.style);
    if (readable && element instanceof HTMLInputElement && ['button', 'submit', 'reset'].includes(element.type)) {
      this.say(element.value, setting.style.textTransform);
    }
    // What an editor holds is a field's value: typed, but not yet taken by the application.
    if (!isEditor(element)) {
      eachChild(element, (child) => {
        if (child instanceof Element) return this.visit(child, setting, place);
        if (!(child instanceof Text) || !seen) return;
        if (!child.data.trim()) return this.say(' ');
        if (!readable) return;
        span.ownText = true;
        this.say(child.data.replace(/[ \t\r\n]+/g, ' '), setting.style.textTransform);
      });
    }
    span.to = this.written.length;
    if (gap) this.say('\n');
  }

  /** @param {Span} span @returns {Facts} */
  facts({ element, role, from, to }) {
    const [text_written, text_shown] = [this.written, this.shown].map((pieces) => joinPieces(pieces.slice(from, to)));
    return { role, name: nameOf(element, role).toWellFormed(), text_written, text_shown };
  }

  /** @param {Query} query */
  find({ role, css }) {
    try {
      if (css) rootElement().matches(css);
    } catch {
      return { Err: 'it is not a valid CSS selector' };
    }
    /** @type {(Facts & {inside: number | null})[]} */
    const found = [];
    /** For each visible element, the nearest found one at or above it. @type {(number | null)[]} */
    const nearest = [];
    for (const span of this.visible) {
      const inside = nearest[span.parent] ?? null;
      const fits = (!role || (span.role || TEXT_ROLES.get(span.element.localName)) === role) && (!css || span.element.matches(css));
      const hasWords = () => span.ownText || nameOf(span.element, span.role) !== '';
      const counts = fits && (role || css || hasWords()) && this.takesRoom(span);
      nearest.push(counts ? found.push({ ...this.facts(span), inside }) - 1 : inside);
    }
    return { Ok: found };
  }

  /** @param {Span} span */
  takesRoom({ element, from, to }) {
    if (this.fields.has(element) || area(element.getBoundingClientRect()) > 0) return true;
    return this.written.slice(from, to).some((piece) => piece.trim());
  }
}

/** @param {string[]} pieces */
const joinPieces = (pieces) => pieces.join('').replace(/ *\n[ \n]*/g, '\n').trim().toWellFormed();

/** What an element may draw that is not the page's text. @param {Element} element */
function drawnText(element) {
  const attributes = ['placeholder', 'alt'].map((name) => element.getAttribute(name) ?? '');
  return [...attributes, element.localName === 'select' ? element.textContent : '', generatedText(element, '::before'), generatedText(element, '::after')].join(' ');
}

/** @param {Element} element */
function fieldState(element) {
  const role = roleOf(element);
  const value = valueOf(element, role)?.toWellFormed() ?? null;
  const password = kindOf(element) === 'password';
  const mixed = element.matches('[aria-checked=mixed], [type=checkbox]:indeterminate');
  return { role, name: nameOf(element, role).toWellFormed(), value, checked: mixed ? null : checkedOf(element, role), password };
}

/** @param {{text: boolean, fields: boolean, elements: Query[], drawn?: boolean}} wanted */
export function gather(wanted) {
  forgetLabels();
  const reading = new Reading();
  if (wanted.text || wanted.fields || wanted.elements.length) reading.visit(rootElement(), rootSetting(), -1);
  return {
    url: location.href,
    title: document.title.toWellFormed(),
    text_written: wanted.text ? joinPieces(reading.written) : '',
    text_shown: wanted.text ? joinPieces(reading.shown) : '',
    drawn: wanted.drawn ? reading.visible.map(({ element }) => drawnText(element)).join('\n').toWellFormed() : '',
    fields: wanted.fields ? [...reading.fields].map(fieldState) : [],
    elements: wanted.elements.map((query) => reading.find(query)),
    frames: reading.frames,
  };
}
