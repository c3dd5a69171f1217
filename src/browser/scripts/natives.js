// What the scripts in the page's own world take from it before the page can replace any of it.

export const { addEventListener: listen, dispatchEvent: dispatch } = EventTarget.prototype;
export const { apply } = Reflect;
export const Custom = CustomEvent;
export const clock = performance.now.bind(performance);
const { timeOrigin } = performance;

/** Milliseconds since 1970, fine enough to order two events of one task. */
export const now = () => timeOrigin + clock();

/**
 * @param {any} owner
 * @param {string} name
 * @param {(native: Function, self: any, args: any[]) => any} trap
 */
export function wrap(owner, name, trap) {
  owner[name] = new Proxy(owner[name], { apply: trap });
}
