// The values of IndexedDB as JSON, in the forms that Playwright's state files have had.
// `blob` and `key` are our own, and never reach a file.

/** @type {Record<string, any>} */
const TYPED_ARRAYS = {
  i8: Int8Array, ui8: Uint8Array, ui8c: Uint8ClampedArray, i16: Int16Array, ui16: Uint16Array, i32: Int32Array,
  ui32: Uint32Array, f32: Float32Array, f64: Float64Array, bi64: BigInt64Array, bui64: BigUint64Array,
};

/** @type {Record<string, unknown>} */
const CONSTANTS = { undefined, null: null, NaN, Infinity, '-Infinity': -Infinity, '-0': -0 };

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** @param {ArrayBufferLike} buffer @param {number} [offset] @param {number} [length] */
export const toBase64 = (buffer, offset, length) => btoa(Array.from(new Uint8Array(buffer, offset, length), (byte) => String.fromCharCode(byte)).join(''));

/** @param {any} value @param {Map<unknown, number>} seen The containers so far, counted from 1. @returns {Promise<unknown>} */
export async function encodeValue(value, seen = new Map()) {
  const constant = Object.keys(CONSTANTS).find((name) => Object.is(CONSTANTS[name], value));
  if (constant) return { v: constant };
  if (typeof value === 'bigint') return { bi: String(value) };
  if (typeof value !== 'object') return value;
  if (value instanceof Date) return { d: value.toJSON() };
  if (value instanceof RegExp) return { r: { p: value.source, f: value.flags } };
  if (value instanceof Error) return { e: { n: value.name, m: value.message, s: value.stack } };
  if (value instanceof ArrayBuffer) return { ab: { b: toBase64(value) } };
  const kind = Object.keys(TYPED_ARRAYS).find((name) => value instanceof TYPED_ARRAYS[name]);
  if (kind) return { ta: { k: kind, b: toBase64(value.buffer, value.byteOffset, value.byteLength) } };
  if (value instanceof Blob) return { blob: toBase64(await value.arrayBuffer()), type: value.type, name: /** @type {File} */ (value).name };
  if (Object.prototype.toString.call(value) === '[object CryptoKey]') {
    const { name, hash, namedCurve, length } = value.algorithm;
    return { key: await crypto.subtle.exportKey('jwk', value), algorithm: { name, hash, namedCurve, length }, usages: value.usages };
  }
  if (seen.has(value)) return { ref: seen.get(value) };
  seen.set(value, seen.size + 1);
  const tag = Array.isArray(value) ? 'a' : value instanceof Map ? 'm' : value instanceof Set ? 's' : 'o';
  const encoded = /** @type {unknown[]} */ ([tag]);
  for (const item of tag === 'o' ? Object.entries(value).flat() : tag === 'm' ? [...value].flat() : value) encoded.push(await encodeValue(item, seen));
  return encoded;
}

/** @param {string} tag @param {any[]} items @param {Map<number, unknown>} made @param {number} id */
async function decodeContainer(tag, items, made, id) {
  /** @type {any} */
  const container = tag === 'a' ? [] : tag === 'm' ? new Map() : tag === 's' ? new Set() : {};
  made.set(id, container);
  for (let at = 0; at < items.length; at++) {
    const item = await decodeValue(items[at], made);
    if (tag === 'a') container.push(item);
    else if (tag === 's') container.add(item);
    else if (tag === 'm') container.set(item, await decodeValue(items[++at], made));
    else Object.defineProperty(container, item, { value: await decodeValue(items[++at], made), enumerable: true, writable: true });
  }
  return container;
}

/** @param {any} value @param {Map<number, unknown>} made @returns {Promise<any>} */
export async function decodeValue(value, made = new Map()) {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return decodeContainer(value[0], value.slice(1), made, made.size + 1);
  if ('a' in value) return decodeContainer('a', value.a, made, value.id);
  if ('o' in value) return decodeContainer('o', value.o.flatMap((/** @type {any} */ { k, v }) => [k, v]), made, value.id);
  if ('ref' in value) return made.get(value.ref);
  if ('v' in value) return CONSTANTS[value.v];
  if ('d' in value) return new Date(value.d ?? NaN);
  if ('bi' in value) return BigInt(value.bi);
  if ('r' in value) return new RegExp(value.r.p, value.r.f);
  if ('e' in value) return Object.assign(new Error(value.e.m), { name: value.e.n, stack: value.e.s });
  if ('ab' in value) return fromBase64(value.ab.b).buffer;
  if ('ta' in value) return new TYPED_ARRAYS[value.ta.k](fromBase64(value.ta.b).buffer);
  if ('key' in value) return crypto.subtle.importKey('jwk', value.key, value.algorithm, true, value.usages);
  if (!('blob' in value)) throw new Error('a record has a kind of value that is not known');
  const [parts, options] = [[fromBase64(value.blob)], { type: value.type }];
  return value.name === undefined ? new Blob(parts, options) : new File(parts, value.name, options);
}
