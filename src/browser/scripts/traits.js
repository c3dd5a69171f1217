// What checks can ask of one element or field, besides its text.

import { checkedOf, faceOfField, flagOf, isTextInput, kindOf, shownLabels, statesOf, valueOf } from './fields.js';
import { descriptionOf, nameOf, placeholderOf, plainName, readable, tooltipOf } from './names.js';
import { nearbyLabel } from './nearby.js';
import { isField, roleOf } from './roles.js';
import { climb, focusedElement, referenced, rootElement, rootSetting, shadowOf, squeeze, textOf } from './tree.js';
import { flatten, walk } from './walk.js';
import { makeWhole } from './whole.js';

/** @typedef {(element: Element) => string} TextIn The visible text of an element. */

/** @param {Element} element @param {string} role */
const definitelyChecked = (element, role) =>
  element.matches('[aria-checked=mixed], [type=checkbox]:indeterminate') ? null : checkedOf(element, role);

/** @param {Element} element @param {string} role @param {{attributes: string[], styles: string[]}} query */
export function elementTraits(element, role, { attributes, styles }) {
  const [states, { x, y, width, height }] = [statesOf(element, role), element.getBoundingClientRect()];
  const content = isTextInput(element) ? element.value : textOf(element) + (shadowOf(element)?.textContent ?? '');
  return {
    enabled: !states.disabled,
    checked: definitelyChecked(element, role),
    selected: element instanceof HTMLOptionElement ? element.selected : states.selected === true,
    expanded: element instanceof HTMLDetailsElement ? element.open : states.expanded,
    focused: element === focusedElement() && document.hasFocus(),
    empty: content.trim() === '',
    attributes: attributes.map((name) => element.getAttribute(name)?.toWellFormed() ?? null),
    styles: styles.map((property) => getComputedStyle(element).getPropertyValue(property).toWellFormed()),
    rect: [x, y, width, height],
  };
}

/** @param {Element} element @param {string} role @param {import('./face.js').Face | null} face @returns {string[] | null} */
function choicesOf(element, role, face) {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label);
  if (element instanceof HTMLInputElement && element.files) return [...element.files].map(({ name }) => name);
  if (role === 'listbox') return [...element.querySelectorAll('[aria-selected=true]')].map((option) => nameOf(option, 'option'));
  // Where the input itself shows the one choice, that is its value.
  return face && (face.values.length || !isTextInput(element)) ? face.values : null;
}

/** @param {Element} element @param {TextIn} textIn */
export function fieldTraits(element, textIn) {
  const role = roleOf(element);
  const face = faceOfField(element, role);
  const { validationMessage = '' } = /** @type {Partial<HTMLInputElement>} */ (element);
  const described = ['aria-errormessage', 'aria-describedby'].flatMap((relation) => referenced(element, relation)).map(textIn);
  return {
    role,
    name: nameOf(element, role).toWellFormed(),
    value: valueOf(element, role, face)?.toWellFormed() ?? null,
    values: choicesOf(element, role, face)?.map((choice) => choice.toWellFormed()) ?? null,
    checked: definitelyChecked(element, role),
    invalid: validationMessage !== '' || flagOf(element, 'aria-invalid') === true,
    messages: [...described, validationMessage.toWellFormed()].filter(Boolean),
    password: kindOf(element) === 'password',
  };
}

/** Fields go by the names that a step knows them by, which takes the outline that steps are given.
 * @param {TextIn} textIn */
export function fieldNaming(textIn) {
  const root = walk(rootElement(), rootSetting(), () => false);
  makeWhole(root);
  const fields = flatten(root).filter(({ kind, element, role }) => kind === 'control' && isField(element, role));
  const [parts, shells] = [new Map(fields.map((part) => [part.element, part])), new Map(fields.flatMap(({ face, element }) => (face ? [[face.shell, element]] : [])))];
  return (/** @type {Element} */ element) => {
    const [part, role] = [parts.get(element), roleOf(element)];
    const name = nameOf(element, role);
    const plain = plainName(element, name, part?.face ? part.face.values.join(', ') : readable(part?.text ?? ''));
    const guessed = name || plain ? [] : [(part && nearbyLabel(part)?.text) ?? '', placeholderOf(element), part?.face?.placeholder ?? '', descriptionOf(element), tooltipOf(element)];
    const own = checkedOf(element, role) === null ? '' : textIn(element);
    const labels = shownLabels(element).filter((label) => !element.contains(label)).map(textIn);
    const aliases = [plain, ...labels, own, ...guessed].map((alias) => readable(squeeze(alias)).toWellFormed());
    const isInAnother = climb(element, (around) => shells.has(around) && shells.get(around) !== element) !== null;
    return { aliases: aliases.filter((alias) => alias && alias !== name), piece: !part || isInAnother };
  };
}
