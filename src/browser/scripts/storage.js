// One origin's storage, in and out, as an entry of `origins` in Playwright's state files. It is sent only when needed.

import { decodeValue, encodeValue, fromBase64 } from './stored-value.js';

/** @typedef {{name: string, value: string}[]} Items */
/** @typedef {{keyPath?: string, keyPathArray?: string[]}} Keyed */
/** @typedef {{key?: any, keyEncoded?: unknown, value?: unknown, valueEncoded?: unknown}} SavedRecord */
/** @typedef {Keyed & {name: string, unique: boolean, multiEntry: boolean}} SavedIndex */
/** @typedef {Keyed & {name: string, autoIncrement: boolean, indexes: SavedIndex[], records: SavedRecord[]}} SavedStore */
/** @typedef {{name: string, version: number, stores: SavedStore[]}} SavedDatabase */
/** @typedef {{path: string, type: string, base64?: string}} SavedFile */

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function outcomeOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {string | string[] | null} path @returns {Keyed} */
const keyed = (path) => (Array.isArray(path) ? { keyPathArray: path } : { keyPath: path ?? undefined });

/** @param {IDBObjectStore} store @param {Set<string>} lost Is told if a record cannot be copied. */
async function saveStore(store, lost) {
  const { name, autoIncrement, keyPath } = store;
  const indexes = [...store.indexNames].map((index) => store.index(index));
  const described = indexes.map(({ name, unique, multiEntry, keyPath }) => ({ name, unique, multiEntry, ...keyed(keyPath) }));
  const [keys, values] = await Promise.all([outcomeOf(store.getAllKeys()), outcomeOf(store.getAll())]);
  const records = [];
  for (const [at, key] of keys.entries()) {
    try {
      records.push({ keyEncoded: keyPath === null ? await encodeValue(key) : undefined, valueEncoded: await encodeValue(values[at]) });
    } catch {
      lost.add(name);
    }
  }
  return { name, autoIncrement, ...keyed(keyPath), indexes: described, records };
}

export async function saveStorage() {
  /** @param {Storage} storage */
  const items = (storage) => Object.keys(storage).map((name) => ({ name, value: storage.getItem(name) }));
  const databases = [];
  const lost = new Set();
  for (const { name = '' } of await indexedDB.databases()) {
    const database = await outcomeOf(indexedDB.open(name));
    const stores = [...database.objectStoreNames].map((store) => saveStore(database.transaction(store).objectStore(store), lost));
    databases.push({ name, version: database.version, stores: await Promise.all(stores).finally(() => database.close()) });
  }
  const saved = { origin: location.origin, localStorage: items(localStorage), sessionStorage: items(sessionStorage), indexedDB: databases };
  return JSON.stringify({ saved, lost: [...lost] }, (_, value) => (typeof value === 'string' ? value.toWellFormed() : value));
}

/** @param {SavedDatabase} saved It takes the place of one with its name. */
async function restoreDatabase({ name, version, stores }) {
  /** @param {SavedRecord} record @returns {Promise<[unknown, IDBValidKey | undefined]>} */
  const decode = async (record) => [
    'value' in record ? record.value : await decodeValue(record.valueEncoded),
    'key' in record ? record.key : await decodeValue(record.keyEncoded),
  ];
  // Beforehand, since a transaction ends while anything else is awaited.
  const records = await Promise.all(stores.map((store) => Promise.all(store.records.map(decode))));
  await outcomeOf(indexedDB.deleteDatabase(name));
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = () => {
    for (const [at, { name, autoIncrement, keyPath, keyPathArray, indexes }] of stores.entries()) {
      const store = opening.result.createObjectStore(name, { autoIncrement, keyPath: keyPathArray ?? keyPath });
      for (const index of indexes) store.createIndex(index.name, index.keyPathArray ?? index.keyPath ?? '', index);
      for (const [value, key] of records[at]) store.put(value, key);
    }
  };
  (await outcomeOf(opening)).close();
}

/** @param {SavedFile} saved */
async function restoreFile({ path, type, base64 = '' }) {
  const names = path.split('/');
  const file = type === 'file' ? names.pop() : undefined;
  let folder = await navigator.storage.getDirectory();
  for (const name of names) folder = await folder.getDirectoryHandle(name, { create: true });
  if (file === undefined) return;
  const stream = await (await folder.getFileHandle(file, { create: true })).createWritable();
  await stream.write(fromBase64(base64));
  await stream.close();
}

/** @param {string} json @returns {Promise<string>} The name of what went wrong, or nothing. A message might quote a token. */
export async function restoreStorage(json) {
  /** @type {{localStorage?: Items, sessionStorage?: Items, indexedDB?: SavedDatabase[], opfs?: SavedFile[]}} */
  const saved = JSON.parse(json);
  try {
    for (const { name, value } of saved.localStorage ?? []) localStorage.setItem(name, value);
    for (const { name, value } of saved.sessionStorage ?? []) sessionStorage.setItem(name, value);
    for (const database of saved.indexedDB ?? []) await restoreDatabase(database);
    for (const file of saved.opfs ?? []) await restoreFile(file);
    return '';
  } catch (error) {
    return error instanceof Error ? error.name : 'Error';
  }
}
