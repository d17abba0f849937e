// Puts pasted cells into a run: choices into their fields, and columns under their own headers.
// Rows and columns count from 0 here, and row 0 is the header.

import { isNumber } from "./clipboard.js";
import { widthOf, withCells, withField } from "./edits.js";

const MOST_ROWS = 5000;
const MOST_COLUMNS = 100;

const plain = (name) => name.toLowerCase().replaceAll("−", "-").replace(/^new|[\s_]|[:=]\s*$/g, "");
const filled = (row) => row.filter(Boolean);

export const fitsAGrid = (rows) => rows.length <= MOST_ROWS && rows.every((row) => row.length <= MOST_COLUMNS);

const columnNamed = (run, name) => (name ? run.rows[0].findIndex((own) => plain(own) === plain(name)) : -1);

export function namesColumns(run, row) {
  const known = row.filter((name) => columnNamed(run, name) >= 0).length;
  return known >= Math.min(2, filled(row).length) && known > 0 && !row.some(isNumber);
}

const isName = (text) => /^[\p{L}#∂∇Δ]/u.test(text) && !isNumber(text) && !/^(e\^|(exp|sqrt|ln)\(|pi$)/i.test(text);

function isHeader(run, form, row, next) {
  const isNamesOverNumbers = row.some(Boolean) && filled(row).every(isName) && next?.some(isNumber);
  return namesColumns(run, row) || (!form.takesWords && Boolean(isNamesOverNumbers));
}

// fieldIn reads a row such as "eta, 0.5" or "eta = 0.5".
function fieldIn(form, row) {
  const cells = filled(row);
  const [name = "", ...values] = cells.length === 1 ? cells[0].split(/\s*[=:]\s*(.+)/, 2) : cells;
  const field = form.fields.find((own) => [own.name, ...(own.also ?? [])].map(plain).includes(plain(name)));
  return field && values.length <= field.boxes.length ? { field, values } : null;
}

export const withValues = (run, field, values, firstBox = 0) =>
  values.reduce((next, text, i) => withField(next, field.name, firstBox + i, text), run);

// rowWithKeys finds the row that has the same count and givens as a pasted one. It is -1 where there is none.
function rowWithKeys(run, form, columns, pasted) {
  const keys = form.keys.filter((key) => columns.includes(key));
  const matches = (row) => keys.every((key) => row[key] === pasted[columns.indexOf(key)]);
  return keys.length > 0 ? run.rows.findIndex((row, i) => i > 0 && matches(row)) : -1;
}

// placeUnder says where a table with a header goes. One with names of its own stays in one piece.
function placeUnder(run, form, [header, first = []], cursor) {
  const named = header.map((name) => columnNamed(run, name));
  if (!named.includes(-1) && new Set(named).size === named.length) {
    const keyed = rowWithKeys(run, form, named, first);
    return { row: keyed > 0 ? keyed : cursor.row, column: (k) => named[k] };
  }
  const isWhole = header.length >= widthOf(run) || named[0] === 0 || cursor.column === 0;
  return isWhole ? { row: 1, column: (k) => k } : { row: cursor.row, column: (k) => cursor.column + k };
}

// pasteInto returns { run, rows, row, column }, or null where the cells are more than one table with its choices.
export function pasteInto(run, form, pasted, at) {
  const cursor = { row: Math.max(1, at.row), column: at.column };
  let rows = pasted;
  const preamble = pasted.findIndex((row) => row.some(Boolean) && !fieldIn(form, row));
  const labels = pasted.slice(0, preamble < 0 ? undefined : preamble).map((row) => fieldIn(form, row));
  const isHeaderNext = preamble >= 0 && isHeader(run, form, pasted[preamble], pasted[preamble + 1]);
  if (labels.some(Boolean) || isHeaderNext) rows = pasted.slice(labels.length);
  const chosen = labels.filter(Boolean).reduce((next, { field, values }) => withValues(next, field, values), run);

  const beginsAnother = (row, i) => i > 0 && (fieldIn(form, row) || isHeader(run, form, row, rows[i + 1]));
  if (!fitsAGrid(rows) || rows.some(beginsAnother)) return null;

  const place = isHeaderNext
    ? placeUnder(run, form, rows, cursor)
    : { row: cursor.row, column: (k) => cursor.column + k };
  const cellsOf = (row, r) => row.map((text, k) => [r, place.column(k), text]);
  const header = isHeaderNext ? cellsOf(rows[0], 0) : [];
  const body = isHeaderNext ? rows.slice(1) : rows;
  const cells = [...header, ...body.flatMap((row, i) => cellsOf(row, place.row + i))];
  if (cells.some(([, column]) => column === undefined)) return null; // a row is wider than its header
  return { run: withCells(chosen, form, cells), rows: body.length, row: place.row, column: place.column(0) };
}
