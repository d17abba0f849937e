// What is sent to be marked: the picked problem's draft, and those that count with it.

import { Refusal } from "./api.js";
import { draftOf } from "./drafts.js";
import * as files from "./files.js";

const idsOf = (offer) => [offer.id, ...offer.counts.map((other) => other.id)];

export const filesOf = (offer) => idsOf(offer).flatMap((id) => draftOf(id).files);

const readable = (all) => all.filter((file) => !files.isRefused(file));

// basisOf is the same for two moments only if the same work would be marked.
export function basisOf(offer) {
  const work = { runs: [], files: {} };
  for (const draft of idsOf(offer)) {
    work.runs.push(...(draftOf(draft).runs ?? []).map((run) => ({ ...run, draft })));
    for (const { id, mends } of readable(draftOf(draft).files)) work.files[id] = { draft, mends };
  }
  return JSON.stringify(work);
}

export const hasWork = (offer) => idsOf(offer).some((id) => draftOf(id).runs) || readable(filesOf(offer)).length > 0;

// readAll goes on until no file is unread, since more may be added meanwhile.
export async function readAll(offer) {
  while (!filesOf(offer).every(files.readingOf)) await Promise.all(filesOf(offer).map(files.read));
}

// pack returns the request's body, and the basis of the marks that will come back.
export async function pack(offer) {
  await readAll(offer);
  const basis = basisOf(offer);
  const sent = readable(filesOf(offer));
  if (sent.reduce((bytes, file) => bytes + file.size, basis.length) > files.MOST_BYTES) {
    throw new Refusal(`Together that is too large: the limit is ${files.LIMIT}. Remove a file.`, { isFinal: true });
  }
  const body = new FormData();
  body.append("drafts", basis);
  for (const file of sent) body.append(file.id, new Blob([files.bytesOf(file)]), file.name);
  return { body, basis };
}
