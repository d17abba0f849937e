// The labelled values above a run's table: its case, its rate, its start.

import { addressOf } from "./address.js";
import { cellsIn, isOneCell } from "./clipboard.js";
import { assign, element, textBox } from "./dom.js";
import { withField } from "./edits.js";
import { withValues } from "./paste.js";

const FIRST_VALUE_COLUMN = 2;

const option = (text) => element("option", { value: text }, text || "choose");

export class Fields {
  constructor(card) {
    this.card = card;
    this.controls = [];
    this.element = element("div", { className: "fields" }, ...card.form.fields.map((field) => this.build(field)));
  }

  build(field) {
    const hint = field.hint ? element("span", { className: "quiet" }, ` (${field.hint})`) : "";
    const boxes = field.boxes.map((box, index) => this.buildControl(field, box, index));
    const className = field.boxes.length === 1 && field.name === "function" && !field.boxes[0].options ? "wide" : "";
    return element("label", { className }, element("span", {}, field.name, hint), element("span", {}, ...boxes));
  }

  buildControl(field, box, index) {
    const { card } = this;
    const isList = box.options && !box.fixed;
    const control = isList ? element("select", {}, ...["", ...box.options].map(option)) : textBox();
    const at = addressOf(field.row, FIRST_VALUE_COLUMN + index);
    control.dataset.at = at;
    control.ariaLabel = [field.name, box.name].filter(Boolean).join(" ");
    if (!isList) Object.assign(control, { readOnly: Boolean(box.fixed), placeholder: box.name ?? box.assumed ?? "" });
    const type = () => card.change(withField(card.run, field.name, index, control.value), { at, isTyping: !isList });
    control.addEventListener(isList ? "change" : "input", type);
    control.addEventListener("focus", () => card.desk.describeWith(() => card.describeAt(at)));
    control.addEventListener("keydown", (event) => event.key === "Enter" && card.desk.recheck());
    control.addEventListener("paste", (event) => {
      if (this.paste(field, index, event.clipboardData.getData("text/plain"), at)) event.preventDefault();
    });
    this.controls.push({ control, field, box, index });
    return control;
  }

  // paste fills a start's boxes from a row of numbers, and hands a whole table to the run.
  paste(field, index, text, at) {
    const { card } = this;
    const rows = cellsIn(text, { takesWords: field.boxes.length === 1 });
    if (isOneCell(rows)) return false;
    const values = rows?.flat() ?? [];
    if (values.length < 2 || values.length > field.boxes.length - index) return card.paste(card.top, 1, text);
    card.change(withValues(card.run, field, values, index), { at });
    return true;
  }

  update() {
    const { run, desk } = this.card;
    for (const { control, field, box, index } of this.controls) {
      const value = box.fixed ?? run.fields[field.name]?.[index] ?? "";
      // A pasted case may be spelled in a way that the list lacks, and is marked as it was written.
      if (control.options && ![...control.options].some((own) => own.value === value)) control.append(option(value));
      assign(control, { value, className: desk.marks.at(run.id, 0, control.dataset.at)?.look ?? "" });
    }
  }

  // stated lists the values that are filled in, as in "eta = 0.5".
  stated() {
    const chosen = this.controls.filter(({ control }) => control.value && !control.closest(".wide"));
    return chosen.map(({ control }) => `${control.ariaLabel} = ${control.value}`);
  }

  controlAt(at) {
    return this.controls.find(({ control }) => control.dataset.at === at)?.control;
  }
}
