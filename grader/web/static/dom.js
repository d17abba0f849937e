// Small helpers for building the page. Text only ever goes in as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (text, onclick, className = "") =>
  element("button", { type: "button", onclick, className }, text);

export function textBox(tag = "input") {
  const box = element(tag, { autocomplete: "off", spellcheck: false, autocapitalize: "off" });
  box.setAttribute("autocorrect", "off");
  return box;
}

// assign leaves alone what is right already, so that a caret stays put and a live region says nothing twice.
export function assign(target, properties) {
  for (const [name, value] of Object.entries(properties)) {
    if (target[name] !== value) target[name] = value;
  }
}

export const isInACell = () => Boolean(document.activeElement.dataset.at);

export const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

// Cards keeps one card in a container for each item. A card has an element, and update(item, index).
export class Cards {
  constructor(container, make) {
    this.container = container;
    this.make = make;
    this.byId = new Map();
  }

  show(items) {
    for (const [id, card] of this.byId) {
      if (items.some((item) => item.id === id)) continue;
      card.element.remove();
      this.byId.delete(id);
    }
    items.forEach((item, index) => {
      if (!this.byId.has(item.id)) this.byId.set(item.id, this.make(item));
      const card = this.byId.get(item.id);
      const inItsPlace = this.container.children[index] ?? null;
      if (inItsPlace !== card.element) this.container.insertBefore(card.element, inItsPlace);
      card.update(item, index);
    });
  }
}
