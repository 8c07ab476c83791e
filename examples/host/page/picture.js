// Makes the library's picture work by touch and by keyboard. It reads three attributes, and knows no game:
// `data-action` on a part that stands for an action, and on a board `data-cell` and `data-mark`.
import { $, _ } from "./common.js";

const PARTS = "[data-action], [data-cell], [data-mark]";
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
let drawn, cursor = "0 0";

export const parts = () => [...$("picture").querySelectorAll("[data-action]")].filter((part) => !part.querySelector("[data-cell]"));
export const cells = () => [...$("picture").querySelectorAll("[data-cell]")];
export const marks = () => [...$("picture").querySelectorAll("[data-mark]")];
export const fieldsOf = (part) => JSON.parse(part.dataset.action);

// The board's action, which holds the saved draft.
export const board = () => cells()[0] && fieldsOf(cells()[0].closest("[data-action]"));

// Whether an action has these fields. A list among them need only hold some of the items.
export const agrees = (action, fields) => Object.entries(fields).every(([key, value]) =>
  Array.isArray(value) ? value.every((item) => action[key]?.includes(item)) : action[key] === value);

export function draw(svg) {
  if (svg === drawn) return;
  const keyOf = ({ dataset }) => dataset.cell ?? dataset.mark ?? dataset.action;
  const focused = $("picture").contains(document.activeElement) && document.activeElement;
  $("picture").innerHTML = drawn = svg;  // The library escapes all text, and the page's policy bars scripts.
  $("picture").querySelector("svg")?.setAttribute("role", "group");
  for (const part of [...parts(), ...marks()]) frame(part);
  for (const cell of cells()) {
    const [row, column] = cell.dataset.cell.split(" ").map((index) => Number(index) + 1);
    enable(cell, _("Row {row}, column {column}", { row, column }));
    cell.tabIndex = cell.dataset.cell === cursor ? 0 : -1;  // One stop for Tab. The arrows do the rest.
  }
  for (const mark of marks()) enable(mark, mark.querySelector("title")?.textContent);
  const same = focused && [...$("picture").querySelectorAll(PARTS)].find((part) => keyOf(part) === keyOf(focused));
  if (same) same.tabIndex = 0;
  if (focused) (same ?? $("picture")).focus({ preventScroll: true });
}

// A part with no label cannot be used now.
export function enable(part, label) {
  for (const [name, value] of Object.entries({ role: "button", tabindex: 0, "aria-label": label })) {
    label ? part.setAttribute(name, value) : part.removeAttribute(name);
  }
}

function frame(part) {
  const { x, y, width, height } = part.getBBox(), rect = document.createElementNS(part.namespaceURI, "rect");
  const attributes = { class: "frame", x: x - 1, y: y - 1, width: width + 2, height: height + 2, rx: 6 };
  for (const [name, value] of Object.entries(attributes)) rect.setAttribute(name, value);
  part.append(rect);
}

export function onTap(tap) {
  const use = ({ target }) => target.closest("[role=button]") && tap(target.closest("[role=button]"));
  $("picture").onclick = use;
  $("picture").onkeydown = (event) => {
    const { cell } = event.target.dataset, step = cell && ARROWS[event.key];
    if (step) {
      const place = cell.split(" ").map((index, axis) => Number(index) + step[axis]).join(" ");
      cells().find((each) => each.dataset.cell === place)?.focus();
    } else if (!["Enter", " "].includes(event.key)) return;
    else if (!event.repeat) use(event);
    event.preventDefault();
  };
  document.addEventListener("focusin", ({ target }) => {
    cursor = target.dataset.cell ?? cursor;
    for (const cell of cells()) cell.tabIndex = cell.dataset.cell === cursor ? 0 : -1;
  });
}
