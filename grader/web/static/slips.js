// Remembers which cells were worked from a slip. They are carried while it stands, and wrong once it is mended,
// so the student must be told why their mark has fallen.

import { count } from "./dom.js";
import * as store from "./store.js";
import * as student from "./student.js";

export class Slips {
  // textAt(source, sheet, at) returns what a cell holds now, or undefined if its run or file is not in the draft.
  constructor(offerId, textAt) {
    this.key = `slips:${student.keyOf(offerId)}`;
    this.textAt = textAt;
    this.known = store.load(this.key) ?? [];
  }

  mendedCell({ source, sheet, was }) {
    return Object.keys(was).find((at) => ![was[at], undefined].includes(this.textAt(source, sheet, at)));
  }

  // learn takes in fresh marks. A mended slip is remembered until nothing that came from it is wrong.
  learn(marks) {
    const open = this.known.flatMap((slip) => {
      const cells = marks.cellsOn(slip.source, slip.sheet);
      const next = slip.spoiled.findIndex((at) => cells[at]?.verdict === "wrong");
      return this.mendedCell(slip) && next >= 0 ? [{ ...slip, next }] : [];
    });
    const found = marks.result.sheets.flatMap(({ source, sheet, slips }) =>
      slips.map(({ cells, spoiled }) => {
        const was = Object.fromEntries(cells.map((at) => [at, this.textAt(source, sheet, at)]));
        return { source, sheet, was, spoiled, next: 0 };
      }),
    );
    this.known = [...open, ...found];
    store.save(this.key, this.known);
  }

  note() {
    const slip = this.known.find((one) => this.mendedCell(one));
    if (!slip) return "";
    const left = slip.spoiled.slice(slip.next);
    const redo = `Now redo the ${count(left.length, "cell")} that came from its old value, starting at ${left[0]}.`;
    return `You changed ${this.mendedCell(slip)}. ${redo} Until then your mark may be lower.`;
  }
}
