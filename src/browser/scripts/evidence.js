// A fresh, uncapped read of a frame for checks. It shares no state with observations, and guesses nothing.

import { ask } from './bridge.js';
import { watchRoot } from './changes.js';
import { expose, exposedText, exposureOf, isExposed } from './exposure.js';
import { checkedOf, isLabelDriven, kindOf, shownLabels, valueOf, wrapperOf } from './fields.js';
import { forgetLabels, generatedText, nameOf } from './names.js';
import { frameElements } from './observe.js';
import { isControl, isEditor, isField, roleOf } from './roles.js';
import { area, climb, eachChild, enter, flowsInline, idOf, isFrame, isShown, rootElement, rootSetting, shadowOf } from './tree.js';

/** @typedef {import('./tree.js').Setting} Setting */
/** @typedef {import('./exposure.js').Exposure} Exposure */
/** @typedef {{text: boolean, fields: boolean, elements: Query[], blank?: boolean, drawn?: boolean}} Wanted */
/** @typedef {{role: string | null, css: string | null}} Query */
/** @typedef {{role: string, name: string, text_written: string, text_shown: string}} Facts */
/** @typedef {{element: Element, role: string, from: number, to: number, exposure?: Exposure}} Span An element and its pieces of text. */

/** Text that is indented this far backwards is meant to be off the screen. */
const PARKED_PX = 999;

const PICTURES = new Set(['img', 'svg', 'canvas', 'video', 'audio', 'object', 'embed', 'progress', 'meter']);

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

  /** @param {boolean} generous It takes clipped text for shown: for finding secrets, where a doubt counts. */
  constructor(generous) {
    this.generous = generous;
  }

  /** @param {Exposure | null} exposure */
  shows(exposure) {
    return this.generous || (exposure !== null && isExposed(exposure));
  }

  /** @param {string} text @param {string} [transform] */
  say(text, transform = 'none') {
    this.shown.push(transformed(text, transform, this.written.at(-1) ?? ''));
    this.written.push(text);
  }

  /** Whether a field that cannot be seen itself has something visible in its place.
   * @param {Element} element @param {string} role @param {Setting} setting */
  hasStandIn(element, role, setting) {
    const shows = (/** @type {Element | null} */ standIn) => standIn !== null && this.shows(exposureOf(standIn));
    if (isLabelDriven(element) && shownLabels(element).some(shows)) return true;
    const drawnOver = isLabelDriven(element) || role === 'combobox' || role === 'slider';
    return drawnOver && setting.visible && element.getAttribute('aria-hidden') !== 'true' && shows(wrapperOf(element));
  }

  /** @param {Element} element @param {Setting} outer @param {Exposure | null} around @param {number} parent */
  visit(element, outer, around, parent) {
    const setting = enter(element, outer);
    if (!setting) return;
    setting.faint ||= setting.style.filter.includes('opacity(0)');
    const exposure = expose(element, setting, around);
    watchRoot(shadowOf(element));
    const role = roleOf(element);
    const field = isField(element, role);
    // Any other element is measured only when a check asks for it, and its text on its own.
    const solid = field || isFrame(element) || element.localName === 'label' || element.localName === 'input';
    const drawn = isShown(setting) && !setting.faint;
    const seen = drawn && (!solid || this.shows(exposure));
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
    const span = { element, role, from: this.written.length, to: 0, parent, ownText: false, exposure };
    const place = counts ? this.visible.push(span) - 1 : parent;
    const readable = seen && hasInk(element, setting.style);
    if (readable && element instanceof HTMLInputElement && ['button', 'submit', 'reset'].includes(element.type)) {
      this.say(element.value, setting.style.textTransform);
    }
    // What an editor holds is a field's value: typed, but not yet taken by the application.
    if (!isEditor(element)) {
      eachChild(element, (child) => {
        if (child instanceof Element) return this.visit(child, setting, exposure, place);
        if (!(child instanceof Text) || !seen) return;
        if (!child.data.trim()) return this.say(' ');
        if (!readable) return;
        const text = this.generous ? child.data : exposedText(child, exposure);
        span.ownText ||= text.trim() !== '';
        this.say(text.replace(/[ \t\r\n]+/g, ' '), setting.style.textTransform);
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
  takesRoom({ element, from, to, exposure }) {
    if (this.fields.has(element) || (area(element.getBoundingClientRect()) > 0 && (!exposure || this.shows(exposure)))) return true;
    return this.written.slice(from, to).some((piece) => piece.trim());
  }

  /** Whether it shows no text, control or picture. What a frame in it shows is that frame's to say. */
  isBlank() {
    if (this.fields.size || this.written.some((piece) => piece.trim())) return false;
    return !this.visible.some((span) => {
      const { element, role } = span;
      const pictured = PICTURES.has(element.localName) || getComputedStyle(element).backgroundImage.includes('url(');
      const decorates = element === document.body || element === rootElement();
      return !decorates && (pictured || isControl(element, role) || drawnText(element).trim()) && this.takesRoom(span);
    });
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

/** @param {Wanted} wanted */
export function gather(wanted) {
  forgetLabels();
  const reading = new Reading(Boolean(wanted.drawn));
  if (wanted.text || wanted.fields || wanted.blank || wanted.elements.length) {
    ask('listeners');
    reading.visit(rootElement(), rootSetting(), null, -1);
  }
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  return {
    url: location.href,
    status: navigation?.responseStatus || null,
    blank: Boolean(wanted.blank) && reading.isBlank(),
    title: document.title.toWellFormed(),
    text_written: wanted.text ? joinPieces(reading.written) : '',
    text_shown: wanted.text ? joinPieces(reading.shown) : '',
    drawn: wanted.drawn ? reading.visible.map(({ element }) => drawnText(element)).join('\n').toWellFormed() : '',
    fields: wanted.fields ? [...reading.fields].map(fieldState) : [],
    elements: wanted.elements.map((query) => reading.find(query)),
    frames: reading.frames,
  };
}
