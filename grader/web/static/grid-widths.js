// Fits a grid's columns to their text, and pins those that say which row it is. Widths are in rem.

import { element } from "./dom.js";

// WRAPS_FROM is the length from which a given phrase takes two lines.
export const WRAPS_FROM = 14;

const ROW_NUMBERS = 2;
const WRAPPED = 7.5;
const MOST_PINNED = 11;
const MOST_CHARACTERS = 40;
const SMALL_SIZE = 0.85;

// digitWidth is in the reader's own font, as a share of its size.
function digitWidth() {
  const SIZE = 100;
  const pen = element("canvas").getContext("2d");
  pen.font = `${SIZE}px ${getComputedStyle(document.body).fontFamily}`;
  return pen.measureText("0").width / SIZE;
}

const TYPED = { character: digitWidth(), padding: 1.5 }; // with room for a mark
const SMALL = { character: SMALL_SIZE * TYPED.character, padding: 0.8 };

const sized = (font, length) => font.padding + font.character * Math.min(length, MOST_CHARACTERS);
// A word is given one character more, since some letters are wider than a digit.
const lengthOf = (text) => text.length + Number(/\p{L}{3}/u.test(text));
const longest = (texts) => texts.reduce((most, text) => Math.max(most, lengthOf(text)), 1);

function widthOf(grid, texts, index) {
  const { hasHeader, keys, leastWidth } = grid.shape;
  const header = hasHeader ? sized(SMALL, texts[0][index].length) : 0;
  // A title or a paragraph has its row to itself, and would make its column far too wide.
  const counted = hasHeader ? texts.slice(1) : texts.filter((row) => row.filter(Boolean).length > 1);
  const length = longest(counted.map((row) => row[index]));
  if (!keys.includes(grid.columns[index])) return Math.max(header, sized(TYPED, Math.max(length, leastWidth)));
  return Math.max(header, length > WRAPS_FROM ? WRAPPED : sized(SMALL, Math.max(2, length)));
}

const sum = (widths) => widths.reduce((total, width) => total + width, 0);

export function layOutColumns(grid, texts) {
  const widths = [ROW_NUMBERS, ...grid.columns.map((_, index) => widthOf(grid, texts, index))];
  const group = grid.table.querySelector("colgroup");
  if (group.dataset.widths === String(widths)) return;
  group.dataset.widths = widths;
  group.replaceChildren(...widths.map((width) => element("col", { style: `width: ${width}rem` })));
  grid.table.style.width = `${sum(widths)}rem`;

  const isKey = (index) => grid.shape.keys.includes(grid.columns[index - 1]);
  let pinned = 1;
  while (isKey(pinned) && sum(widths.slice(0, pinned + 1)) <= MOST_PINNED) pinned++;
  for (const row of grid.table.rows) {
    [...row.cells].forEach((cell, index) => {
      cell.style.left = index < pinned ? `${sum(widths.slice(0, index))}rem` : "";
      cell.toggleAttribute("data-pinned", index < pinned);
    });
  }
  grid.scroller.style.scrollPaddingLeft = `${sum(widths.slice(0, pinned))}rem`;
}
