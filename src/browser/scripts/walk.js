// One pass over the flat tree, which finds the blocks, runs of text, controls and frames.

import { listening } from './bridge.js';
import { watchRoot } from './changes.js';
import { isLabelDriven, isTextInput, shownLabels, wrapperOf } from './fields.js';
import { blockOf, hasEditContext, isControl, isEditor, roleOf } from './roles.js';
import { area, childrenOf, eachChild, enter, flowsInline, isFrame, isShown, settingOf, shadowOf, squeeze, textOf } from './tree.js';

/** @typedef {import('./tree.js').Setting} Setting */
/** @typedef {import('./tree.js').Box & {x: number, y: number, width: number, height: number}} Rect */

/**
 * @typedef {object} Part
 * @property {'block' | 'text' | 'control' | 'frame'} kind
 * @property {string} role A control's role, or a block's kind.
 * @property {Element} element For a text, the element around it.
 * @property {Element} surface What a pointer aims at: the element, or what stands in for a hidden one.
 * @property {Setting} setting
 * @property {Part | null} parent
 * @property {Part[]} children
 * @property {string} text A text's words, or all those in a control.
 * @property {Text[]} nodes A text's nodes.
 * @property {boolean} labels A text that names a field.
 * @property {boolean} solid A control that is one thing to press, whatever is in it.
 * @property {string | null} name
 * @property {Rect | null} box
 * @property {boolean} dropped By the cap.
 * @property {string} aria The ARIA role of a block's element, or of the one that a text is all of.
 * @property {Element | null} shape The outermost element that it is all of, by which its peers are told.
 * @property {number[]} marks The places of the selectors that it matches.
 * @property {import('./face.js').Face | null} face
 * @property {boolean} isCaret
 */

/** What an element inherits from the controls around it.
 * @typedef {{hand: boolean, inControl: boolean, inLabel: boolean}} Around */

const CARD_LENGTH = 400;
/** Blocks that listen on behalf of their content. */
const PRESSABLE_BLOCKS = new Set(['box', 'overlay', 'item', 'row', 'cell', 'header_cell', 'heading', 'section']);
/** Roles that make no block, and that are worth naming though they hold one thing or none. */
const KEPT_ROLES = new Set(['img', 'progressbar', 'meter', 'tooltip', 'figure', 'timer', 'note', 'application', 'separator']);
const HANDLERS = '[onclick], [ondblclick], [onmousedown], [onmouseup], [onpointerdown]';

/** @param {Part['kind']} kind @param {string} role @param {Element} element @param {Setting} setting @returns {Part} */
export function newPart(kind, role, element, setting) {
  return {
    kind,
    role,
    element,
    surface: element,
    setting,
    parent: null,
    children: [],
    text: '',
    nodes: [],
    labels: false,
    solid: false,
    name: null,
    box: null,
    dropped: false,
    aria: '',
    shape: null,
    marks: [],
    face: null,
    isCaret: false,
  };
}

/** @param {Part} parent @param {Part} child */
export function adopt(parent, child) {
  child.parent = parent;
  parent.children.push(child);
}

/** The part and all in it, in document order. @param {Part} part @param {Part[]} [into] */
export function flatten(part, into = []) {
  into.push(part);
  for (let at = 0; at < part.children.length; at++) flatten(part.children[at], into);
  return into;
}

/** The rectangles that a part takes up now. @param {Part} part @returns {Element | Range} */
export function extentOf({ nodes, surface }) {
  if (!nodes.length) return surface;
  const range = new Range();
  range.setStartBefore(nodes[0]);
  range.setEndAfter(nodes[nodes.length - 1]);
  // Nodes that reach their place through different slots need not be in order.
  if (range.collapsed) range.selectNode(nodes[0]);
  return range;
}

/** Each side of the browser's own rectangle costs a call. @param {Element | Range} extent @returns {Rect} */
function measure(extent) {
  const { x, y, width, height } = extent.getBoundingClientRect();
  return { x, y, width, height, left: x, top: y, right: x + width, bottom: y + height };
}

/** @param {Part} part @returns {Rect} */
export function boxOf(part) {
  if (part.box) return part.box;
  part.box = measure(part.kind === 'text' ? part.element : extentOf(part));
  if (part.kind === 'text' && (!part.box.height || part.box.height > innerHeight)) {
    part.box = measure(extentOf(part));
  } else if (!area(part.box) && part.children.length) {
    part.box = boxOf(part.children[0]);
  }
  return part.box;
}

/** @param {Element} element @param {Setting} setting */
export function scrollsItself(element, { clips, style }) {
  if (!clips) return false;
  const down = element.scrollHeight - element.clientHeight;
  // A list that draws only the rows in view may scroll by script, over a spacer as tall as them all.
  const isVirtual = () => down > 20 && element.clientHeight > 60 && element.children.length === 1 && element.firstElementChild?.firstElementChild instanceof HTMLElement && getComputedStyle(element.firstElementChild.firstElementChild).position === 'absolute' && isListLike(element.firstElementChild.firstElementChild);
  return (down > 1 && /auto|scroll/.test(style.overflowY)) || (/auto|scroll/.test(style.overflowX) && element.scrollWidth - element.clientWidth > 20) || isVirtual();
}

/** Whether the block stays in the outline whatever it holds. An empty list is a place to drop things in. @param {Part} part */
export function isKept({ aria, marks, element, setting }) {
  if (aria === 'list' && !element.children.length && isShown(setting) && area(element.getBoundingClientRect())) return true;
  return marks.length > 0 || (KEPT_ROLES.has(aria) && (aria !== 'img' || element.matches('[alt], [aria-label]')));
}

/** Whether the element's children are several of a kind, as a list's are. @param {Element} element */
function isListLike(element) {
  const [children, { localName }] = [childrenOf(element), element];
  if (['ul', 'ol', 'tbody', 'table'].includes(localName)) return true;
  if (children.length < 3 || ['tr', 'svg'].includes(localName)) return false;
  const [first, second, third] = children;
  const alike = [second, third].every((next) => next.localName === first.localName && next.className === first.className);
  return alike && textOf(first).trim() !== '';
}

/** @param {Part} part */
const wordsIn = (part) => flatten(part).filter(({ kind }) => kind === 'text');

/** Whether text lies in the part outside its controls. @param {Part} part @returns {boolean} */
const hasOwnText = (part) => part.children.some((child) => child.kind === 'text' || (child.kind === 'block' && hasOwnText(child)));

/** Whether an element that listens or shows a hand is a thing to press, and not only around such things.
 * @param {Part} part @param {boolean} hand */
function isPressable(part, hand) {
  const size = area(part.element.getBoundingClientRect());
  if (!size || size > innerWidth * innerHeight * 0.4 || ['html', 'body'].includes(part.element.localName)) return false;
  const inner = flatten(part).slice(1);
  if (inner.reduce((sum, { kind, text }) => sum + (kind === 'text' ? text.length : 0), 0) > CARD_LENGTH) return false;
  const controls = inner.filter(({ kind }) => kind === 'control' || kind === 'frame');
  if (controls.length && !hasOwnText(part)) return false;
  return hand || (controls.length <= 3 && !isListLike(part.element));
}

/** What stands in for a control that cannot be seen or pressed itself; null if nothing does.
 * @param {Element} element @param {string} role @param {Setting} setting @returns {Element | null} */
function surfaceOf(element, role, setting) {
  const takesText = isTextInput(element) || hasEditContext(element);
  if (!takesText && !isLabelDriven(element)) {
    const muted = setting.faint && setting.style.pointerEvents === 'none';
    return isShown(setting) && !muted ? element : null;
  }
  const { width, height } = element.getBoundingClientRect();
  const decoy = element.getAttribute('aria-hidden') === 'true' && element.getAttribute('tabindex') === '-1';
  const muted = (decoy && element.matches('[readonly]')) || (setting.faint && (decoy || setting.style.pointerEvents === 'none'));
  if (setting.visible && !setting.own.shut && !muted && width > 3 && height > 3) return element;
  if (decoy) return null;
  if (!takesText) return shownLabels(element)[0] ?? (setting.visible && role !== 'button' ? wrapperOf(element) : null);
  return setting.visible && (element.localName !== 'input' || role === 'combobox' || role === 'slider') ? wrapperOf(element) : null;
}

class Walk {
  /** @type {Text[]} */
  run = [];
  /** @type {{element: Element, setting: Setting, inLabel: boolean} | null} */
  runStart = null;
  /** @type {Set<Element>} */
  standIns = new Set();

  /** @param {(element: Element) => boolean} passesOver @param {string[]} selectors */
  constructor(passesOver, selectors) {
    this.passesOver = passesOver;
    this.selectors = selectors;
  }

  /** @param {Element} element */
  marksOf(element) {
    return this.selectors.flatMap((selector, place) => (element.matches(selector) ? place : []));
  }

  /** Ends the run of text. @param {Part} parent */
  flush(parent) {
    if (!this.runStart) return;
    const { setting, inLabel } = this.runStart;
    let { element } = this.runStart;
    const nodes = this.run;
    while (!nodes[nodes.length - 1].data.trim()) nodes.pop();
    const last = nodes[nodes.length - 1];
    while (nodes.length > 1 && element.parentElement && !element.contains(last)) element = element.parentElement;
    const part = newPart('text', '', element, setting);
    part.nodes = nodes;
    part.labels = inLabel;
    part.text = squeeze(nodes.length === 1 ? last.data : nodes.map(({ data }) => data).join(''));
    adopt(parent, part);
    this.run = [];
    this.runStart = null;
  }

  /** @param {Element} element @param {Setting} setting @param {Part} parent @param {Around} around */
  content(element, setting, parent, around) {
    watchRoot(shadowOf(element));
    const shown = isShown(setting);
    eachChild(element, (child) => {
      if (child instanceof Element) return this.visit(child, setting, parent, around);
      if (!shown || !(child instanceof Text)) return;
      if (!this.runStart && child.data.trim()) this.runStart = { element, setting, inLabel: around.inLabel };
      if (this.runStart) this.run.push(child);
    });
  }

  /** @param {Element} element @param {string} role @param {Setting} setting @param {Part} parent @param {Around} around */
  control(element, role, setting, parent, around) {
    const surface = surfaceOf(element, role, setting);
    if (!surface) return this.content(element, setting, parent, around);
    this.flush(parent);
    const part = newPart('control', role, element, surface === element ? setting : (settingOf(surface) ?? setting));
    part.surface = surface;
    part.solid = true;
    part.shape = element;
    part.marks = this.marksOf(element);
    if (!isEditor(element)) this.content(element, setting, part, { hand: around.hand, inControl: true, inLabel: around.inLabel });
    this.flush(part);
    part.text = wordsIn(part).map(({ text }) => text).join(' ');
    if (element instanceof HTMLInputElement && role === 'button' && element.type !== 'file') part.text = element.value;
    adopt(parent, part);
  }

  /** Lists the control of a visible label where the walk will not meet it.
   * @param {HTMLElement} control @param {Element} label @param {Setting} setting @param {Part} parent */
  standIn(control, label, setting, parent) {
    if (!isLabelDriven(control) || control.checkVisibility() || !isShown(setting) || this.standIns.has(control)) return;
    this.standIns.add(control);
    this.flush(parent);
    adopt(parent, { ...newPart('control', roleOf(control), control, setting), surface: label, solid: true, marks: this.marksOf(control) });
  }

  /** @param {Element} element @param {Setting} outer @param {Part} parent @param {Around} around */
  visit(element, outer, parent, around) {
    if (!around.inControl && this.passesOver(element)) return this.flush(parent);
    const setting = enter(element, outer);
    if (!setting) return;
    if (isFrame(element)) {
      this.flush(parent);
      const shown = isShown(setting) && !setting.faint && element.clientWidth > 1 && element.clientHeight > 1;
      return shown ? adopt(parent, { ...newPart('frame', '', element, setting), marks: this.marksOf(element) }) : undefined;
    }
    const role = roleOf(element);
    if (isControl(element, role)) return this.control(element, role, setting, parent, around);

    const labelled = element.localName === 'label' ? /** @type {HTMLLabelElement} */ (element).control : null;
    const inLabel = around.inLabel || (labelled !== null && (isLabelDriven(labelled) || labelled.checkVisibility()));
    const hand = !around.inControl && setting.style.cursor === 'pointer';
    const startsHand = hand && !around.hand;
    // A hand over a whole list means its items.
    const handsDown = startsHand && isListLike(element);
    const invites = !around.inControl && !inLabel && !handsDown && (startsHand || invitesPress(element, role));
    const inner = { hand: hand && !handsDown, inControl: around.inControl, inLabel };
    const block = blockOf(element, role) ?? (setting.floats ? 'overlay' : undefined);
    const marks = isShown(setting) && !setting.faint ? this.marksOf(element) : [];
    const isNamed = marks.length > 0 || (!around.inControl && KEPT_ROLES.has(role) && isShown(setting) && !setting.faint);
    const inline = !block && !invites && !labelled && !isNamed && flowsInline(element, setting);
    if (inline) return this.content(element, setting, parent, inner);

    this.flush(parent);
    const part = newPart('block', block ?? 'box', element, setting);
    part.aria = isNamed || !KEPT_ROLES.has(role) ? role : '';
    part.shape = element;
    part.marks = marks;
    if (labelled) this.standIn(labelled, element, setting, part);
    this.content(element, setting, part, inner);
    this.flush(part);
    const muted = setting.faint && setting.style.pointerEvents === 'none';
    if (isShown(setting) && !muted) {
      if (scrollsItself(element, setting)) wrapContent(part, 'scroller', false);
      else if (invites && PRESSABLE_BLOCKS.has(part.role) && isPressable(part, hand)) {
        wrapContent(part, role === 'gridcell' ? role : 'clickable', hand);
      }
    }
    const only = part.children[0];
    const isSame = only?.element === element || (only?.kind === 'text' && !only.aria);
    if (part.role === 'box' && part.children.length === 1 && (isSame || !isKept(part))) {
      only.shape = element;
      if (isSame) only.aria = part.aria;
      if (isSame && marks.length) only.marks = only.marks.concat(marks);
      adopt(parent, only);
    } else if (part.children.length || part.role === 'cell' || part.role === 'header_cell' || (isKept(part) && area(element.getBoundingClientRect()))) {
      adopt(parent, part);
    }
  }
}

/** @param {Element} element @param {string} role */
function invitesPress(element, role) {
  if (listening.has(element)) return true;
  if (!element.hasAttributes()) return false;
  const tabIndex = element.getAttribute('tabindex');
  return (tabIndex !== null && (Number(tabIndex) >= 0 || role === 'gridcell')) || element.matches(HANDLERS);
}

/** Makes the block's element a control too. @param {Part} block @param {string} role @param {boolean} solid */
function wrapContent(block, role, solid) {
  const control = newPart('control', role, block.element, block.setting);
  control.solid = solid;
  if (role === 'scroller') {
    // The content stays the block's own: a scroller is no card.
    control.parent = block;
    block.children.unshift(control);
    return;
  }
  for (const child of block.children.splice(0)) adopt(control, child);
  control.text = wordsIn(control).map(({ text }) => text).join(' ');
  adopt(block, control);
}

/** @param {Element} element @param {Setting} outer Its parent's setting.
 * @param {(element: Element) => boolean} passesOver @param {string[]} [selectors]
 * @returns {Part} A box around what was found. */
export function walk(element, outer, passesOver, selectors = []) {
  const [root, walker] = [newPart('block', 'box', element, outer), new Walk(passesOver, selectors)];
  walker.visit(element, outer, root, { hand: false, inControl: false, inLabel: false });
  walker.flush(root);
  return root;
}
