// Lists the other drafts that are marked with the one on show.

import { element } from "./dom.js";
import { draftOf } from "./drafts.js";
import { stateOf } from "./file-card.js";
import { readingOf } from "./files.js";

const linkTo = (other) => element("a", { href: `#${other.id}` }, other.title);

function contentsOf(other, marks) {
  const draft = draftOf(other.id);
  const named = draft.files.map((file) => {
    const notes = [stateOf(file, marks), ...(readingOf(file)?.refusals ?? [])].filter(Boolean);
    return notes.length > 0 ? `${file.name} (${notes.join(". ")})` : file.name;
  });
  return [...(draft.runs ? ["typed work"] : []), ...named].join(", ");
}

function ofProblem(others) {
  return others.map(({ other, contents }) => {
    const rest = contents ? `, which has ${contents}.` : ". Give that first, or add its file here.";
    return element("p", { className: "note" }, "This is marked from your own work on ", linkTo(other), rest);
  });
}

function ofSet(others) {
  const items = others.map(({ other, contents }) => element("li", {}, linkTo(other), `: ${contents || "no draft"}`));
  return [element("p", {}, "Your drafts of these problems count too:"), element("ul", {}, ...items)];
}

export function showOthers(container, offer, marks) {
  const others = offer.counts.map((other) => ({ other, contents: contentsOf(other, marks) }));
  const shown = JSON.stringify(others);
  if (container.dataset.shown === shown) return;
  container.dataset.shown = shown;
  container.replaceChildren(...(offer.form ? ofProblem(others) : ofSet(others)));
}
