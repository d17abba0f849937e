// Moves about a grid as a spreadsheet does.

export class GridKeys {
  constructor(grid) {
    this.grid = grid;
    this.forget();
  }

  // forget ends a run of Tabs. After one, Enter goes back to the column where it began.
  forget() {
    this.tabbedFrom = null;
  }

  press(event, at) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (event.key === "Enter") {
      event.preventDefault();
      this.enter(at, event.shiftKey);
    } else if (event.key === "Tab" ? this.tab(at, event.shiftKey) : this.arrow(event, at)) {
      event.preventDefault();
    }
  }

  enter({ row, column }, isBackwards) {
    const { grid } = this;
    if (!isBackwards && row === grid.shape.bottom) grid.owner.grow?.();
    grid.focus(row + (isBackwards ? -1 : 1), this.tabbedFrom ?? column);
    this.forget();
    grid.owner.enter();
  }

  // tab reports whether it moved. From the last cell, the browser takes the focus on.
  tab({ row, column }, isBackwards) {
    const { grid } = this;
    this.tabbedFrom ??= column;
    if (isBackwards) return grid.focus(row, column - 1) || grid.focus(row - 1, grid.shape.columns);
    if (grid.focus(row, column + 1)) return true;
    this.forget();
    return grid.focus(row + 1, 1);
  }

  arrow({ key, shiftKey, target: box }, { row, column }) {
    const isAllSelected = box.selectionEnd - box.selectionStart === box.value.length;
    const isAtStart = isAllSelected || box.selectionEnd === 0;
    const isAtEnd = isAllSelected || box.selectionStart === box.value.length;
    const to = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: isAtStart && [row, column - 1],
      ArrowRight: isAtEnd && [row, column + 1],
    }[key];
    if (key === "F2") box.setSelectionRange(box.value.length, box.value.length);
    if (!to || shiftKey) return false;
    this.forget();
    return this.grid.focus(...to);
  }
}
