// Turns taps into moves: on the picture where it has a part for the action, and on a button where not.
import { $, _, button, make, refuse } from "./common.js";
import { agrees, board, cells, enable, fieldsOf, marks, parts } from "./picture.js";

const FRESH_MS = 300;  // Nobody reacts sooner, so such a tap was meant for what was there before.
let send, offers = [], picked = [], mark, busy = false, queue = Promise.resolve();
let born = new Map(), buttons = "";
const painting = [];

export const sendWith = (how) => (send = how);

// Every listed action. Its `fixed` part has the hunt or window on the screen, so a late move is not misjudged.
const listed = () => offers.flatMap(({ fixed, choices, labels }) =>
  choices.map((choice, index) => ({ action: { ...fixed, ...choice }, label: labels[index], count: choice.count })));
const matching = (taps) => listed().filter(({ action }) => taps.every((fields) => agrees(action, fields)));
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const isPicked = (fields) => picked.some((each) => same(each, fields));
const inPicture = ({ action }) => parts().map(fieldsOf).some((fields) => !isPicked(fields) && agrees(action, fields));
export const framed = () => listed().filter(inPicture).map(({ label }) => label);
const isSettled = (control) => performance.now() - born.get(JSON.stringify(control)) > FRESH_MS;

export function offer(news) {
  if (!same(news, offers)) picked = [];
  offers = news;
  const controls = [...listed().map(({ action }) => action), ...offers.map(({ fixed }) => fixed.type)];
  born = new Map(controls.map((each) => JSON.stringify(each)).map((key) => [key, born.get(key) ?? performance.now()]));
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
  for (const cell of cells()) cell.classList.toggle("sent", painting.includes(cell.dataset.cell));

  const shown = matching(picked).filter((each) => !inPicture(each));
  if (buttons !== (buttons = JSON.stringify(shown))) {
    const hadFocus = $("buttons").contains(document.activeElement), made = performance.now();
    $("buttons").replaceChildren(...shown.map(({ action, label, count }) => {
      const onclick = () => performance.now() - made > FRESH_MS && play(() => action);
      return Object.assign(button(String(count ?? label), onclick, count >= 0 ? "count" : ""), { ariaLabel: label });
    }));
    if (hadFocus) $("picture").focus({ preventScroll: true });
  }
  // A form stays for as long as its type of action does, and so does what is half typed in it.
  const open = offers.filter(({ blank }) => blank);
  for (const form of [...$("forms").children]) if (!open.some(({ fixed }) => fixed.type === form.name)) form.remove();
  for (const each of open) if (!document.forms[each.fixed.type]) $("forms").append(formFor(each));
}

function formFor({ fixed: { type }, blank, labels: [label] }) {
  const inputs = Object.entries(blank).filter(([, value]) => !Array.isArray(value)).map(([name, value]) =>
    make("input", { name, type: value === 0 ? "number" : "text", required: true, autocomplete: "off", ariaLabel: label }));
  async function onsubmit(event) {
    event.preventDefault();
    if (!isSettled(type)) return;
    const { fixed } = offers.find((each) => each.fixed.type === type), typed = inputs.map(({ value }) => value);
    const valueOf = (name) => {
      const index = inputs.findIndex((input) => input.name === name);
      return index < 0 ? board()?.[name] ?? [] : blank[name] === 0 ? Number(typed[index]) : typed[index];
    };
    const action = () => ({ ...fixed, ...Object.fromEntries(Object.keys(blank).map((name) => [name, valueOf(name)])) });
    if (await play(action)) inputs.forEach((input, index) => input.value === typed[index] && (input.value = ""));
  }
  return make("form", { name: type, className: "row", onsubmit }, ...inputs, make("button", {}, label));
}

// Moves go one at a time, and each is made up only once the one before it is on the screen.
const enqueue = (action) => (queue = queue.then(() => action() && send(action())));

async function play(action) {
  if (busy) return false;  // A person who sees nothing happen taps again.
  document.body.classList.toggle("busy", (busy = true));
  const isPlayed = await enqueue(action);
  document.body.classList.toggle("busy", (busy = false));
  picked = [];
  refresh();
  return isPlayed;
}

export function tap(part) {
  if (part.dataset.mark) mark = part.dataset.mark;
  else if (part.dataset.cell) paint(part.dataset.cell, mark);
  else if (!busy) pick(fieldsOf(part));
  refresh();
}

// A tap narrows the legal actions, and the last one left is played. A tap on what is picked lets it go.
function pick(fields) {
  if (!matching([fields]).some(({ action }) => isSettled(action))) return;
  if (isPicked(fields)) picked = picked.filter((each) => !same(each, fields));
  else picked = matching([...picked, fields]).length ? [...picked, fields] : [fields];
  const [only, another] = matching(picked);
  refuse("");
  if (picked.length && !another) play(() => only.action);
}

// The page keeps no copy of the board: it changes one square of the saved draft, and shows what comes back.
async function paint(cell, chosen) {
  const open = () => offers.find(({ fixed }) => fixed.type === board()?.type);
  if (!open() || !isSettled(board().type)) return;
  const [row, column] = cell.split(" ").map(Number);
  painting.push(cell);
  await enqueue(() => {
    if (!open()) return null;
    const action = { ...open().fixed, ...board() }, rows = Object.values(action).find(Array.isArray);
    rows[row] = [...rows[row]].with(column, rows[row][column] === chosen ? "." : chosen).join("");
    return action;
  });
  painting.shift();
  refresh();
}
