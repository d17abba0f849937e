// Wires the page up. The address says which problem is on show, so Back and reload keep it.

import { addFiles, addPasted } from "./adding.js";
import * as api from "./api.js";
import { keepBarInView, showNotice } from "./bar.js";
import { Desk } from "./desk.js";
import { byId } from "./dom.js";
import * as drafts from "./drafts.js";
import { withNewRun } from "./edits.js";
import * as store from "./store.js";
import * as student from "./student.js";

const picker = byId("problem");
let desk = null;
// A finding in a set's marks may point into another problem's draft.
let placeToReveal = null;

function pickedId() {
  const offered = [...picker.options].map((option) => option.value);
  const isIn = (hash) => offered.find((id) => [id, encodeURI(id)].includes(hash));
  return isIn(location.hash.slice(1)) ?? isIn(store.load("picked")) ?? offered[0];
}

async function openPicked() {
  const id = pickedId();
  history.replaceState(null, "", `#${id}`);
  picker.value = id;
  byId("who").hidden = !student.isAskedBy(id);
  if (student.isAskedBy(id) && !student.id()) {
    clearDesk();
    return;
  }
  const wanted = student.keyOf(id);
  const isStillWanted = () => student.keyOf(pickedId()) === wanted;
  try {
    const offer = await api.describe(id);
    if (isStillWanted()) await open(offer);
  } catch (error) {
    if (!(error instanceof api.Refusal)) throw error;
    if (!isStillWanted()) return;
    picker.value = desk?.offer.id ?? id;
    byId("who").hidden = !student.isAskedBy(picker.value);
    history.replaceState(null, "", `#${picker.value}`);
    showNotice(error.message, { isError: true });
  }
}

function clearDesk() {
  desk?.close();
  desk = null;
  showNotice();
  byId("desk").hidden = true;
}

function giveId(event) {
  event.preventDefault();
  clearDesk();
  student.identify(byId("student").value);
  openPicked();
}

async function open(offer) {
  const isFirst = desk === null;
  desk?.close();
  desk = new Desk(offer);
  byId("desk").hidden = false;
  store.save("picked", offer.id);
  byId("statement").innerHTML = offer.statement; // escaped by the server's template
  byId("statement").dataset.problem = offer.id;
  byId("typed").hidden = !offer.form;
  byId("add-run").hidden = !offer.form?.repeats;
  byId("reset").textContent = offer.form ? "Start this problem again" : "Remove the files added here";
  for (const id of ["template", "key"]) byId(id)?.setAttribute("href", api.urlOf(id, offer.id));
  if (!isFirst) picker.scrollIntoView({ block: "nearest" });
  const place = placeToReveal;
  placeToReveal = null;
  await desk.refresh();
  if (place) desk.reveal(place, { takesFocus: true });
}

function catchUp() {
  drafts.catchUp();
  desk?.draw();
  if (desk?.draft.files.length > 0) desk.refresh();
}

function goToFinding({ target }) {
  if (!target.dataset.source) return;
  const place = { ...target.dataset, sheet: Number(target.dataset.sheet) };
  if (place.draft === desk.offer.id) {
    desk.reveal(place, { takesFocus: true });
  } else {
    placeToReveal = place;
    location.hash = place.draft;
  }
}

function goToMarks() {
  byId("outcome-title").focus({ preventScroll: true });
  byId("outcome").scrollIntoView();
}

const isInTheId = (event) => event.target === byId("student");

function pressShortcut(event) {
  if (isInTheId(event)) return;
  const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
  // On a keyboard with another alphabet, the key's place says which it is.
  const key = /^[a-z]+$/i.test(event.key) ? event.key.toLowerCase() : event.code?.replace("Key", "").toLowerCase();
  const commands = {
    z: () => desk.travel(event.shiftKey ? drafts.redo : drafts.undo),
    y: () => desk.travel(drafts.redo),
    enter: () => desk.checkNow(),
  };
  if (isCommand && Object.hasOwn(commands, key)) {
    event.preventDefault();
    commands[key]();
  } else if (key === "escape" && event.target.dataset.at) {
    byId("check").focus();
  }
}

// undoFromMenu takes over the browser's own undo, which knows only of one box.
function undoFromMenu(event) {
  const go = { historyUndo: drafts.undo, historyRedo: drafts.redo }[event.inputType];
  if (!go || isInTheId(event)) return;
  event.preventDefault();
  desk.travel(go);
}

function pasteOutsideACell(event) {
  if (event.defaultPrevented || event.target.dataset?.at || isInTheId(event)) return;
  const text = event.clipboardData.getData("text/plain");
  if (/[\t\n]/.test(text.trim())) addPasted(desk, text);
  else if (event.clipboardData.files.length > 0) addFiles(desk, [...event.clipboardData.files]);
}

function drag(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("dragging", event.type === "dragover");
  if (event.type === "drop") addFiles(desk, [...event.dataTransfer.files]);
}

function chooseFiles({ target }) {
  const chosen = [...target.files];
  target.value = ""; // so that the same file can be chosen again once it has been saved
  addFiles(desk, chosen);
}

function addRun() {
  desk.change(withNewRun(desk.draft, desk.offer));
  desk.cardOf(desk.runs.at(-1).id).element.querySelector("[data-at]").focus();
}

async function forgetAll() {
  if (!confirm("Clear all the drafts in this browser? This cannot be undone.")) return;
  desk.close();
  await store.forgetAll();
  location.reload();
}

// on listens only once there is a problem on show.
const on = (target, name, handle) => target.addEventListener(name, (event) => desk && handle(event));

const clicks = {
  check: () => desk.checkNow(),
  undo: () => desk.travel(drafts.undo),
  "redo-edit": () => desk.travel(drafts.redo),
  why: goToMarks,
  "add-run": addRun,
  marked: () => desk.download(),
  reset: () => desk.replace(drafts.EMPTY, "This draft is cleared."),
  forget: forgetAll,
  result: goToFinding,
};
for (const [id, handle] of Object.entries(clicks)) on(byId(id), "click", handle);
for (const name of ["dragover", "dragleave", "drop"]) on(document, name, drag);
on(byId("files"), "change", chooseFiles);
on(document, "keydown", pressShortcut);
on(document, "beforeinput", undoFromMenu);
on(document, "paste", pasteOutsideACell);
on(document, "focusout", ({ relatedTarget }) => relatedTarget?.dataset.at || desk.describeWith(null));
on(window, "storage", ({ key }) => (key === null || key.includes(":draft:")) && catchUp());
on(window, "pageshow", ({ persisted }) => persisted && catchUp());
on(window, "beforeunload", (event) => store.isLosingWork() && event.preventDefault());

picker.addEventListener("change", () => (location.hash = picker.value));
byId("student").value = student.id();
byId("who").addEventListener("submit", giveId);
addEventListener("hashchange", openPicked);
keepBarInView();
store.dropFiles(drafts.isFileInAnyDraft);
openPicked();
