// One draft for each problem, with its history. A draft is never changed in place:
//
//   { runs: [{ id, fields: { name: [text] }, rows: [[text]] }], files: [{ id, name, size, mends }] }
//
// runs is null until something is typed. mends holds text by a sheet's number, and then by address.

import * as store from "./store.js";
import * as student from "./student.js";

export const EMPTY = Object.freeze({ runs: null, files: [] });

const KEY = "draft:";
const MOST_UNDONE = 500;

const histories = new Map();

const keyOf = (id) => KEY + student.keyOf(id);

function stored(key) {
  const draft = store.load(key);
  return Array.isArray(draft?.files) ? draft : EMPTY;
}

function historyOf(id) {
  const key = keyOf(id);
  if (!histories.has(key)) {
    histories.set(key, { draft: stored(key), seen: store.loadText(key), past: [], future: [], typingIn: null });
  }
  return histories.get(key);
}

function keep(id, history, draft) {
  history.draft = draft;
  store.save(keyOf(id), draft);
  history.seen = store.loadText(keyOf(id));
}

export const draftOf = (id) => historyOf(id).draft;

// catchUp takes in what another tab has saved, so that neither writes over the other.
export function catchUp() {
  for (const [key, history] of histories) {
    if (store.loadText(key) !== history.seen) histories.delete(key);
  }
}

// change replaces a draft. place is the cell that an undo goes back to. Typing in one cell is undone all at once.
export function change(id, draft, { place = null, isTyping = false } = {}) {
  const history = historyOf(id);
  const typingIn = isTyping ? JSON.stringify(place) : null;
  if (typingIn === null || typingIn !== history.typingIn) {
    history.past = [...history.past.slice(-MOST_UNDONE), { draft: history.draft, place }];
  }
  history.typingIn = typingIn;
  history.future = [];
  keep(id, history, draft);
}

export function endTyping(id) {
  historyOf(id).typingIn = null;
}

function travel(id, from, to) {
  const history = historyOf(id);
  const step = history[from].pop();
  if (!step) return null;
  history[to].push({ draft: history.draft, place: step.place });
  history.typingIn = null;
  keep(id, history, step.draft);
  return step;
}

export const undo = (id) => travel(id, "past", "future");
export const redo = (id) => travel(id, "future", "past");
export const canUndo = (id) => historyOf(id).past.length > 0;
export const canRedo = (id) => historyOf(id).future.length > 0;

export function isFileInAnyDraft(fileId) {
  const keys = store.keys().filter((key) => key.startsWith(KEY));
  return keys.some((key) => stored(key).files.some((file) => file.id === fileId));
}
