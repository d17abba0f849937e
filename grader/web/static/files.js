// The bytes of the files in drafts, and their cells as the server reads them.

import * as api from "./api.js";
import { newId } from "./edits.js";
import * as store from "./store.js";

export const MOST_BYTES = Number(document.body.dataset.mostUpload);
const MEGABYTE = 1 << 20;

export const LIMIT = `${Number((MOST_BYTES / MEGABYTE).toPrecision(3))} MB`;

const contents = new Map();
const readings = new Map();
const underWay = new Map();

// take copies a chosen file, so that it may change on disk, and returns its entry for a draft.
export async function take(chosen) {
  const file = { id: newId(), name: chosen.name, size: chosen.size, mends: {} };
  if (file.size <= MOST_BYTES) {
    contents.set(file.id, await chosen.arrayBuffer());
    await keep(file);
  }
  return file;
}

// keep saves a file's bytes. An undo does so again, since another tab may have dropped them.
export async function keep(file) {
  if (contents.has(file.id)) await store.saveFile(file.id, contents.get(file.id));
}

export const bytesOf = (file) => contents.get(file.id);

// readingOf returns { sheets, refusals }, or undefined until the file has been read.
export const readingOf = (file) => readings.get(file.id);

export const isRefused = (file) => readingOf(file)?.sheets.length === 0;

const refused = (file, why) => ({ sheets: [], refusals: [`${file.name}: ${why}`] });

async function readAfresh(file) {
  if (file.size > MOST_BYTES) {
    return refused(file, `it is too large, as the limit is ${LIMIT}. Save a copy with only the work in it.`);
  }
  const bytes = bytesOf(file) ?? (await store.loadFile(file.id));
  if (!bytes) return refused(file, "this browser no longer has the file. Add it again.");
  contents.set(file.id, bytes);
  try {
    return await api.read(file.name, bytes);
  } catch (refusal) {
    if (refusal.isFinal) return refused(file, refusal.message);
    throw refusal;
  }
}

export async function read(file) {
  if (readings.has(file.id)) return;
  if (!underWay.has(file.id)) underWay.set(file.id, readAfresh(file).finally(() => underWay.delete(file.id)));
  readings.set(file.id, await underWay.get(file.id));
}
