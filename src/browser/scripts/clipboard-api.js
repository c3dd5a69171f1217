// In the page's own world: `navigator.clipboard` on the attempt's own clipboard, with no permission to ask for.

import { Custom, apply, dispatch, listen, wrap } from './natives.js';

/** @typedef {import('./clipboard.js').Clip} Clip */

const { parse, stringify } = JSON;

/** @param {Clip} clip */
function putClip(clip) {
  dispatch.call(window, new Custom('jev-run:clipboard', { detail: stringify(clip) }));
}

/** @returns {Promise<Clip>} */
function takeClip() {
  return new Promise((resolve) => {
    listen.call(window, 'jev-run:clip', (event) => resolve(parse(/** @type {CustomEvent} */ (event).detail)), { once: true });
    dispatch.call(window, new Custom('jev-run:clipboard', { detail: '' }));
  });
}

/** @param {string} type @param {Blob} blob @returns {Promise<string>} */
function contentOf(type, blob) {
  if (!type.startsWith('image/')) return blob.text();
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result));
    reader.readAsDataURL(blob);
  });
}

/** @param {string} type @param {string} content */
function blobOf(type, content) {
  const bytes = () => Uint8Array.from(atob(content.slice(content.indexOf(',') + 1)), (letter) => letter.charCodeAt(0));
  return new Blob([type.startsWith('image/') ? bytes() : content], { type });
}

function replaceClipboard() {
  const { prototype } = Clipboard;
  wrap(prototype, 'writeText', async (native, self, args) => {
    if (!args.length) return apply(native, self, args);
    putClip({ 'text/plain': String(args[0]).toWellFormed() });
  });
  wrap(prototype, 'write', async (_native, _self, [[item]]) => {
    const entry = async (/** @type {string} */ type) => [type, await contentOf(type, await item.getType(type))];
    putClip(Object.fromEntries(await Promise.all(item?.types.map(entry) ?? [])));
  });
  wrap(prototype, 'readText', async () => (await takeClip())['text/plain'] ?? '');
  wrap(prototype, 'read', async () => {
    const blobs = Object.entries(await takeClip()).map(([type, content]) => [type, blobOf(type, content)]);
    return blobs.length ? [new ClipboardItem(Object.fromEntries(blobs))] : [];
  });
  wrap(Permissions.prototype, 'query', async (native, self, args) => {
    const status = await apply(native, self, args);
    return /^clipboard-/.test(args[0].name) ? Object.defineProperty(status, 'state', { value: 'granted' }) : status;
  });
}

// Only a secure page has it. A window outlives its first, empty document, and this script runs for both.
if ('Clipboard' in globalThis && !(Symbol.for('jev-run') in window)) replaceClipboard();
