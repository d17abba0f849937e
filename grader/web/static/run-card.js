// One typed run: its fields and its table.

import { addPasted } from "./adding.js";
import { addressOf, positionOf } from "./address.js";
import { cellsIn, isOneCell } from "./clipboard.js";
import { assign, button, count, element } from "./dom.js";
import { widthOf, withCells, withNewRow, withRun } from "./edits.js";
import { Fields } from "./fields.js";
import { Grid } from "./grid.js";
import { namesColumns, pasteInto } from "./paste.js";

const LEAST_WIDTH = { numbers: 6, words: 10 }; // in characters

export class RunCard {
  constructor(desk, run) {
    this.desk = desk;
    this.run = run;
    this.form = desk.offer.form;
    this.top = this.form.headerRow;
    this.title = element("h3");
    this.state = element("span", { className: "quiet state" });
    this.remove = button("Remove", () => desk.remove(this.run.id, this.title.textContent));
    this.head = element("header", {}, this.title, this.state, this.remove);
    this.fields = new Fields(this);
    this.grid = new Grid(this, (describe) => desk.describeWith(describe));
    const buttons = element("p", { className: "buttons" });
    buttons.append(button("Add a row", () => this.addRow()), button("Add a column", () => this.addColumn()));
    this.element = element("section", { className: "card run" }, this.head, this.fields.element);
    this.element.append(this.grid.element, buttons);
  }

  update(run, index) {
    this.run = run;
    const isAlone = this.desk.runs.length === 1;
    assign(this.title, { textContent: isAlone ? "Typed here" : `Run ${index + 1}` });
    assign(this.state, { textContent: this.desk.marks.isUnused(run.id) ? "Not used in the marks" : "" });
    assign(this.remove, { hidden: isAlone, ariaLabel: `Remove run ${index + 1}` });
    assign(this.grid.table, { ariaLabel: this.title.textContent });
    this.fields.update();
    this.grid.update();
  }

  change(run, { at, isTyping = false }) {
    const { desk } = this;
    desk.change(withRun(desk.draft, desk.offer, run), { place: { source: run.id, sheet: 0, at }, isTyping });
  }

  addRow() {
    const firstBlank = 1 + this.run.rows[0].findIndex((_, column) => !this.form.counts || column > 0);
    this.change(withNewRow(this.run, this.form), { at: addressOf(this.shape().bottom, 1) });
    this.grid.focus(this.shape().bottom, firstBlank);
  }

  addColumn() {
    const column = widthOf(this.run);
    this.change(withCells(this.run, this.form, [[0, column, ""]]), { at: addressOf(this.top, column) });
    this.grid.focus(this.top, column + 1);
  }

  boxAt({ at }) {
    const { row, column } = positionOf(at);
    return this.fields.controlAt(at) ?? this.grid.boxAt(row, column);
  }

  textAt({ at }) {
    const { row, column } = positionOf(at);
    return this.fields.controlAt(at)?.value ?? this.text(row, column);
  }

  text(row, column) {
    return this.run.rows[row - this.top]?.[column - 1] ?? "";
  }

  // describeAt names a cell by its column, its row's givens and the run's choices.
  describeAt(at) {
    const { row, column } = positionOf(at);
    const mark = this.desk.marks.at(this.run.id, 0, at);
    if (row < this.top) return { names: [at, this.fields.controlAt(at)?.ariaLabel], mark };
    const others = row === this.top ? [] : this.keys().filter((key) => key !== column && this.text(row, key));
    const keys = others.map((key) => `${this.text(this.top, key)} = ${this.text(row, key)}`);
    return { names: [at, this.text(this.top, column), ...keys, ...this.fields.stated()], mark };
  }

  // The rest is what a Grid asks of its owner.

  shape() {
    return {
      top: this.top,
      bottom: this.top + this.run.rows.length - 1,
      columns: widthOf(this.run),
      hasHeader: true,
      keys: this.keys(),
      leastWidth: this.form.takesWords ? LEAST_WIDTH.words : LEAST_WIDTH.numbers,
    };
  }

  // keys leaves out a column that a paste has given another meaning.
  keys() {
    const isAsGiven = (key) => key === 0 || this.run.rows[0][key] === this.form.runs[0][0][key];
    return this.form.keys.filter(isAsGiven).map((key) => key + 1);
  }

  cell(row, column) {
    return { text: this.text(row, column), mark: this.desk.marks.at(this.run.id, 0, addressOf(row, column)) };
  }

  type(row, column, text) {
    const run = withCells(this.run, this.form, [[row - this.top, column - 1, text]]);
    this.change(run, { at: addressOf(row, column), isTyping: true });
  }

  // paste returns false for one cell, which the browser pastes as text.
  paste(row, column, text) {
    const rows = cellsIn(text, { ...this.form, namesColumns: (cells) => namesColumns(this.run, cells) });
    if (isOneCell(rows)) return false;
    const pasted = rows && pasteInto(this.run, this.form, rows, { row: row - this.top, column: column - 1 });
    if (!pasted) {
      addPasted(this.desk, text);
      return true;
    }
    const at = addressOf(this.top + pasted.row, pasted.column + 1);
    this.change(pasted.run, { at });
    if (pasted.rows > 0) this.desk.tell(`Pasted ${count(pasted.rows, "row")} at ${at}.`);
    return true;
  }

  enter() {
    this.desk.recheck();
  }

  grow() {
    const hasWork = this.run.rows.at(-1).slice(1).some(Boolean);
    if (this.form.repeats && hasWork) this.addRow();
  }
}
