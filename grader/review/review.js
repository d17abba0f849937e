"use strict";

const $ = (id) => document.getElementById(id);
const points = $("points");
const comment = $("comment");
// Once something is typed, no key leaves the page without saving it, and Ctrl+Z is the field's own.
let isEdited = false;

function showError(text) {
  $("error").textContent = text.charAt(0).toUpperCase() + text.slice(1);
  $("error").hidden = false;
}

// A form that is refused keeps what was typed into it.
async function submit(event) {
  event.preventDefault();
  const reading = event.target.elements["read-as"];
  if (reading && !reading.value && !event.target.elements.seen) return points.focus();
  if (document.body.classList.contains("busy")) return;
  document.body.classList.add("busy");
  try {
    const body = new URLSearchParams(new FormData(event.target));
    const response = await fetch(event.target.getAttribute("action"), { method: "POST", body });
    const text = await response.text();
    if (response.ok) return location.assign(text);
    showError(text);
  } catch {
    showError("This was not saved, because stepcheck review has stopped. Start it again, and open the new address.");
  }
  document.body.classList.remove("busy");
}

async function drawPages(holder) {
  const mostPages = 200;
  const response = await fetch(holder.dataset.pages);
  const text = await response.text();
  if (!response.ok) {
    holder.textContent = `This PDF cannot be drawn here (${text.trim()}). Open the original.`;
    return;
  }
  holder.replaceChildren();
  for (let page = 0; page < Math.min(Number(text), mostPages); page++) {
    const image = Object.assign(new Image(), { loading: "lazy", alt: `Page ${page + 1} of ${text}` });
    image.src = `${holder.dataset.picture}&page=${page}`;
    holder.append(image);
  }
}

function setPoints(text) {
  points.value = text;
  points.focus();
  points.select();
  isEdited = true;
}

const criteria = [...document.querySelectorAll("#rubric input")];

function addUpRubric() {
  const sum = criteria.reduce((total, box) => total + (box.checked ? Number(box.dataset.marks) : 0), 0);
  setPoints(String(Math.round(sum * 1e6) / 1e6));
}

const earlier = [...document.querySelectorAll("#earlier button")];

function reuse(button) {
  earlier.forEach((other) => other.classList.toggle("picked", other === button));
  button.scrollIntoView({ block: "nearest" });
  comment.value = button.dataset.comment;
  setPoints(button.dataset.points || points.value);
}

function stepThroughEarlier(by) {
  const at = earlier.findIndex((button) => button.classList.contains("picked"));
  if (earlier.length) reuse(earlier.at(at < 0 && by < 0 ? -1 : (at + by) % earlier.length));
}

const follow = (id) => isEdited || $(id)?.click();

// In the mark's field, these characters are commands. They go by what is typed, and so suit any keyboard.
const shortcuts = new Map([
  [" ", () => comment.focus()],
  ["n", () => follow("next")],
  ["p", () => follow("previous")],
  ["=", () => setPoints($("decide").dataset.soFar)],
  ["+", () => {
    criteria.forEach((box) => (box.checked = true));
    setPoints($("decide").dataset.full);
  }],
  ...criteria.map((box) => [box.dataset.key, () => box.click()]),
]);

document.addEventListener("submit", submit);
document.addEventListener("input", () => (isEdited = true));
document.addEventListener("keydown", (event) => {
  const isCommand = event.ctrlKey || event.metaKey;
  if (event.repeat && (event.key === "Enter" || isCommand)) {
    event.preventDefault(); // a key that is held down must not run through the class
  } else if (isCommand && event.key === "z" && !isEdited) {
    event.preventDefault();
    $("undo")?.requestSubmit();
  } else if (event.target === points && ["ArrowDown", "ArrowUp"].includes(event.key)) {
    event.preventDefault();
    stepThroughEarlier(event.key === "ArrowDown" ? 1 : -1);
  }
});
points?.addEventListener("beforeinput", (event) => {
  if (!shortcuts.has(event.data)) return;
  event.preventDefault();
  shortcuts.get(event.data)();
});
// A page that the Back button brings from memory may show marks that have since changed.
addEventListener("pageshow", (event) => event.persisted && location.reload());

criteria.forEach((box) => box.addEventListener("change", addUpRubric));
earlier.forEach((button) => button.addEventListener("click", () => reuse(button)));
document.querySelectorAll("[data-pages]").forEach(drawPages);
for (const image of document.querySelectorAll(".picture img")) {
  image.addEventListener("click", () => image.classList.toggle("whole-size"));
}

const unread = [...document.querySelectorAll("[name=read-as]")].find((input) => !input.value);
const first = (!points?.value && unread) || points;
first?.focus({ preventScroll: true });
first?.select();
document.body.classList.add("ready");
