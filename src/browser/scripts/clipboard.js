// Gives the attempt a clipboard of its own, which the runner keeps: the system's is shared by every task that runs.
// This is the part for the keyboard and `execCommand`, and the way to the runner for clipboard-api.js.

import { isTextInput } from './fields.js';
import { focusedElement } from './tree.js';

/** @typedef {Record<string, string>} Clip Each type's text; of a picture, its data URL. */

/** @param {string} message A clip as JSON; or nothing, which the runner answers with the event `jev-run:clip`. */
const tellClipboard = (message) => /** @type {any} */ (globalThis).jevRunClipboard(message);

function selectedText() {
  const focus = focusedElement();
  if (focus instanceof HTMLInputElement && focus.type === 'password') return '';
  const inField = focus && isTextInput(focus) && focus.selectionStart !== null;
  return (inField ? focus.value.slice(focus.selectionStart ?? 0, focus.selectionEnd ?? 0) : '') || (getSelection()?.toString() ?? '');
}

/** What is copied is known only after the page's last listener, and any of them may stop the event.
 * @param {ClipboardEvent} event */
function hearCopy(event) {
  if (!event.isTrusted) return;
  const done = new AbortController();
  const keep = (/** @type {Event} */ heard) => {
    if (heard !== event) return;
    const [data, text] = [event.defaultPrevented ? event.clipboardData : null, selectedText()];
    const clip = data ? data.types.map((type) => [type, data.getData(type)]) : text ? [['text/plain', text]] : [];
    if (clip.length) tellClipboard(JSON.stringify(Object.fromEntries(clip.map(([type, content]) => [type, content.toWellFormed()]))));
  };
  for (const target of event.composedPath()) {
    for (const capture of [true, false]) target.addEventListener(event.type, keep, { capture, signal: done.signal });
  }
  setTimeout(() => done.abort());
}

/** @param {EventTarget} target @param {Clip} clip */
function pasteInto(target, clip) {
  const clipboardData = new DataTransfer();
  for (const [type, content] of Object.entries(clip)) if (!type.startsWith('image/')) clipboardData.setData(type, content);
  const goesOn = target.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true }));
  if (goesOn && clip['text/plain']) document.execCommand('insertText', false, clip['text/plain']);
}

/** @param {ClipboardEvent} event */
function hearPaste(event) {
  if (!event.isTrusted) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  const [target] = event.composedPath();
  addEventListener('jev-run:clip', (answer) => pasteInto(target, JSON.parse(/** @type {CustomEvent} */ (answer).detail)), { once: true });
  tellClipboard('');
}

// At the document's start, to come before the page's own listeners. A window that outlives its first document has them.
if (!('jevRun' in globalThis)) {
  addEventListener('copy', hearCopy, true);
  addEventListener('cut', hearCopy, true);
  addEventListener('paste', hearPaste, true);
  addEventListener('jev-run:clipboard', (event) => tellClipboard(String(/** @type {CustomEvent} */ (event).detail)));
}
