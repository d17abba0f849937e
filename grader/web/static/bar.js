// The bar that stays at the foot of the screen, so that no message is ever out of view.

import { assign, button, byId, element, isInACell } from "./dom.js";

// showNotice says something once. actions holds a function for each button's text. No text clears it.
export function showNotice(text = "", { isError = false, actions = {} } = {}) {
  const notice = byId("notice");
  const buttons = Object.entries(actions).map(([label, act]) => button(label, act));
  const close = Object.assign(button("×", () => showNotice(), "close"), { ariaLabel: "Close this message" });
  notice.className = isError ? "error" : "";
  notice.replaceChildren(...(text ? [element("p", {}, text), close, ...buttons] : []));
}

export const hasNotice = () => byId("notice").hasChildNodes();

export const hasError = () => byId("notice").className === "error";

// showContext says which cell has the focus, and what its mark is.
export function showContext(cell) {
  const names = cell?.names.filter(Boolean).join(" · ") ?? "";
  const mark = cell?.mark ? [`(${cell.mark.verdict})`, cell.mark.message] : [];
  assign(byId("context"), { textContent: [names, ...mark].filter(Boolean).join(" ") });
}

export function showBar({ status, hasMarks, redoNote, canUndo, canRedo, isLosingWork }) {
  assign(byId("status"), { textContent: status });
  assign(byId("why"), { hidden: !hasMarks });
  assign(byId("redo"), { textContent: redoNote, hidden: !redoNote });
  assign(byId("undo"), { disabled: !canUndo });
  assign(byId("redo-edit"), { disabled: !canRedo });
  assign(byId("unsaved"), { hidden: !isLosingWork });
}

// keepBarInView leaves room for the bar, and lifts it over a keyboard that covers the page without resizing it.
export function keepBarInView() {
  const bar = byId("bar");
  const fit = () => {
    const { height, offsetTop, scale } = visualViewport;
    const covered = scale > 1 ? 0 : Math.max(0, innerHeight - height - offsetTop);
    bar.style.bottom = `${covered}px`;
    document.documentElement.style.setProperty("--bar", `${bar.offsetHeight + covered}px`);
  };
  new ResizeObserver(() => {
    fit();
    const focused = document.activeElement;
    if (!isInACell()) return;
    const { top, bottom } = focused.getBoundingClientRect();
    const isCovered = bottom > bar.getBoundingClientRect().top && top < innerHeight;
    if (isCovered) focused.scrollIntoView({ block: "nearest", inline: "nearest" });
  }).observe(bar);
  visualViewport.addEventListener("resize", fit);
  visualViewport.addEventListener("scroll", fit);
}
