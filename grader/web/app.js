"use strict";

const $ = (id) => document.getElementById(id);
const GRID_FILE = "grid.csv";

// The work is either the grid's rows, or some files with the cells mended since.
let rows = [], blank = [], files = [], mends = new Map();
let latestRequest = 0;

const columnName = (index) =>
  (index >= 26 ? columnName(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26));

function position(address) {
  const [, letters, digits] = address.match(/([A-Z]+)(\d+)/);
  return [digits - 1, [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1];
}

const url = (path) => `${path}?problem=${encodeURIComponent($("problem").value)}`;
const width = () => rows.reduce((most, row) => Math.max(most, row.length), 2);

function say(text, isError) {
  $("status").textContent = text;
  $("status").className = isError ? "error" : "";
}

// request returns null after saying what went wrong, or when a later request has overtaken it.
async function request(path, options) {
  const mine = ++latestRequest;
  try {
    const response = await fetch(url(path), options);
    const body = await response.blob();
    if (mine !== latestRequest) return null;
    if (response.ok) return body;
    say(await body.text(), true);
  } catch {
    say("The page could not reach stepcheck, or a file changed after you chose it. Choose it again.", true);
  }
  return null;
}

function drawGrid(focusRow, focusColumn) {
  const grid = $("grid"), columns = width();
  const heading = (row, text, scope) =>
    row.append(Object.assign(document.createElement("th"), { textContent: text, className: "line", scope }));
  grid.replaceChildren();
  grid.classList.toggle("wide", columns <= 3);
  const top = grid.insertRow();
  top.insertCell();
  for (let c = 0; c < columns; c++) heading(top, columnName(c), "col");
  rows.forEach((cells, r) => {
    const row = grid.insertRow();
    heading(row, r + 1, "row");
    for (let c = 0; c < columns; c++) {
      const input = newInput(cells[c] ?? "", columnName(c) + (r + 1));
      input.id = "cell-" + columnName(c) + (r + 1);
      // One tab stop for the whole grid; the arrow keys move within it.
      input.tabIndex = r === (focusRow ?? 0) && c === (focusColumn ?? 0) ? 0 : -1;
      row.insertCell().append(input);
    }
  });
  if (focusRow !== undefined) gridCell(focusRow, focusColumn)?.focus();
}

function newInput(value, label) {
  const input = Object.assign(document.createElement("input"), { value, autocomplete: "off", spellcheck: false });
  input.setAttribute("aria-label", label);
  input.setAttribute("autocapitalize", "off");
  return input;
}

const gridCell = (r, c) => $("cell-" + columnName(c) + (r + 1));

function useGrid() {
  files = [];
  mends.clear();
  $("files").value = "";
}

// parseCells reads what a spreadsheet puts on the clipboard: tabs, with quotes around a cell of several lines.
function parseCells(text) {
  const parsed = [[]];
  for (const [, quoted, plain, end] of text.replace(/\r\n?/g, "\n").replace(/\n?$/, "\n").matchAll(/(?:"((?:[^"]|"")*)"|([^\t\n]*))([\t\n])/g)) {
    parsed.at(-1).push(quoted === undefined ? plain : quoted.replaceAll('""', '"').replaceAll("\n", " "));
    if (end === "\n") parsed.push([]);
  }
  return parsed.slice(0, -1);
}

function paste(text, r, c) {
  const MOST_GRID_ROWS = 300;
  const pasted = parseCells(text);
  // Text with no tabs is a CSV file's, and a very long run would make the grid slow.
  if (pasted.length > MOST_GRID_ROWS || (!text.includes("\t") && pasted.every((row) => !row[0] || /[,;]/.test(row[0])) && r + c === 0)) {
    useFiles([new File([text], "pasted.csv")]);
    return;
  }
  // A table with its own header takes the place of the template's.
  if (r + c === 0 && pasted[0].length > 1) rows = [];
  pasted.forEach((cells, i) => {
    while (rows.length <= r + i) rows.push([]);
    cells.forEach((cell, k) => (rows[r + i][c + k] = cell));
  });
  useGrid();
  drawGrid(r, c);
}

// moveFocus handles the arrow keys and Enter in a table of inputs.
function moveFocus(event) {
  const input = event.target, cell = input.closest("td"), row = cell.parentElement;
  const all = input.selectionEnd - input.selectionStart === input.value.length;
  const target = {
    ArrowDown: row.nextElementSibling?.cells[cell.cellIndex],
    Enter: row.nextElementSibling?.cells[cell.cellIndex],
    ArrowUp: row.previousElementSibling?.cells[cell.cellIndex],
    ArrowLeft: (all || input.selectionEnd === 0) && cell.previousElementSibling,
    ArrowRight: (all || input.selectionStart === input.value.length) && cell.nextElementSibling,
  }[event.key];
  const next = target && target.querySelector("input");
  if (!next) return;
  event.preventDefault();
  [input.tabIndex, next.tabIndex] = [-1, 0];
  next.focus();
  next.select();
}

function work() {
  const form = new FormData();
  const quote = (cell) => `"${(cell ?? "").replaceAll('"', '""')}"`;
  const typed = "sep=\t\n" + rows.map((row) => Array.from(row, quote).join("\t")).join("\n");
  for (const file of files.length ? files : [new File([typed], GRID_FILE)]) form.append("file", file);
  form.append("mends", JSON.stringify([...mends.values()]));
  return { method: "POST", body: form };
}

const placeOf = (cell) => {
  const table = cell.closest("table").dataset;
  return { File: table.file, Sheet: table.sheet, At: cell.dataset.at };
};

// check shows the marks, and returns the focus to the cell that was being mended, if any.
async function check(mending) {
  say("Checking…");
  const body = await request("check", work());
  if (!body) {
    $("outcome").hidden = !mending;
    return;
  }
  $("result").innerHTML = await body.text();
  $("outcome").hidden = false;
  let focus = $("outcome-title");
  for (const table of $("result").querySelectorAll("table.work")) {
    const cells = [...table.querySelectorAll("td[data-at]")];
    const first = table.querySelector("td:is(.wrong, .missing, .unreadable, .imprecise, .unchecked)") ?? cells[0];
    for (const cell of cells) {
      const text = cell.querySelector("span");
      const input = newInput(text.textContent, `${cell.dataset.at} ${cell.querySelector("b")?.title ?? ""}`);
      input.size = Math.max(2, input.value.length);
      input.tabIndex = cell === first ? 0 : -1;
      text.replaceWith(input);
      if (JSON.stringify(placeOf(cell)) === JSON.stringify(mending)) focus = input;
    }
  }
  say($("score").textContent);
  focus.focus();
}

function useFiles(chosen) {
  files = [...chosen];
  mends.clear();
  if (files.length) check();
}

function reset() {
  const EMPTY_ROWS = 12, EMPTY_COLUMNS = 9;
  rows = blank ? blank.map((row) => [...(row ?? [])]) : Array.from({ length: EMPTY_ROWS }, () => Array(EMPTY_COLUMNS).fill(""));
  useGrid();
  drawGrid();
  $("outcome").hidden = true;
  say("");
}

// What was typed for each problem is kept while the page is open.
const typedFor = new Map();
let shownProblem = null;

async function showProblem() {
  const body = await request("problem");
  if (!body) return;
  if (shownProblem) typedFor.set(shownProblem, rows);
  shownProblem = $("problem").value;
  $("statement").innerHTML = await body.text();
  blank = JSON.parse($("statement-text").dataset.grid);
  $("template").href = url("template");
  if ($("key")) $("key").href = url("key");
  reset();
  rows = typedFor.get(shownProblem) ?? rows;
  drawGrid();
  $("statement").dataset.problem = shownProblem;
}

$("problem").addEventListener("change", showProblem);
$("files").addEventListener("change", (event) => useFiles(event.target.files));
// So that choosing the same file again, after saving it, counts as a change.
$("files").addEventListener("click", (event) => (event.target.value = ""));
$("check").addEventListener("click", () => check());
$("reset").addEventListener("click", () => {
  if (JSON.stringify(rows) === JSON.stringify(blank) || confirm("Clear what you have typed?")) reset();
});
$("add-row").addEventListener("click", () => drawGrid(rows.push([]) - 1, 0));
$("add-column").addEventListener("click", () => {
  rows[0][width()] = "";
  drawGrid(0, width() - 1);
});
$("marked").addEventListener("click", async () => {
  const body = await request("marked", work());
  if (!body) return;
  const download = body.type === "application/zip" ? "marked.zip" : "marked.xlsx";
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(body), download }).click();
});

$("grid").addEventListener("keydown", moveFocus);
$("grid").addEventListener("input", (event) => {
  const [r, c] = position(event.target.id);
  rows[r][c] = event.target.value;
  useGrid();
});
$("grid").addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain");
  if (!/[\t\n]/.test(text.trim())) return;
  event.preventDefault();
  paste(text, ...position(event.target.id));
});

$("result").addEventListener("input", (event) => {
  const place = placeOf(event.target.closest("td"));
  if (files.length) {
    mends.set(JSON.stringify(place), { ...place, Text: event.target.value });
    return;
  }
  const [r, c] = position(place.At);
  rows[r][c] = gridCell(r, c).value = event.target.value;
});
$("result").addEventListener("keydown", (event) => {
  if (!event.target.matches("input")) return;
  if (event.key === "Enter") check(placeOf(event.target.closest("td")));
  else moveFocus(event);
});

for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", name === "dragover");
    if (name === "drop") useFiles(($("files").files = event.dataTransfer.files));
  });
}

showProblem();
