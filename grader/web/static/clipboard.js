// Reads the text on the clipboard as rows of cells.

const NUMBER = /^[-+−]?(\d[\d.,]*|\.\d+)(e[-+]?\d+)?$|^[-+]?(nan|inf)$/i;
const WITH_DECIMAL_COMMA = /^\s*[-+−]?\d+,\d+(e[-+]?\d+)?\s*$/i;
const WITH_THOUSANDS = /^\s*[-+−]?\d{1,3}(,\d{3})+\.\d+\s*$/;

export const isNumber = (text) => NUMBER.test(text);

// split allows for the quotes that a spreadsheet puts around a cell with a separator or a line end in it.
function split(text, separator) {
  const cell = new RegExp(`(?:"((?:[^"]|"")*)"|([^${separator}\n]*))([${separator}\n])`, "g");
  const rows = [[]];
  for (const [, quoted, plain, end] of `${text}\n`.matchAll(cell)) {
    rows.at(-1).push((plain ?? quoted.replaceAll('""', '"').replaceAll("\n", " ")).trim());
    if (end === "\n") rows.push([]);
  }
  return rows.slice(0, -1);
}

const isMost = (items, test) => 2 * items.filter(test).length > items.length;

function areNumbersInColumns(rows) {
  const filled = rows.filter((row) => row.some(Boolean));
  return isMost(filled, (row) => row.length > 1) && isMost(filled.flat().filter(Boolean), isNumber);
}

// byPunctuation reads a CSV file's text. A comma parts cells unless each line could be one number.
function byPunctuation(text, lines, { takesWords, namesColumns }) {
  const isOneValue = (line) => !line.includes(",") || WITH_DECIMAL_COMMA.test(line) || WITH_THOUSANDS.test(line);
  for (const separator of lines.every(isOneValue) ? [";"] : [";", ","]) {
    const rows = split(text, separator);
    const hasHeader = rows.some((row) => row.length > 1 && namesColumns(row));
    if (hasHeader || (!takesWords && areNumbersInColumns(rows))) return rows;
  }
  return null;
}

function bySpaces(lines) {
  const LEAST_IN_ONE_LINE = 3; // since 78.539 816 is one number
  const rows = lines.map((line) => line.trim().split(/\s+/));
  const isEven = rows.every((row) => row.length === rows[0].length);
  const isEnough = rows.length > 1 || rows[0].length >= LEAST_IN_ONE_LINE;
  return isEven && isEnough && areNumbersInColumns(rows) ? rows : null;
}

const isPrinted = (line) => /[:=[|]/.test(line) || line.split(/[\s,;]+/).filter(isNumber).length > 2;

// cellsIn returns null for text that is no table, such as a program's output, which the server reads as a file.
// namesColumns says whether a row is the header of the table that the text is pasted into.
export function cellsIn(pasted, { takesWords = false, namesColumns = () => false } = {}) {
  const text = pasted.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n").replace(/\n+$/, "");
  if (text.includes("\t")) return split(text, "\t");
  const lines = text.split("\n");
  const table = byPunctuation(text, lines, { takesWords, namesColumns }) ?? (takesWords ? null : bySpaces(lines));
  if (table) return table;
  const isOutput = !takesWords && lines.length > 1 && isMost(lines.filter(Boolean), isPrinted);
  return isOutput ? null : split(text, "\t");
}

export const isOneCell = (rows) => rows?.length === 1 && rows[0].length === 1;
