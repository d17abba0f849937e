// One file of a draft: its sheets as grids, where a cell can be mended, or the reason why it cannot be read.

import { addPasted } from "./adding.js";
import { addressOf, positionOf } from "./address.js";
import { cellsIn, isNumber, isOneCell } from "./clipboard.js";
import { assign, button, count, element } from "./dom.js";
import { withMends } from "./edits.js";
import { isRefused, readingOf } from "./files.js";
import { Grid } from "./grid.js";
import { fitsAGrid } from "./paste.js";

const LEAST_WIDTH = 2; // in characters

export function stateOf(file, marks) {
  if (!readingOf(file)) return "Not read yet";
  if (isRefused(file)) return "Not used: it cannot be read";
  if (marks.isUnused(file.id)) return "Not used in the marks";
  const mended = Object.values(file.mends).flatMap(Object.keys).length;
  return mended > 0 ? `${count(mended, "cell")} changed here` : "";
}

export class FileCard {
  constructor(desk, file) {
    this.desk = desk;
    this.file = file;
    this.number = 0;
    this.title = element("h3");
    this.state = element("span", { className: "quiet state" });
    this.remove = button("Remove", () => desk.remove(file.id, this.file.name));
    this.refusals = element("p", { className: "note error" });
    this.picker = element("select", { ariaLabel: "Sheet", onchange: () => this.turnTo(this.picker.selectedIndex) });
    this.grid = new Grid(this, (describe) => desk.describeWith(describe));
    const head = element("header", {}, this.title, this.state, this.remove);
    this.element = element("section", { className: "card file" }, head, this.refusals, this.picker, this.grid.element);
  }

  get sheets() {
    return readingOf(this.file)?.sheets ?? [];
  }

  update(file) {
    this.file = file;
    const refusals = readingOf(file)?.refusals ?? [];
    assign(this.title, { textContent: file.name });
    assign(this.state, { textContent: stateOf(file, this.desk.marks) });
    assign(this.remove, { ariaLabel: `Remove ${file.name}` });
    assign(this.refusals, { textContent: refusals.join(" "), hidden: refusals.length === 0 });
    assign(this.picker, { hidden: this.sheets.length < 2 });
    assign(this.grid.element, { hidden: this.sheets.length === 0 });
    assign(this.grid.table, { ariaLabel: file.name });
    if (this.sheets.length === 0) return;
    this.nameSheets();
    this.grid.update();
    this.goToTheWork();
  }

  nameSheets() {
    this.sheets.forEach((sheet, number) => {
      if (!this.picker.options[number]) this.picker.append(element("option"));
      const faults = this.desk.marks.faultsOn(this.file.id, number).length;
      const note = sheet.hidden ? " (hidden, so not marked)" : "";
      const tally = faults > 0 ? ` (${count(faults, "cell")} to look at)` : "";
      assign(this.picker.options[number], { textContent: `Sheet: ${sheet.name}${note}${tally}` });
    });
    assign(this.picker, { selectedIndex: this.number });
  }

  // goToTheWork shows the marked cells when the first marks come, since they may be far down or on another sheet.
  goToTheWork() {
    const first = this.hasMoved ? null : this.desk.marks.firstIn(this.file.id);
    if (!first) return;
    this.hasMoved = true;
    if (!this.element.contains(document.activeElement)) this.turnTo(first.sheet);
  }

  turnTo(number) {
    this.number = number;
    this.grid.page = { down: 0, across: 0 };
    this.update(this.file);
    const first = this.desk.marks.firstIn(this.file.id, number);
    if (first) this.grid.scrollToRow(positionOf(first.at).row);
  }

  boxAt({ sheet, at }) {
    if (!this.sheets[sheet]) return undefined;
    if (sheet !== this.number) this.turnTo(sheet);
    const { row, column } = positionOf(at);
    return this.grid.boxAt(row, column);
  }

  textAt({ sheet, at }) {
    return this.file.mends[sheet]?.[at] ?? null;
  }

  // unmended returns what a cell shows if it is left alone.
  unmended(at) {
    const sheet = this.sheets[this.number];
    const worked = sheet.formulas[at] && this.desk.marks.valueAt(this.file.id, this.number, at);
    return worked ?? sheet.cells[at] ?? "";
  }

  mend(texts, at, isTyping) {
    const { desk, file, number } = this;
    const changed = texts.map(([address, text]) => [address, text === this.unmended(address) ? undefined : text]);
    const place = { source: file.id, sheet: number, at };
    desk.change(withMends(desk.draft, file, number, Object.fromEntries(changed)), { place, isTyping });
  }

  // The rest is what a Grid asks of its owner.

  shape() {
    const mended = Object.keys(this.file.mends[this.number] ?? {}).map(positionOf);
    const { rows, columns } = this.sheets[this.number];
    return {
      top: 1,
      bottom: mended.reduce((most, at) => Math.max(most, at.row), rows + 1),
      columns: mended.reduce((most, at) => Math.max(most, at.column), Math.max(1, columns)),
      hasHeader: false,
      keys: [],
      leastWidth: LEAST_WIDTH,
    };
  }

  cell(row, column) {
    const at = addressOf(row, column);
    const mend = this.file.mends[this.number]?.[at];
    return {
      text: mend ?? this.unmended(at),
      mark: this.desk.marks.at(this.file.id, this.number, at),
      isMended: mend !== undefined,
      isFormula: mend === undefined && at in this.sheets[this.number].formulas,
    };
  }

  describeAt(at) {
    const { row, column } = positionOf(at);
    const { text, mark, isMended, isFormula } = this.cell(row, column);
    const { marks } = this.desk;
    const { formulas, cells, lines } = this.sheets[this.number];
    const names = [at, lines[row], marks.labelAt(this.file.id, this.number, at) ?? text, isFormula && formulas[at]];
    if (isMended) {
      const value = marks.isFresh && marks.valueAt(this.file.id, this.number, at);
      names.push(value && `gives ${value}`, `the file has ${formulas[at] ?? cells[at] ?? "nothing here"}`);
    }
    return { names, mark };
  }

  type(row, column, text) {
    this.mend([[addressOf(row, column), text]], addressOf(row, column), true);
  }

  paste(row, column, text) {
    const rows = cellsIn(text, { takesWords: this.desk.offer.form?.takesWords });
    if (isOneCell(rows)) return false;
    if (!rows || !fitsAGrid(rows)) {
      addPasted(this.desk, text);
      return true;
    }
    const isAbove = (name, k) => !isNumber(name) && name === this.cell(row - 1, column + k).text;
    const top = rows[0].some(Boolean) && row > 1 && rows[0].every(isAbove) ? row - 1 : row;
    const texts = rows.flatMap((cells, r) => cells.map((cell, k) => [addressOf(top + r, column + k), cell]));
    this.mend(texts, addressOf(row, column), false);
    this.desk.recheck();
    return true;
  }

  enter() {
    this.desk.recheck();
  }
}
