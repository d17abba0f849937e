// What the browser keeps. Text goes in localStorage, which is written before a reload can come between.
// Files are too large for it, and go in IndexedDB.

const PREFIX = "stepcheck:";
const DATABASE = "stepcheck";
const FILES = "files";

const unsaved = new Set();

// isLosingWork reports whether the browser has refused to keep something, as it does when it is full.
export const isLosingWork = () => unsaved.size > 0;

export function loadText(key) {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

export function load(key) {
  try {
    return JSON.parse(loadText(key));
  } catch {
    return null;
  }
}

export function save(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.add(key);
  }
}

export function keys() {
  try {
    const own = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return own.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

let database;

function openDatabase() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
}

async function withFiles(mode, ask) {
  database ??= openDatabase();
  const transaction = (await database).transaction(FILES, mode);
  const request = ask(transaction.objectStore(FILES));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

export async function saveFile(id, bytes) {
  try {
    await withFiles("readwrite", (files) => files.put(bytes, id));
    unsaved.delete(id);
  } catch {
    unsaved.add(id);
  }
}

export const loadFile = (id) => withFiles("readonly", (files) => files.get(id)).catch(() => undefined);

// dropFiles deletes those that isWanted does not ask for.
export async function dropFiles(isWanted) {
  const dropUnwanted = (files) => {
    const listing = files.getAllKeys();
    listing.onsuccess = () => listing.result.filter((id) => !isWanted(id)).forEach((id) => files.delete(id));
    return listing;
  };
  await withFiles("readwrite", dropUnwanted).catch(() => {}); // then none was kept
}

export async function forgetAll() {
  for (const key of keys()) localStorage.removeItem(PREFIX + key);
  unsaved.clear();
  await dropFiles(() => false);
}
