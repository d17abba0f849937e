// Requests to the server.

import * as student from "./student.js";

// Refusal holds words for the student. isFinal is set where asking again would give the same answer.
export class Refusal extends Error {
  constructor(message, { moves = [], isFinal = false } = {}) {
    super(message);
    this.moves = moves;
    this.isFinal = isFinal;
  }
}

const FIRST_SERVER_FAULT = 500;

export function urlOf(path, offerId) {
  const whose = student.isAskedBy(offerId) ? { student: student.id() } : {};
  return `${path}?${new URLSearchParams({ problem: offerId, ...whose })}`;
}

async function ask(url, body, take) {
  let response;
  let refusal;
  try {
    response = await fetch(url, body && { method: "POST", body });
    if (response.ok) return await take(response);
    refusal = await response.json();
  } catch {
    throw new Refusal("The page could not reach stepcheck. Your draft is safe, so try again.");
  }
  throw new Refusal(refusal.message, { moves: refusal.moves, isFinal: response.status < FIRST_SERVER_FAULT });
}

const asJSON = (response) => response.json();

export const describe = (offerId) => ask(urlOf("problem", offerId), undefined, asJSON);

export function read(name, bytes) {
  const body = new FormData();
  body.append("file", new Blob([bytes]), name);
  return ask("read", body, asJSON);
}

export const check = (offerId, body) => ask(urlOf("check", offerId), body, asJSON);

export function marked(offerId, body) {
  return ask(urlOf("marked", offerId), body, async (response) => ({
    extension: response.headers.get("Content-Type") === "application/zip" ? ".zip" : ".xlsx",
    blob: await response.blob(),
  }));
}
