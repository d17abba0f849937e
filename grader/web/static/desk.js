// The problem on show. Every change goes through its draft, and everything is then drawn from the draft.

import * as api from "./api.js";
import { hasError, showBar, showContext, showNotice } from "./bar.js";
import { assign, byId, Cards, isInACell } from "./dom.js";
import * as drafts from "./drafts.js";
import { runsOf, withFile, without, withRuns } from "./edits.js";
import { FileCard } from "./file-card.js";
import * as files from "./files.js";
import { Marks } from "./marks.js";
import { showOthers } from "./others.js";
import { RunCard } from "./run-card.js";
import { Slips } from "./slips.js";
import * as store from "./store.js";
import * as student from "./student.js";
import { basisOf, hasWork, pack, readAll } from "./work.js";

const checkedKeyOf = (offerId) => `checked:${student.keyOf(offerId)}`;

export class Desk {
  constructor(offer) {
    this.offer = offer;
    this.marks = new Marks();
    this.checking = null;
    this.describeFocus = null;
    this.isOpen = true;
    this.checkedKey = checkedKeyOf(offer.id);
    this.runCards = new Cards(byId("run-cards"), (run) => new RunCard(this, run));
    this.fileCards = new Cards(byId("file-cards"), (file) => new FileCard(this, file));
    this.slips = new Slips(offer.id, (source, sheet, at) => this.cardOf(source)?.textAt({ sheet, at }));
  }

  get draft() {
    return drafts.draftOf(this.offer.id);
  }

  get runs() {
    return runsOf(this.draft, this.offer);
  }

  cardOf(source) {
    return this.runCards.byId.get(source) ?? this.fileCards.byId.get(source);
  }

  close() {
    this.isOpen = false;
    this.runCards.show([]);
    this.fileCards.show([]);
    showNotice();
  }

  // refresh reads the files, and checks work that has been checked before. A set is checked as soon as it is picked.
  async refresh() {
    this.draw();
    await this.attempt(() => readAll(this.offer));
    const isDue = !this.offer.form || this.draft.files.length > 0 || store.load(this.checkedKey);
    if (!hasWork(this.offer)) this.marks = new Marks();
    this.draw();
    if (isDue && hasWork(this.offer) && !this.marks.isFresh) await this.check();
  }

  draw() {
    if (!this.isOpen) return;
    const { marks, offer } = this;
    marks.isFresh = marks.basis === basisOf(offer);
    this.fileCards.show(this.draft.files);
    this.runCards.show(this.runs);
    showOthers(byId("others"), offer, marks);
    assign(byId("outcome"), { hidden: !marks.result, className: marks.isFresh ? "" : "out-of-date" });
    assign(byId("out-of-date"), { hidden: marks.isFresh });
    showContext(this.describeFocus?.());
    showBar({
      status: this.status(),
      hasMarks: marks.isFresh,
      redoNote: this.slips.note(),
      canUndo: drafts.canUndo(offer.id),
      canRedo: drafts.canRedo(offer.id),
      isLosingWork: store.isLosingWork(),
    });
  }

  status() {
    if (this.checking) return "Checking…";
    if (!this.marks.result) return "No marks yet";
    return this.marks.isFresh ? `Score: ${this.marks.result.summary}` : "Marks out of date";
  }

  tell(text, options) {
    if (this.isOpen) showNotice(text, options);
  }

  // attempt shows a refusal, and returns undefined for it.
  async attempt(job) {
    try {
      return await job();
    } catch (error) {
      if (!(error instanceof api.Refusal)) throw error;
      this.refuse(error);
      return undefined;
    }
  }

  refuse({ message, moves = [] }) {
    const actions = moves.map((move) => [`Move it to “${move.to.title}”`, () => this.move(move)]);
    this.tell(message, { isError: true, actions: Object.fromEntries(actions) });
  }

  describeWith(describe) {
    if (describe) drafts.endTyping(this.offer.id);
    this.describeFocus = describe;
    showContext(describe?.());
  }

  change(draft, how = {}) {
    drafts.change(this.offer.id, draft, how);
    // An error stays while it is being acted on.
    if (!how.isTyping || !hasError()) this.tell();
    this.draw();
  }

  // check shows the marks of the latest request only. It never changes a draft, so no edit is lost to it.
  async check() {
    const mine = Symbol("check");
    this.checking = mine;
    this.draw();
    try {
      const { body, basis } = await pack(this.offer);
      const result = await api.check(this.offer.id, body);
      if (this.checking === mine && this.isOpen) this.accept(new Marks(result, basis));
    } catch (error) {
      if (!(error instanceof api.Refusal)) throw error;
      if (this.checking !== mine) return;
      if (error.isFinal) this.marks = new Marks();
      this.refuse(error);
    } finally {
      if (this.checking === mine) this.checking = null;
      this.draw();
    }
  }

  accept(marks) {
    // An undo may have gone back to the work that the marks on show are for.
    if (this.marks.isFresh && marks.basis !== this.marks.basis) return;
    this.marks = marks;
    byId("result").innerHTML = marks.result.report; // escaped by the server's template
    store.save(this.checkedKey, true);
    this.draw();
    if (marks.isFresh) this.slips.learn(marks);
    if (marks.result.misplaced) this.refuse(marks.result.misplaced);
  }

  async checkNow() {
    this.tell();
    await this.check();
    this.pointOut();
  }

  // pointOut shows a set's progress, or the first fault and its message. It leaves alone a student who is typing.
  pointOut() {
    if (!this.isOpen || !this.marks.isFresh || isInACell()) return;
    const { first } = this.marks.result;
    if (!this.offer.form) {
      byId("outcome").scrollIntoView();
    } else if (first?.draft === this.offer.id) {
      const card = this.cardOf(first.source);
      const box = card.boxAt(first);
      showContext(card.describeAt(first.at));
      box?.scrollIntoView({ block: "center", inline: "nearest" });
    }
  }

  recheck() {
    if (!this.marks.result || this.marks.isFresh) return;
    this.tell();
    this.check();
  }

  // reveal brings a cell into view. Focusing it would also bring up a phone's keyboard.
  reveal(place, { takesFocus = false } = {}) {
    const box = this.cardOf(place.source)?.boxAt(place);
    if (takesFocus) {
      box?.focus({ preventScroll: true });
      box?.select?.();
    }
    box?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  // travel undoes or redoes, by drafts.undo or drafts.redo.
  async travel(go) {
    const takesFocus = isInACell();
    const step = go(this.offer.id);
    if (!step) return;
    this.tell();
    this.draw();
    if (step.place) this.reveal(step.place, { takesFocus });
    if (this.draft.files.length > 0) await Promise.all([this.refresh(), ...this.draft.files.map(files.keep)]);
  }

  async remove(source, name) {
    await this.replace(without(this.draft, this.offer, [source]), `Removed ${name}.`);
  }

  async replace(draft, said) {
    this.change(draft);
    this.tell(said, { actions: { Undo: () => this.travel(drafts.undo) } });
    byId("check").focus();
    await this.refresh();
  }

  // move takes runs or a file to the problem that they fit, and goes there.
  move({ to, sources }) {
    const isMoved = (item) => sources.includes(item.id);
    const withTheRuns = withRuns(drafts.draftOf(to.id), this.runs.filter(isMoved));
    drafts.change(to.id, this.draft.files.filter(isMoved).reduce(withFile, withTheRuns));
    store.save(checkedKeyOf(to.id), true);
    this.change(without(this.draft, this.offer, sources));
    location.hash = to.id;
  }

  async download() {
    const marked = await this.attempt(async () => api.marked(this.offer.id, (await pack(this.offer)).body));
    if (!marked) return;
    const download = `${this.offer.id.split("/").at(-1)}-marked${marked.extension}`;
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(marked.blob), download }).click();
  }
}
