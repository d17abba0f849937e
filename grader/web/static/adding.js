// Adds files to the draft on show, and says what became of them.

import { hasError, hasNotice } from "./bar.js";
import { isInACell } from "./dom.js";
import { withFile } from "./edits.js";
import * as files from "./files.js";
import { readAll } from "./work.js";

const show = (desk, file) => desk.cardOf(file?.id)?.element.scrollIntoView({ block: "nearest" });

// addFiles returns the entries that it has added.
export async function addFiles(desk, chosen) {
  const added = [];
  const refusals = [];
  let namesake;
  for (const one of chosen) {
    const file = await files.take(one).catch(() => null);
    if (file) {
      namesake ??= desk.draft.files.find((other) => other.name === file.name);
      added.push(file);
      desk.change(withFile(desk.draft, file));
    } else {
      refusals.push(`${one.name}: it could not be opened. If it is a folder, choose the files in it.`);
    }
  }
  await desk.attempt(() => readAll(desk.offer));
  desk.draw();
  if (!isInACell()) show(desk, added[0]);
  await desk.refresh();

  refusals.push(...added.flatMap((file) => files.readingOf(file)?.refusals ?? []));
  if (refusals.length > 0) {
    desk.tell(refusals.join(" "), { isError: true });
  } else if (namesake && !hasError()) {
    const actions = { "Remove the earlier one": () => desk.remove(namesake.id, namesake.name) };
    desk.tell(`You already had a ${namesake.name}. Both are kept, and the better work counts.`, { actions });
  }
  if (!added.every(files.isRefused)) desk.pointOut();
  return added;
}

// addPasted keeps text that has no place in a table.
export async function addPasted(desk, text) {
  const [file] = await addFiles(desk, [new File([text], "pasted.txt")]);
  if (!hasNotice()) desk.tell("What you pasted was added whole, as a file.");
  if (isInACell()) show(desk, file);
}
