// Accessible names, by the W3C algorithm as Chromium applies it.

import { VALUED, isNamedByContent, roleOf } from './roles.js';
import { eachChild, referenced, squeeze } from './tree.js';

/**
 * @typedef {object} Naming
 * @property {Element} subject
 * @property {Set<Element>} visited
 * @property {boolean} followed Inside `aria-labelledby`, which is not followed twice.
 * @property {boolean} hiddenToo Inside a hidden element that was referred to.
 */

/** How deep in the widget that replaces a field its input may lie. */
const REPLACED_LEVELS = 7;
/** Most texts are ASCII words with one space between them. */
const PLAIN = /^(?:[!-~]+(?: [!-~]+)*)?$/;

/** `input.labels` searches the whole document on each use. @type {Map<Node, Map<Element, HTMLLabelElement[]>>} */
const labelsByRoot = new Map();

export const forgetLabels = () => labelsByRoot.clear();

/** @param {Element} element @returns {HTMLLabelElement[]} */
export function labelsOf(element) {
  const root = /** @type {Document} */ (element.getRootNode());
  let labels = labelsByRoot.get(root);
  if (!labels) {
    labelsByRoot.set(root, (labels = new Map()));
    for (const label of root.querySelectorAll('label')) {
      // A label may name a widget that is no form control to HTML.
      const control = label.control ?? (label.htmlFor ? root.getElementById?.(label.htmlFor) : null);
      if (control) labels.set(control, [...(labels.get(control) ?? []), label]);
    }
  }
  return labels.get(element) ?? [];
}

/** @param {Element} element @param {string} pseudo */
export function generatedText(element, pseudo) {
  if (element instanceof SVGElement) return '';
  const style = getComputedStyle(element, pseudo);
  const content = style.content;
  if (!content.includes('"') || style.display === 'none') return '';
  const tokens = content.match(/url\("(?:[^"\\]|\\.)*"\)|"(?:[^"\\]|\\.)*"|\//g) ?? [];
  const strings = tokens.slice(tokens.findLastIndex((token) => token === '/') + 1).filter((token) => token[0] === '"');
  const text = strings.map((string) => string.slice(1, -1).replace(/\\a ?/g, ' ').replace(/\\(.)/g, '$1')).join('');
  return style.display === 'inline' ? text : ` ${text} `;
}

/** @param {Element} element @param {Naming} naming @param {boolean} visible */
function contentText(element, naming, visible) {
  let text = generatedText(element, '::before');
  eachChild(element, (child) => {
    if (child instanceof Text) text += visible ? child.data : '';
    else if (child instanceof Element) text += descendantText(child, naming);
  });
  return text + generatedText(element, '::after');
}

/** @param {Element} element @param {Naming} naming */
function descendantText(element, naming) {
  if (element === naming.subject || naming.visited.has(element)) return '';
  if (['style', 'script', 'noscript', 'title', 'desc'].includes(element.localName)) return '';
  if (element.localName === 'br') return ' ';
  const { display, visibility } = getComputedStyle(element);
  if (!naming.hiddenToo && (display === 'none' || element.getAttribute('aria-hidden') === 'true')) return '';
  if (!naming.hiddenToo && visibility !== 'visible') return contentText(element, naming, false);
  const role = roleOf(element);
  if (['menu', 'group', 'tree', 'dialog'].includes(role) && !naming.followed) return ' ';
  const given = embeddedValue(element, role) ?? authoredName(element, naming);
  if (given.trim()) return ` ${given} `;
  const content = contentText(element, naming, true);
  const text = content.trim() ? content : (element.getAttribute('title') ?? content);
  return display === 'inline' || display === 'contents' ? text : ` ${text} `;
}

/** What a field inside another control's label adds to it. @param {Element} element @param {string} role */
function embeddedValue(element, role) {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label).join(' ');
  if (!VALUED.has(role)) return undefined;
  if (element instanceof HTMLInputElement) return element.type === 'password' ? '' : element.value || undefined;
  if (element instanceof HTMLTextAreaElement) return element.value;
  return element.getAttribute('aria-valuetext') ?? element.getAttribute('aria-valuenow') ?? undefined;
}

/** The text of a label, or of an element that an attribute refers to. @param {Element} element @param {Naming} naming */
function referredText(element, naming) {
  const hidden = !element.checkVisibility({ visibilityProperty: true }) && getComputedStyle(element).display !== 'contents';
  const inner = { ...naming, hiddenToo: naming.hiddenToo || hidden };
  const value = element === naming.subject ? undefined : embeddedValue(element, roleOf(element));
  const text = value ?? (authoredName(element, inner) || contentText(element, inner, true));
  naming.visited.add(element);
  return text.trim() ? text : (element.getAttribute('title') ?? '');
}

/** The name that HTML or SVG itself gives. @param {Element} element @param {Naming} naming */
function nativeName(element, naming) {
  if (element === naming.subject) {
    const labels = labelsOf(element).filter((label) => label.control && !naming.visited.has(label));
    const text = labels.map((label) => referredText(label, naming)).join(' ');
    if (text.trim()) return text;
  }
  if (element instanceof HTMLInputElement) {
    const fallback = { submit: 'Submit', reset: 'Reset', image: element.title || 'Submit', button: '' }[element.type];
    return fallback === undefined ? '' : element.alt || (element.getAttribute('value') ?? fallback);
  }
  if (element.localName === 'img' || element.localName === 'area') return element.getAttribute('alt') ?? '';
  if (element instanceof SVGElement) return element.querySelector(':scope > title')?.textContent ?? '';
  const tag = { fieldset: 'legend', table: 'caption', figure: 'figcaption' }[element.localName];
  const caption = tag && element.querySelector(`:scope > ${tag}`);
  return caption ? contentText(caption, naming, true) : '';
}

/** @param {Element} element @param {Naming} naming @returns {string} */
function ariaName(element, naming) {
  const labels = naming.followed ? [] : referenced(element, 'aria-labelledby');
  const text = labels.map((label) => referredText(label, { ...naming, followed: true })).join(' ');
  return text.trim() ? text : (element.getAttribute('aria-label')?.trim() ?? '');
}

/** @param {Element} element @param {Naming} naming @returns {string} */
const authoredName = (element, naming) => ariaName(element, naming) || nativeName(element, naming);

/** @param {Element} subject @returns {Naming} */
const namingOf = (subject) => ({ subject, visited: new Set(), followed: false, hiddenToo: false });

/** Icon fonts draw private-use characters, which nobody can read or type. @param {string} text */
export const readable = (text) => (PLAIN.test(text) ? text : squeeze(text.replace(/\p{Co}/gu, ' ')));

/** @param {Element} element @param {string} role */
export function nameOf(element, role) {
  const naming = namingOf(element);
  return (
    readable(authoredName(element, naming)) ||
    (isNamedByContent(role) ? readable(contentText(element, naming, true)) : '') ||
    readable(element.getAttribute('title') || placeholderOf(element))
  );
}

/** @param {Element} element */
export const placeholderOf = (element) =>
  element.getAttribute('placeholder') ?? element.getAttribute('aria-placeholder') ?? '';

/** A container's own label. @param {Element} element */
export function labelOf(element) {
  if (!element.hasAttributes()) return '';
  return readable(ariaName(element, namingOf(element)) || (element.getAttribute('alt') ?? '')) || (element.id ? labelText(element) : '');
}

/** Its labels that say something. @param {Element} element */
const wordedLabels = (element) =>
  labelsOf(element).map((label) => ({ label, text: readable(referredText(label, namingOf(element))) })).filter(({ text }) => text);

/** @param {Element} element */
const labelText = (element, labels = wordedLabels(element)) => labels.map(({ text }) => text).join(' ');

/** @param {Element} field @param {ReturnType<typeof wordedLabels>} labels */
function nearestLabelText(field, labels) {
  const own = field.getBoundingClientRect();
  const placed = labels.map(({ label, text }) => {
    const { x, y } = label.getBoundingClientRect();
    return { text, distance: label.checkVisibility() ? Math.hypot(x - own.x, y - own.y) : Number.MAX_VALUE };
  });
  return placed.sort((a, b) => a.distance - b.distance)[0]?.text ?? '';
}

/** The field that a script has hidden, and put this widget in the place of. @param {Element} widget */
function replacedBy(widget) {
  let around = /** @type {Element | null} */ (widget);
  for (let level = 0; around && level < REPLACED_LEVELS; level++, around = around.parentElement) {
    const before = around.previousElementSibling;
    if (before?.matches('select, input, textarea') && before.getBoundingClientRect().width <= 1) return before;
  }
  return null;
}

/**
 * What a person would call a field whose accessible name is missing, has its value in it, or joins several labels; else nothing.
 * @param {Element} element @param {string} name @param {string} value @returns {string}
 */
export function plainName(element, name, value) {
  const sources = referenced(element, 'aria-labelledby');
  const several = labelsOf(element).length > 1 ? wordedLabels(element) : undefined;
  if (several && name === labelText(element, several)) return nearestLabelText(element, several);
  const outer = sources.filter((source) => !element.contains(source) || (source === element && element.hasAttribute('aria-label')));
  const isPlaceholder = name === readable(placeholderOf(element));
  const hasValue = !element.matches('input, select, textarea') && (outer.length < sources.length || (value !== '' && name === value));
  if (name && !isPlaceholder && !hasValue && !(element.matches('[role=searchbox]') && element.closest('[role=combobox]'))) return '';
  const replaced = replacedBy(element);
  const labelled = readable(outer.map((source) => referredText(source, { ...namingOf(element), followed: true })).join(' '));
  const box = element.parentElement?.closest('[role=combobox]');
  const boxName = box ? nameOf(box, 'combobox') : '';
  return labelled || labelText(element, several) || (replaced ? labelText(replaced) : '') || (box ? plainName(box, boxName, value) || boxName : '');
}

/** @param {Element} element */
export function descriptionOf(element) {
  const sources = referenced(element, 'aria-describedby');
  const naming = sources.length > 0 && { ...namingOf(element), followed: true };
  const text = naming && sources.map((source) => referredText(source, naming)).join(' ');
  return readable(text || (element.getAttribute('aria-description') ?? element.getAttribute('title') ?? ''));
}

/** A tooltip that the markup holds: on the element, or on a wrapper that has nothing else in it. @param {Element} element */
export function tooltipOf(element) {
  let around = /** @type {Element | null} */ (element);
  for (let level = 0; around && level < 3; level++, around = around.parentElement?.children.length === 1 ? around.parentElement : null) {
    const tooltip = [...around.attributes].find(({ name, value }) => !/^(true|false|)$/.test(value) && /^(data-([a-z]+-)*)?(title|tooltip|tip|tooltip-content)$/.test(name));
    if (tooltip) return readable(tooltip.value);
  }
  return '';
}
