// Cells go by the addresses that a spreadsheet shows. Rows and columns count from 1.

const LETTERS = 26;
const BEFORE_A = "A".charCodeAt(0) - 1;

export function columnName(column) {
  if (column === 0) return "";
  const last = String.fromCharCode(BEFORE_A + 1 + ((column - 1) % LETTERS));
  return columnName(Math.floor((column - 1) / LETTERS)) + last;
}

export const addressOf = (row, column) => columnName(column) + row;

export function positionOf(address) {
  const [, letters, digits] = address.match(/([A-Z]+)(\d+)/);
  const column = [...letters].reduce((sum, letter) => sum * LETTERS + letter.charCodeAt(0) - BEFORE_A, 0);
  return { row: Number(digits), column };
}
