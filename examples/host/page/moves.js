// Turns taps into moves. An action is made on the picture if that has a part for it, and otherwise with a button.
import { $, button, make, refuse } from "./common.js";
import { agrees, board, cells, enable, fieldsOf, marks, parts } from "./picture.js";
import { rememberLayout } from "./taps.js";

let send, offers = [], movesSeen, picked = [], queue = Promise.resolve(), buttons = new Map();
const pending = new Set();  // The actions that are on their way, as JSON.
const ownMoves = new Set();  // The numbers of the moves that this page has made.
let mark, ink;  // The mark that is chosen for the board, and what the current stroke writes: that mark, or EMPTY.
const unsaved = [];  // The squares that are drawn but not yet saved, as { cell, ink }.
const EMPTY = ".";

export const sendWith = (how) => (send = how);

// Every listed action. Its `fixed` part names the hunt or window on the screen, so a late move is not misjudged.
const listed = () => offers.flatMap(({ fixed, choices, labels }) =>
  choices.map((choice, index) => ({ action: { ...fixed, ...choice }, label: labels[index], count: choice.count })));
const matching = (taps) => listed().filter(({ action }) => taps.every((fields) => agrees(action, fields)));
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const isPicked = (fields) => picked.some((each) => same(each, fields));
const inPicture = ({ action }) => parts().map(fieldsOf).some((fields) => !isPicked(fields) && agrees(action, fields));
const fixedFor = (type) => offers.find(({ fixed }) => fixed.type === type)?.fixed;

export function offer(news, moves) {
  if (!same(news, offers)) picked = [];
  [offers, movesSeen] = [news, moves];
  refresh();
}

function refresh() {
  for (const part of parts()) {
    const fields = fieldsOf(part), found = matching([fields]);
    enable(part, found.length > 2 ? part.textContent || found[0].label : found.map(({ label }) => label).join(" / "));
    part.classList.toggle("picked", isPicked(fields));
  }
  if (!marks().some((each) => each.dataset.mark === mark)) mark = marks()[0]?.dataset.mark;
  for (const each of marks()) each.setAttribute("aria-pressed", each.dataset.mark === mark);
  showUnsaved();
  showButtons();
  // A form stays for as long as its type of action is on offer, and so does any text that is half typed in it.
  const open = offers.filter(({ blank }) => blank);
  for (const form of [...$("forms").children]) if (!open.some(({ fixed }) => fixed.type === form.name)) form.remove();
  for (const each of open) if (!document.forms[each.fixed.type]) $("forms").append(formFor(each));
}

// A button that is still on offer keeps its element, and so is not taken for one that has just appeared.
function showButtons() {
  const old = buttons, focused = $("buttons").contains(document.activeElement) && document.activeElement;
  buttons = new Map(matching(picked).filter((each) => !inPicture(each)).map((each) => {
    const key = JSON.stringify(each);
    return [key, old.get(key) ?? buttonFor(each)];
  }));
  if (same([...old.keys()], [...buttons.keys()])) return;
  $("buttons").replaceChildren(...buttons.values());
  if (focused) (focused.isConnected ? focused : $("picture")).focus({ preventScroll: true });
}

const buttonFor = ({ action, label, count }) =>
  Object.assign(button(String(count ?? label), () => play(action), count >= 0 ? "count" : ""), { ariaLabel: label });

function formFor({ fixed: { type }, blank, labels: [label] }) {
  const lists = Object.keys(blank).filter((name) => Array.isArray(blank[name]));
  const inputs = Object.keys(blank).filter((name) => !lists.includes(name)).map((name) =>
    make("input", { name, type: blank[name] === 0 ? "number" : "text", required: true, autocomplete: "off", ariaLabel: label }));
  async function onsubmit(event) {
    event.preventDefault();
    const typed = inputs.map(({ value }) => value);
    const values = inputs.map(({ name, value }) => [name, blank[name] === 0 ? Number(value) : value]);
    const fromBoard = () => Object.fromEntries(lists.map((name) => [name, board()?.[name] ?? []]));
    if (!await play({ ...fixedFor(type), ...Object.fromEntries(values) }, fromBoard)) return;
    inputs.forEach((input, index) => input.value === typed[index] && (input.value = ""));
  }
  return make("form", { name: type, className: "row", onsubmit }, ...inputs, make("button", {}, label));
}

// Moves are sent one at a time. Each waits until the one before it is on the screen.
const enqueue = (job) => (queue = queue.then(job));

// Resolves to whether the action was played. `lateFields` gives any fields that depend on the moves before it.
async function play(action, lateFields = () => ({})) {
  const key = JSON.stringify(action);
  let seen = movesSeen;
  if (pending.has(key)) return false;  // A person who sees nothing happen will tap again.
  pending.add(key);
  document.body.classList.add("busy");
  const number = await enqueue(async () => {
    // A person who flips and then slaps means both, even if the flip was not yet on the screen.
    while (ownMoves.has(seen + 1)) seen += 1;
    const played = await send({ ...action, ...(seen === movesSeen && fixedFor(action.type)), ...lateFields() }, seen);
    if (played) ownMoves.add(played);
    return played;
  });
  pending.delete(key);
  document.body.classList.toggle("busy", pending.size > 0);
  if (!number) narrowTo([]);
  return Boolean(number);
}

export function tap(part) {
  const { cell } = part.dataset;
  if (cell) {
    ink = markAt(cell) === mark ? EMPTY : mark;
    dragOver(cell);
  } else if (part.dataset.mark) {
    mark = part.dataset.mark;
    refresh();
  } else pick(fieldsOf(part));
}

// Each tap narrows down the legal actions, and the last one left is played. A second tap on a part undoes the first.
function pick(fields) {
  if (isPicked(fields)) narrowTo(picked.filter((each) => !same(each, fields)));
  else narrowTo(matching([...picked, fields]).length ? [...picked, fields] : [fields]);
  const [only, another] = matching(picked);
  refuse("");
  if (picked.length && only && !another) play(only.action);
}

function narrowTo(taps) {
  rememberLayout();
  picked = taps;
  refresh();
}

// The page keeps no copy of the board. It changes some squares of the saved draft, and shows what comes back.
const rowsOf = (action) => Object.values(action).find(Array.isArray);
const placeOf = (cell) => cell.split(" ").map(Number);

function markAt(cell) {
  const [row, column] = placeOf(cell);
  return unsaved.findLast((each) => each.cell === cell)?.ink ?? rowsOf(board())[row][column];
}

export function dragOver(cell) {
  if (!fixedFor(board()?.type) || markAt(cell) === ink) return;
  unsaved.push({ cell, ink });
  showUnsaved();
  enqueue(async () => {
    const squares = [...unsaved];
    // If a stroke needs more marks than are left, save as much of it as the rules allow.
    if (!await save(squares) && squares.length > 1) for (const square of squares) await save([square]);
    unsaved.splice(0, squares.length);
    showUnsaved();
  });
}

function save(squares) {
  const fixed = fixedFor(board()?.type);
  if (!fixed || !squares.length) return null;
  const action = { ...fixed, ...board() }, rows = rowsOf(action);
  for (const square of squares) {
    const [row, column] = placeOf(square.cell);
    rows[row] = [...rows[row]].with(column, square.ink).join("");
  }
  return send(action, movesSeen);
}

function showUnsaved() {
  for (const each of cells()) each.classList.toggle("sent", unsaved.some(({ cell }) => cell === each.dataset.cell));
}
