// The result of the last check, and whether it is still of the drafts as they stand.

const keyOf = (source, sheet) => `${sheet}/${source}`;
const isFault = (mark) => mark.verdict !== "correct" && mark.verdict !== "carried";

export class Marks {
  // basis is the work that was sent. With no result, nothing has a mark.
  constructor(result = null, basis = null) {
    this.result = result;
    this.basis = basis;
    this.isFresh = false;
    this.sheets = new Map(result?.sheets.map((sheet) => [keyOf(sheet.source, sheet.sheet), sheet]));
  }

  cellsOn(source, sheet) {
    return this.sheets.get(keyOf(source, sheet))?.cells ?? {};
  }

  // at returns how to show a cell's mark. Out of date, ticks go, and a fault leaves only an outline to mend it by.
  at(source, sheet, at) {
    const mark = this.cellsOn(source, sheet)[at];
    if (!mark) return undefined;
    if (this.isFresh) return { ...mark, look: mark.verdict };
    return isFault(mark) ? { verdict: `was ${mark.verdict}`, message: mark.message, look: "outdated" } : undefined;
  }

  labelAt(source, sheet, at) {
    return this.cellsOn(source, sheet)[at]?.label;
  }

  // valueAt returns a formula's result, where a mend has changed it.
  valueAt(source, sheet, at) {
    return this.sheets.get(keyOf(source, sheet))?.values[at];
  }

  faultsOn(source, sheet) {
    const cells = this.isFresh ? this.cellsOn(source, sheet) : {};
    return Object.keys(cells).filter((at) => isFault(cells[at]));
  }

  sheetsOf(source) {
    return [...this.sheets.values()].filter((sheet) => sheet.source === source);
  }

  isUnused(source) {
    const sheets = this.sheetsOf(source);
    return this.isFresh && sheets.length > 0 && !sheets.some((sheet) => sheet.isUsed);
  }

  // firstIn returns the first marked cell of one sheet. With no number, that is the first sheet with a fault.
  firstIn(source, number) {
    const used = this.sheetsOf(source).filter((sheet) => sheet.isUsed && (number ?? sheet.sheet) === sheet.sheet);
    const sheet = used.find((one) => Object.values(one.cells).some(isFault)) ?? used[0];
    return sheet ? { sheet: sheet.sheet, at: sheet.first } : null;
  }
}
