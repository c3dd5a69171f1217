// In the page's own world: its writes to a server, to storage and to the clipboard.
// A failed write is announced before the page hears of it, so that moments.js can read the page as it was.

import { Custom, apply, clock, dispatch, listen, now, wrap } from './natives.js';

const READS = /^(GET|HEAD|OPTIONS)$/i;
const { construct } = Reflect;
const { then } = Promise.prototype;

export const deeds = {
  /** It has written to storage or the clipboard since the last action. */
  kept: false,
  requested: false,
  /** When a write last failed. */
  failedAt: -Infinity,
};

/** @param {number} cause @param {boolean} failure */
function announceMoment(cause, failure) {
  dispatch.call(window, new Custom('jev-run:moment', { detail: `${cause} ${failure}` }));
}

/** Says that what the page does next was set in motion at that time. @param {number} origin */
export function noteCause(origin) {
  if (deeds.failedAt > 0) announceMoment(origin, false);
}

/** @param {unknown} method @param {number} status 0 for no answer. */
function noteAnswer(method, status) {
  if ((status > 0 && status < 400) || READS.test(String(method))) return noteCause(now());
  announceMoment(now(), true);
  // After the page has been read, which may take longer than it is given to set a retry.
  deeds.failedAt = clock();
}

function watchFetch() {
  wrap(window, 'fetch', (native, self, args) => {
    deeds.requested = true;
    const method = args[1]?.method ?? args[0]?.method ?? 'GET';
    const answered = (/** @type {Response} */ response) => {
      // An opaque answer has no status that the page could react to.
      noteAnswer(method, response.status || 200);
      return response;
    };
    const failed = (/** @type {unknown} */ error) => {
      noteAnswer(method, 0);
      throw error;
    };
    // The page gets the derived promise, so that a rejection which it ignores is still reported.
    return then.call(apply(native, self, args), answered, failed);
  });
}

function watchXhr() {
  /** @type {WeakMap<XMLHttpRequest, unknown>} */
  const methods = new WeakMap();
  /** @this {XMLHttpRequest} */
  function onState() {
    if (this.readyState < this.HEADERS_RECEIVED || !methods.has(this)) return;
    const method = methods.get(this);
    methods.delete(this);
    noteAnswer(method, this.status);
  }
  wrap(XMLHttpRequest.prototype, 'open', (native, self, args) => {
    const opened = apply(native, self, args);
    methods.set(self, args[0]);
    deeds.requested = true;
    return opened;
  });
  // A request's listeners are called in the order in which they were added, capturing or not.
  window.XMLHttpRequest = XMLHttpRequest.prototype.constructor = new Proxy(XMLHttpRequest, {
    construct(native, args, type) {
      const request = construct(native, args, type);
      listen.call(request, 'readystatechange', onState);
      return request;
    },
  });
}

export function watchDeeds() {
  watchFetch();
  watchXhr();
  /** @type {[object | undefined, string[]][]} */
  const keepers = [
    [Storage.prototype, ['setItem', 'removeItem', 'clear']],
    [Document.prototype, ['execCommand']],
    [globalThis.Clipboard?.prototype, ['write', 'writeText']],
  ];
  for (const [owner, names] of keepers) {
    for (const name of owner ? names : []) {
      wrap(owner, name, (native, self, args) => {
        deeds.kept = true;
        return apply(native, self, args);
      });
    }
  }
}
