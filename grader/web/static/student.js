// Whose numbers are on show, in a set where each student has their own.

import { byId } from "./dom.js";
import * as store from "./store.js";

const varying = new Set([...byId("problem").querySelectorAll('[data-varies="true"]')].map((option) => option.value));

let given = store.load("student") ?? "";

export const id = () => given;

export const isAskedBy = (offerId) => varying.has(offerId);

export function identify(typed) {
  given = typed.trim();
  store.save("student", given);
}

// keyOf names what the browser keeps of a problem. Work on one student's numbers is kept apart from another's.
export function keyOf(offerId) {
  return isAskedBy(offerId) ? `${offerId}\n${given.normalize("NFKC").toLowerCase()}` : offerId;
}
