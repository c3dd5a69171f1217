// A fresh, uncapped read of a frame for checks. It shares no state with observations, and guesses only what a field is called.

import { ask } from './bridge.js';
import { watchRoot } from './changes.js';
import { expose, exposedText, exposureOf, isExposed } from './exposure.js';
import { isLabelDriven, shownLabels, wrapperOf } from './fields.js';
import { forgetLabels, generatedText, nameOf } from './names.js';
import { frameElements } from './observe.js';
import { contentBox } from './report.js';
import { isControl, isEditor, isField, roleOf } from './roles.js';
import { segmentsAmong, segmentsState } from './segments.js';
import { elementTraits, fieldNaming, fieldTraits } from './traits.js';
import { area, climb, eachChild, enter, flowsInline, focusedElement, idOf, isFrame, isShown, rootElement, rootSetting, shadowOf } from './tree.js';

/** @typedef {import('./tree.js').Setting} Setting */
/** @typedef {import('./exposure.js').Exposure} Exposure */
/** @typedef {{text: boolean, fields: boolean, elements: Query[], blank?: boolean, drawn?: boolean}} Wanted */
/** @typedef {{role: string | null, css: string | null, attributes: string[], styles: string[], focused: boolean, hidden: boolean}} Query */
/**
 * An element, its pieces of text, and the number of its last descendant.
 * @typedef {{element: Element, role: string, from: number, to: number, last: number, ownText: boolean, hidden?: boolean, exposure?: Exposure}} Span
 */

/** Text that is indented this far backwards is meant to be off the screen. */
const PARKED_PX = 999;

const PICTURES = new Set(['img', 'svg', 'canvas', 'video', 'audio', 'object', 'embed', 'progress', 'meter']);

/** Roles that matter to no action, but that a check may count. */
const TEXT_ROLES = new Map(
  Object.entries({
    iframe: 'frame', frame: 'frame', code: 'code', del: 'deletion', s: 'deletion', em: 'emphasis', ins: 'insertion', mark: 'mark', math: 'math',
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
  /** Every visible element in order, and the hidden ones if they are wanted. @type {Span[]} */
  spans = [];
  /** @type {Set<Element>} */
  fields = new Set();
  /** @type {{id: number, address: string, number: number, x: number, y: number, scale: number}[]} */
  frames = [];

  /** @param {boolean} generous It takes clipped text for shown: for finding secrets, where a doubt counts.
   * @param {boolean} hiddenToo */
  constructor(generous, hiddenToo) {
    this.generous = generous;
    this.hiddenToo = hiddenToo;
  }

  get visible() {
    return this.spans.filter(({ hidden }) => !hidden);
  }

  /** @param {Element} element @param {string} role @param {Partial<Span>} [more] */
  addSpan(element, role, more) {
    const from = this.written.length;
    const span = { element, role, from, to: from, last: this.spans.length, ownText: false, ...more };
    this.spans.push(span);
    return span;
  }

  /** @param {Element} element One that is not rendered. */
  visitHidden(element) {
    const span = this.addSpan(element, roleOf(element), { hidden: true });
    eachChild(element, (child) => child instanceof Element && this.visitHidden(child));
    span.last = this.spans.length - 1;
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

  /** @param {Element} element @param {Setting} outer @param {Exposure | null} around */
  visit(element, outer, around) {
    const setting = enter(element, outer);
    if (!setting) return this.hiddenToo ? this.visitHidden(element) : undefined;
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
      this.addSpan(control, roleOf(control));
    }
    if (seen && isFrame(element) && element.clientWidth > 1 && element.clientHeight > 1) {
      // Its text counts though it was never scrolled to.
      if (element instanceof HTMLIFrameElement && element.loading === 'lazy') element.loading = 'eager';
      frameElements.set(idOf(element), element);
      const address = element.getAttribute('src') ?? element.getAttribute('data') ?? 'about:blank';
      this.frames.push({ id: idOf(element), address, number: this.spans.length, ...contentBox(element) });
    }
    const counts = seen || (field && this.hasStandIn(element, role, setting));
    if (counts && (field || role === 'listbox')) this.fields.add(element);

    const gap = field || element.localName === 'button' || !flowsInline(element, setting);
    if (gap) this.say('\n');
    const span = counts || this.hiddenToo ? this.addSpan(element, role, { exposure, hidden: !counts }) : null;
    const readable = seen && hasInk(element, setting.style);
    if (readable && element instanceof HTMLInputElement && ['button', 'submit', 'reset'].includes(element.type)) {
      this.say(element.value, setting.style.textTransform);
    }
    // What an editor holds is a field's value: typed, but not yet taken by the application.
    if (!isEditor(element)) {
      eachChild(element, (child) => {
        if (child instanceof Element) return this.visit(child, setting, exposure);
        if (!(child instanceof Text) || !seen) return;
        if (!child.data.trim()) return this.say(' ');
        if (!readable) return;
        const text = this.generous ? child.data : exposedText(child, exposure);
        if (span) span.ownText ||= text.trim() !== '';
        this.say(text.replace(/[ \t\r\n]+/g, ' '), setting.style.textTransform);
      });
    }
    if (span) [span.to, span.last] = [this.written.length, this.spans.length - 1];
    if (gap) this.say('\n');
  }

  /** @param {Span} span @param {number} number @param {Query} query */
  facts({ element, role, from, to, last }, number, query) {
    const [text_written, text_shown] = [this.written, this.shown].map((pieces) => joinPieces(pieces.slice(from, to)));
    const [name, position] = [nameOf(element, role).toWellFormed(), { path: [number], last }];
    return { role, name, text_written, text_shown, position, ...elementTraits(element, role, query) };
  }

  /** @param {Query} query */
  find(query) {
    const { role, css, attributes, styles, focused, hidden } = query;
    try {
      if (css) rootElement().matches(css);
    } catch {
      return { Err: 'the browser refused the selector: it is not a valid CSS selector' };
    }
    const unknown = styles.find((property) => !CSS.supports(property, 'inherit'));
    if (unknown) return { Err: `the browser knows no CSS property \`${unknown}\`` };
    const found = this.spans.flatMap((span, number) => {
      const { element } = span;
      const fits = (!role || (span.role || TEXT_ROLES.get(element.localName)) === role) && (!css || element.matches(css));
      const isMarked = () => attributes.some((name) => element.hasAttribute(name)) || (focused && element === focusedElement());
      const isMeant = fits && (role || css || span.ownText || isMarked() || nameOf(element, span.role) !== '');
      return isMeant && (hidden || (!span.hidden && this.takesRoom(span))) ? this.facts(span, number, query) : [];
    });
    return { Ok: found };
  }

  fieldStates() {
    const numbers = new Map(this.spans.flatMap(({ element, hidden }, number) => (hidden ? [] : [[element, number]])));
    const textIn = (/** @type {Element} */ element) => {
      const span = this.spans[numbers.get(element) ?? -1];
      return span ? joinPieces(this.written.slice(span.from, span.to)) : '';
    };
    const naming = this.generous ? () => ({ aliases: [], piece: false }) : fieldNaming(textIn);
    const positionOf = (/** @type {Element} */ element) => ({ path: [numbers.get(element) ?? 0], last: numbers.get(element) ?? 0 });
    const fields = [...this.fields];
    const wholes = segmentsAmong(fields);
    const states = fields.map((element) => {
      const { aliases, piece } = naming(element);
      return { ...fieldTraits(element, textIn), aliases, piece: piece || wholes.some(({ parts }) => parts.includes(element)), position: positionOf(element) };
    });
    return [...states, ...wholes.map((whole) => ({ ...segmentsState(whole, fields), position: positionOf(whole.parts[0]) }))];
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

/** @param {Wanted} wanted */
export function gather(wanted) {
  forgetLabels();
  const reading = new Reading(Boolean(wanted.drawn), wanted.elements.some(({ hidden }) => hidden));
  if (wanted.text || wanted.fields || wanted.blank || wanted.elements.length) {
    ask('listeners');
    reading.visit(rootElement(), rootSetting(), null);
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
    fields: wanted.fields ? reading.fieldStates() : [],
    elements: wanted.elements.map((query) => reading.find(query)),
    frames: reading.frames,
  };
}
