// A table of text boxes over a sheet, with the marks on it. A long or wide sheet is shown a page at a time.
//
// Its owner gives it:
//   shape()              { top, bottom, columns, hasHeader, keys, leastWidth }
//   cell(row, column)    { text, mark, isMended, isFormula }
//   describeAt(address), type(row, column, text), paste(row, column, text), enter(), and perhaps grow()

import { addressOf, columnName, positionOf } from "./address.js";
import { assign, button, element, textBox } from "./dom.js";
import { GridKeys } from "./grid-keys.js";
import { layOutColumns, WRAPS_FROM } from "./grid-widths.js";

const PAGE_ROWS = 120;
const PAGE_COLUMNS = 30;

const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);

export class Grid {
  constructor(owner, onFocus) {
    this.owner = owner;
    this.page = { down: 0, across: 0 };
    this.boxes = new Map();
    this.table = element("table", { className: "grid" });
    this.scroller = element("div", { className: "scroll" }, this.table);
    this.pager = element("p", { className: "pager" });
    this.element = element("div", {}, this.scroller, this.pager);

    const keys = new GridKeys(this);
    const listen = (name, handle) =>
      this.table.addEventListener(name, (event) => {
        if (event.target.dataset.at) handle(event, positionOf(event.target.dataset.at));
      });
    listen("input", (event, at) => owner.type(at.row, at.column, event.target.value.replaceAll("\n", " ")));
    listen("keydown", (event, at) => keys.press(event, at));
    listen("pointerdown", () => keys.forget());
    listen("paste", (event, at) => {
      if (owner.paste(at.row, at.column, event.clipboardData.getData("text/plain"))) event.preventDefault();
    });
    listen("focusin", (event, at) => {
      onFocus(() => owner.describeAt(addressOf(at.row, at.column)));
      event.target.scrollIntoView({ block: "nearest", inline: "nearest" });
    });
  }

  // firstBodyRow is the first that is paged. A header is on every page.
  get firstBodyRow() {
    return this.shape.top + (this.shape.hasHeader ? 1 : 0);
  }

  pageOf(row, column) {
    const down = Math.floor(Math.max(0, row - this.firstBodyRow) / PAGE_ROWS);
    return { down, across: Math.floor((column - 1) / PAGE_COLUMNS) };
  }

  update() {
    this.shape = this.owner.shape();
    const { top, bottom, columns, hasHeader } = this.shape;
    const last = this.pageOf(bottom, columns);
    this.page = { down: Math.min(this.page.down, last.down), across: Math.min(this.page.across, last.across) };
    const firstRow = this.firstBodyRow + this.page.down * PAGE_ROWS;
    const firstColumn = 1 + this.page.across * PAGE_COLUMNS;
    const body = range(firstRow, Math.min(bottom, firstRow + PAGE_ROWS - 1));
    this.rows = hasHeader ? [top, ...body] : body;
    this.columns = range(firstColumn, Math.min(columns, firstColumn + PAGE_COLUMNS - 1));

    const drawn = JSON.stringify([this.page, this.shape]);
    if (drawn !== this.drawn) {
      this.drawn = drawn;
      this.build();
      this.buildPager(body, last);
    }
    this.fill();
  }

  build() {
    const focused = this.table.contains(document.activeElement) ? document.activeElement : null;
    const caret = [focused?.selectionStart, focused?.selectionEnd];
    const heading = (text, scope) => element("th", { scope, className: "line" }, String(text));
    const letters = this.columns.map((column) => heading(columnName(column), "col"));
    const head = element("thead", {}, element("tr", {}, element("td", { className: "line" }), ...letters));
    const body = element("tbody");
    const wraps = this.columns.map((column) => this.wraps(column));
    this.boxes.clear();
    for (const row of this.rows) {
      const cells = this.columns.map((column, i) => this.buildCell(row, column, wraps[i]));
      (row < this.firstBodyRow ? head : body).append(element("tr", {}, heading(row, "row"), ...cells));
    }
    this.table.replaceChildren(element("colgroup"), head, body);
    this.fill();
    const again = this.boxes.get(focused?.dataset.at);
    again?.focus({ preventScroll: true });
    again?.setSelectionRange(...caret);
  }

  // wraps picks out a column of given phrases, which would push the cell that is typed in off a phone's screen.
  wraps(column) {
    const isLong = (row) => this.owner.cell(row, column).text.length >= WRAPS_FROM;
    return this.shape.keys.includes(column) && this.rows.some(isLong);
  }

  buildCell(row, column, wraps) {
    const box = textBox(wraps && row >= this.firstBodyRow ? "textarea" : "input");
    box.dataset.at = addressOf(row, column);
    this.boxes.set(box.dataset.at, box);
    return element("td", {}, box, element("b", { ariaHidden: "true" }));
  }

  fill() {
    const texts = this.rows.map((row) => this.columns.map((column) => this.fillCell(row, column)));
    layOutColumns(this, texts);
  }

  fillCell(row, column) {
    const { text, mark, isMended, isFormula } = this.owner.cell(row, column);
    const address = addressOf(row, column);
    const box = this.boxes.get(address);
    const header = this.shape.hasHeader ? this.owner.cell(this.shape.top, column).text : "";
    const classes = [
      mark?.look,
      isMended && "mended",
      isFormula && "formula",
      this.shape.keys.includes(column) && "key",
    ];
    assign(box, { value: text, ariaLabel: [address, header, mark?.verdict].filter(Boolean).join(", ") });
    assign(box.parentElement, { className: classes.filter(Boolean).join(" ") });
    assign(box.nextElementSibling, { textContent: mark?.symbol ?? "" });
    return text;
  }

  buildPager(body, last) {
    const turner = (text, axis, by) => {
      const turn = button(text, () => this.turnTo({ ...this.page, [axis]: this.page[axis] + by }, text));
      turn.disabled = this.page[axis] + by < 0 || this.page[axis] + by > last[axis];
      return turn;
    };
    this.pager.replaceChildren();
    if (last.down > 0) {
      const rows = `Rows ${body[0]} to ${body.at(-1)} of ${this.shape.bottom}`;
      this.pager.append(turner("Earlier rows", "down", -1), turner("Later rows", "down", 1), rows);
    }
    if (last.across > 0) {
      this.pager.append(turner("Earlier columns", "across", -1), turner("Later columns", "across", 1));
    }
  }

  turnTo(page, pressed) {
    this.page = page;
    this.update();
    this.scroller.scrollTo(0, 0);
    const enabled = [...this.pager.querySelectorAll("button:enabled")];
    (enabled.find((turn) => turn.textContent === pressed) ?? enabled[0])?.focus();
  }

  holds(row, column) {
    return row >= this.shape.top && row <= this.shape.bottom && column >= 1 && column <= this.shape.columns;
  }

  // boxAt turns to a cell's page. It returns undefined where there is no such cell.
  boxAt(row, column) {
    if (this.holds(row, column) && !this.boxes.has(addressOf(row, column))) {
      this.page = this.pageOf(row, column);
      this.update();
    }
    return this.boxes.get(addressOf(row, column));
  }

  focus(row, column) {
    const box = this.boxAt(row, column);
    box?.focus({ preventScroll: true });
    box?.select();
    box?.scrollIntoView({ block: "nearest", inline: "nearest" });
    return Boolean(box);
  }

  // scrollToRow moves only the grid, and not the page.
  scrollToRow(row) {
    const ROWS_ABOVE = 2;
    const line = this.boxAt(row, this.columns[0])?.closest("tr");
    if (line) this.scroller.scrollTop = line.offsetTop - this.table.tHead.offsetHeight - ROWS_ABOVE * line.offsetHeight;
  }
}
