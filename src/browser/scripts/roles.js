// ARIA roles, explicit and implicit, and what each means for the outline.

import { labelsOf } from './names.js';

/** @param {string} words */
const setOf = (words) => new Set(words.trim().split(/\s+/));

/** @param {Record<string, string>} groups Each value's keys, apart by spaces. */
const tableOf = (groups) =>
  new Map(Object.entries(groups).flatMap(([value, keys]) => keys.split(' ').map((key) => [key, value])));

const TAG_ROLES = tableOf({
  article: 'article',
  blockquote: 'blockquote',
  button: 'button summary',
  caption: 'caption',
  cell: 'td',
  complementary: 'aside',
  definition: 'dd',
  dialog: 'dialog',
  figure: 'figure',
  form: 'form',
  group: 'fieldset details optgroup',
  heading: 'h1 h2 h3 h4 h5 h6',
  list: 'ul ol menu',
  listitem: 'li',
  main: 'main',
  meter: 'meter',
  navigation: 'nav',
  option: 'option',
  paragraph: 'p',
  progressbar: 'progress',
  row: 'tr',
  rowgroup: 'thead tbody tfoot',
  search: 'search',
  separator: 'hr',
  status: 'output',
  table: 'table',
  term: 'dt',
  textbox: 'textarea',
});

const INPUT_ROLES = tableOf({
  button: 'button submit reset image file',
  checkbox: 'checkbox',
  radio: 'radio',
  searchbox: 'search',
  slider: 'range',
  spinbutton: 'number',
});

const ROLE_BLOCKS = tableOf({
  alert: 'alert status log',
  aside: 'complementary',
  cell: 'cell gridcell',
  dialog: 'dialog alertdialog',
  footer: 'contentinfo',
  form: 'form',
  header: 'banner',
  header_cell: 'columnheader rowheader',
  heading: 'heading caption',
  item: 'listitem',
  list: 'list feed',
  main: 'main',
  menu: 'menu menubar listbox tree',
  navigation: 'navigation',
  row: 'row',
  search: 'search',
  section: 'group radiogroup region article toolbar',
  tab_list: 'tablist',
  tab_panel: 'tabpanel',
  table: 'table grid treegrid',
});

const TAG_BLOCKS = tableOf({ section: 'section', heading: 'legend', list: 'dl' });

export const CHECKABLE = setOf('checkbox radio switch menuitemcheckbox menuitemradio');
export const VALUED = setOf('textbox searchbox combobox spinbutton slider');
const PRESSABLE = setOf('button link tab option menuitem treeitem');
const NAMED_BY_CONTENT = setOf('cell gridcell columnheader rowheader heading row tooltip term clickable');

/** @param {string} role */
export const isNamedByContent = (role) => PRESSABLE.has(role) || CHECKABLE.has(role) || NAMED_BY_CONTENT.has(role);

/** Whether it takes text that it then draws by itself. @param {Element} element */
export const hasEditContext = (element) => Boolean(/** @type {any} */ (element).editContext);

/** Whether the element is where an editable region starts. @param {Element} element */
export function isEditor(element) {
  if (hasEditContext(element)) return true;
  if (element.localName !== 'body' && !element.hasAttribute('contenteditable')) return false;
  const editable = /** @type {HTMLElement} */ (element).isContentEditable;
  return editable && (element.localName === 'body' || !element.parentElement?.isContentEditable);
}

/** @param {Element} element */
function implicitRole(element) {
  const tag = element.localName;
  if (isEditor(element)) return 'textbox';
  switch (tag) {
    case 'a':
    case 'area':
      return element.hasAttribute('href') || element.hasAttribute('xlink:href') ? 'link' : '';
    case 'input': {
      const { type, list } = /** @type {HTMLInputElement} */ (element);
      return list && type !== 'range' ? 'combobox' : (INPUT_ROLES.get(type) ?? 'textbox');
    }
    case 'select': {
      const { multiple, size } = /** @type {HTMLSelectElement} */ (element);
      return multiple || size > 1 ? 'listbox' : 'combobox';
    }
    case 'img':
      return element.getAttribute('alt') === '' ? '' : 'img';
    case 'th': {
      const scope = element.getAttribute('scope') ?? (element.parentElement?.querySelector('td') ? 'row' : 'col');
      return scope.startsWith('row') && !element.closest('thead') ? 'rowheader' : 'columnheader';
    }
    case 'section':
      return element.hasAttribute('aria-label') || element.hasAttribute('aria-labelledby') ? 'region' : '';
    case 'header':
    case 'footer':
      if (element.parentElement?.closest('article, aside, main, nav, section')) return '';
      return tag === 'header' ? 'banner' : 'contentinfo';
    default:
      return TAG_ROLES.get(tag) ?? '';
  }
}

/** @param {Element} element @returns {string} Empty for a generic element. */
export function roleOf(element) {
  const given = element.getAttribute('role')?.trim().toLowerCase().split(/\s+/)[0];
  if (!given) return implicitRole(element);
  // Some toolkits give the button that holds a menu the role of the menu.
  if (given === 'menu' && element.hasAttribute('aria-haspopup')) return 'button';
  if (given !== 'none' && given !== 'presentation') return given === 'image' ? 'img' : given;
  return element.matches('a[href], button, input, select, textarea') ? implicitRole(element) : '';
}

/** Whether it is a button that shows a value: one that opens a list of options, or that has a label as a field does.
 * @param {Element} element @param {string} role */
export function isSelectButton(element, role) {
  if (role !== 'button' || element.localName === 'input' || !element.textContent?.trim()) return false;
  return element.getAttribute('aria-haspopup') === 'listbox' || (element.id !== '' && labelsOf(element).some(({ htmlFor }) => htmlFor));
}

/** @param {Element} element @param {string} role */
export function isField(element, role) {
  if (VALUED.has(role) || CHECKABLE.has(role) || isSelectButton(element, role)) return true;
  return element.localName === 'select' || (element instanceof HTMLInputElement && element.type === 'file');
}

/** @param {Element} element @param {string} role */
export function isControl(element, role) {
  // A read-only text box in a combobox only shows the choice.
  if (!role || (role === 'textbox' && element.matches('[role=combobox] [aria-readonly=true]:not(input)'))) return false;
  return PRESSABLE.has(role) || isField(element, role) || ['button', 'input'].includes(element.localName);
}

/** @param {Element} element @param {string} role @returns {string | undefined} */
export const blockOf = (element, role) => (role ? ROLE_BLOCKS.get(role) : TAG_BLOCKS.get(element.localName));
