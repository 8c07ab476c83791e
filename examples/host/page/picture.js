// Makes the library's picture work by touch and by keyboard. It knows no game, and reads three attributes:
// `data-action` on a part that stands for an action, and `data-cell` and `data-mark` on a board for drawing.
import { $, _ } from "./common.js";
import { tapCounts } from "./taps.js";

const PARTS = "[data-action], [data-cell], [data-mark]";
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const STEP_PX = 4;  // A drag is checked for squares at this interval, so that a fast one skips none.
let drawn, cursor = "0 0";

export const parts = () => [...$("picture").querySelectorAll("[data-action]")].filter((part) => !part.querySelector("[data-cell]"));
export const cells = () => [...$("picture").querySelectorAll("[data-cell]")];
export const marks = () => [...$("picture").querySelectorAll("[data-mark]")];
export const fieldsOf = (part) => JSON.parse(part.dataset.action);

// The board's action, which holds the saved draft.
export const board = () => cells()[0] && fieldsOf(cells()[0].closest("[data-action]"));

// Whether an action has these fields. If a field is a list, the action's list must contain its items.
export const agrees = (action, fields) => Object.entries(fields).every(([key, value]) =>
  Array.isArray(value) ? value.every((item) => action[key]?.includes(item)) : action[key] === value);

export function draw(svg) {
  if (svg === drawn) return;
  const keyOf = ({ dataset }) => dataset.cell ?? dataset.mark ?? dataset.action;
  const focused = $("picture").contains(document.activeElement) && document.activeElement;
  $("picture").innerHTML = drawn = svg;  // The library escapes all text, and the page's policy blocks scripts.
  $("picture").querySelector("svg")?.setAttribute("role", "group");
  for (const part of [...parts(), ...marks()]) frame(part);
  for (const cell of cells()) {
    const [row, column] = cell.dataset.cell.split(" ").map((index) => Number(index) + 1);
    enable(cell, _("Row {row}, column {column}", { row, column }));
    cell.tabIndex = cell.dataset.cell === cursor ? 0 : -1;  // Tab stops at one square, and the arrow keys move.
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

// Calls `tap` with each part that is tapped, and `dragOver` with each square that a drag from a square crosses.
export function listenToPicture(tap, dragOver) {
  listenToPointer(tap, dragOver);
  listenToKeyboard(tap);
}

function listenToPointer(tap, dragOver) {
  const picture = $("picture");
  let stroke = null, wasUsedOnPress = false;
  function use(event) {
    const part = event.target.closest("[role=button]"), counts = part && tapCounts(part, event);
    if (counts) tap(part);
    return counts;
  }
  // A browser drops a mouse click if the picture is drawn anew while the button is down, so a mouse acts at once.
  // A finger on anything but the board may want to scroll, so that waits for the click.
  picture.onpointerdown = (press) => {
    const { cell } = press.target.dataset;
    wasUsedOnPress = Boolean(cell) || press.pointerType === "mouse";
    if (!wasUsedOnPress || press.button || !use(press) || !cell) return;
    picture.setPointerCapture(press.pointerId);
    stroke = press;
  };
  picture.onclick = (click) => {
    if (!wasUsedOnPress) use(click);
    wasUsedOnPress = false;
  };
  picture.onpointermove = (move) => {
    if (move.pointerId !== stroke?.pointerId) return;
    const across = move.clientX - stroke.clientX, down = move.clientY - stroke.clientY;
    const steps = Math.ceil(Math.hypot(across, down) / STEP_PX);
    for (let step = 1; step <= steps; step += 1) {
      const cell = cellAt(stroke.clientX + (across * step) / steps, stroke.clientY + (down * step) / steps);
      if (cell) dragOver(cell);
    }
    stroke = move;
  };
  picture.onlostpointercapture = () => (stroke = null);
  // On the board, a finger draws and does not scroll.
  picture.addEventListener("touchstart", (touch) => touch.target.dataset.cell && touch.preventDefault(), { passive: false });
}

// The square whose middle is near a point. So a diagonal stroke, or a shaky tap, leaves the neighbours alone.
function cellAt(x, y) {
  const square = document.elementFromPoint(x, y);
  if (!square?.dataset.cell) return null;
  const { left, top, width, height } = square.getBoundingClientRect();
  return Math.abs((x - left) / width - 0.5) + Math.abs((y - top) / height - 0.5) <= 0.5 ? square.dataset.cell : null;
}

function listenToKeyboard(tap) {
  $("picture").onkeydown = (event) => {
    const { cell } = event.target.dataset, step = cell && ARROWS[event.key];
    if (step) {
      const place = cell.split(" ").map((index, axis) => Number(index) + step[axis]).join(" ");
      cells().find((each) => each.dataset.cell === place)?.focus();
    } else if (!["Enter", " "].includes(event.key)) return;
    else if (!event.repeat && event.target.matches("[role=button]")) tap(event.target);
    event.preventDefault();
  };
  document.addEventListener("focusin", ({ target }) => {
    cursor = target.dataset.cell ?? cursor;
    for (const cell of cells()) cell.tabIndex = cell.dataset.cell === cursor ? 0 : -1;
  });
}
