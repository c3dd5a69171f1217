// Which plain texts become targets, and what is left out of a page that is too large.

import { actions } from './changes.js';
import { isField } from './roles.js';
import { squeeze } from './tree.js';
import { boxOf, flatten } from './walk.js';

/** @typedef {import('./walk.js').Part} Part */

const MAX_CONTROLS = 1000;
const MAX_TEXTS = 1500;
const MAX_APPEARED = 150;
const MENTION_LENGTH = 100;
const WORD = /[\p{L}\p{N}]/u;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

/** @param {string} text */
const foldCase = (text) => text.normalize().toLowerCase().replace(/[‘’]/g, "'");

/** Whether two neighbouring characters belong to one word. @param {string | undefined} a @param {string | undefined} b */
const joined = (a = '', b = '') => WORD.test(a) && WORD.test(b) && !UNSPACED.test(a + b);

/** @param {string} goal @returns {(text: string) => boolean} Whether the goal has the text as whole words. */
export function mentionsOf(goal) {
  const folded = foldCase(squeeze(goal));
  return (text) => {
    if (!text || text.length > MENTION_LENGTH) return false;
    const words = foldCase(text);
    for (let at = folded.indexOf(words); at >= 0; at = folded.indexOf(words, at + 1)) {
      if (joined(folded[at - 1], words[0]) || joined(words.at(-1), folded[at + words.length])) continue;
      return WORD.test(words) || /["'“]/.test(folded[at - 1] ?? '');
    }
    return false;
  };
}

/** @param {Part} part @param {(ancestor: Part) => boolean} test */
export function ancestorOf(part, test) {
  let ancestor = part.parent;
  while (ancestor && !test(ancestor)) ancestor = ancestor.parent;
  return ancestor;
}

/** What the goal mentions, with the rest of its row, and on how many parts that mention stands: the goal's
 * "Delete" is in every row, and its "Order 2718" in one.
 * @param {Part[]} parts @param {(text: string) => boolean} mentioned */
function wantedParts(parts, mentioned) {
  const wordsOf = (/** @type {Part} */ { kind, text, element }) => text || (kind === 'control' && element.getAttribute('aria-label')) || '';
  const alike = Map.groupBy(parts.filter((part) => mentioned(wordsOf(part))), wordsOf);
  /** @type {Map<Part, number>} */
  const wanted = new Map();
  for (const peers of [...alike.values()].sort((a, b) => a.length - b.length)) {
    for (const part of peers) {
      if (wanted.has(part)) continue;
      const row = ancestorOf(part, ({ role, children }) => role === 'row' || role === 'item' || children.length > 12);
      const group = [row, part.parent].find((scope) => scope && scope.children.length <= 12 && flatten(scope).length <= 60);
      for (const member of flatten(group ?? part)) if (!wanted.has(member)) wanted.set(member, peers.length);
    }
  }
  return wanted;
}

/** Marks what the cap leaves out.
 * @param {Part[]} parts @param {(text: string) => boolean} mentioned @returns {number} How many controls. */
export function applyCap(parts, mentioned) {
  const controls = parts.filter(({ kind }) => kind === 'control');
  const texts = parts.filter(({ kind, parent }) => kind === 'text' && !(parent?.solid && parent.children.length === 1));
  if (controls.length <= MAX_CONTROLS && texts.length <= MAX_TEXTS) return 0;
  const wanted = wantedParts(parts, mentioned);
  /** @param {Part} part */
  const remoteness = (part) => {
    const { top, bottom } = boxOf(part);
    const distance = Math.max(0, top - innerHeight, -bottom);
    if (!distance) return 0;
    const peers = wanted.get(part);
    if (peers) return Math.min(peers, 90) * 1e6 + distance;
    const structural = isField(part.element, part.role) || part.role === 'scroller' || part.labels;
    return distance + (structural || ['heading', 'header_cell'].includes(part.parent?.role ?? '') ? 1e8 : 2e8);
  };
  /** @param {Part[]} group @param {number} limit */
  const drop = (group, limit) => {
    if (group.length <= limit) return;
    const ranked = group.map((part) => ({ part, rank: remoteness(part) })).sort((a, b) => a.rank - b.rank);
    for (const { part } of ranked.slice(limit)) part.dropped = true;
  };
  drop(controls, MAX_CONTROLS);
  drop(texts, MAX_TEXTS);
  return Math.max(0, controls.length - MAX_CONTROLS);
}

/** After which action each text was first seen. @type {WeakMap<Text, {after: number, text: string}>} */
const firstSeen = new WeakMap();

/** Whether the text is an entry of a list or an overlay that an action brought up. @param {Part} part */
function wasOffered(part) {
  const after = firstSeen.get(part.nodes[0])?.after;
  if (!after || part.text.length > MENTION_LENGTH || !WORD.test(part.text)) return false;
  const frame = ancestorOf(part, ({ role }) => !['box', 'item', 'cell', 'row', 'table', 'section'].includes(role));
  if (frame?.role === 'overlay' || frame?.role === 'menu') return true;
  if (frame?.role === 'list') return after === actions.count || ancestorOf(frame, ({ setting }) => setting.floats) !== null;
  if (frame?.role === 'dialog' && part.parent?.role === 'cell') return true;
  const peers = part.parent?.children ?? [];
  const isPeer = (/** @type {Part} */ peer) =>
    peer.nodes.length > 0 &&
    peer.element.localName === part.element.localName &&
    firstSeen.get(peer.nodes[0])?.after === after;
  return after === actions.count && peers.length > 1 && peers.length <= 50 && peers.every(isPeer);
}

/** Whether the text came with the last action. @param {Part} part */
export const hasJustAppeared = (part) => firstSeen.get(part.nodes[0])?.after === actions.count;

/** Turns the entries of what an action brought up into controls with the role `text`. @param {Part[]} parts */
export function promoteTexts(parts) {
  const texts = parts.filter(({ kind, dropped }) => kind === 'text' && !dropped);
  for (const { nodes, text } of texts) {
    if (firstSeen.get(nodes[0])?.text !== text) firstSeen.set(nodes[0], { after: actions.count, text });
  }
  const isFree = (/** @type {Part} */ run) => !run.labels && !run.setting.faint && !ancestorOf(run, ({ kind }) => kind === 'control');
  for (const run of texts.filter((run) => wasOffered(run) && isFree(run)).slice(0, MAX_APPEARED)) {
    Object.assign(run, { kind: 'control', role: 'text', box: null });
  }
}
