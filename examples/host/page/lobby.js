// The form that deals a game, and the links of the tables that this browser has made.
import { $, _, button, labelled, make, refuse, select, speak, whoPlays } from "./common.js";
import { ask } from "./connection.js";
import "./taps.js";

let games, languages, language;
let chosen, rules = {};
const seats = [];
const nameOf = ({ name, bot }, seat) =>
  name.trim() || (bot ? _("Bot {number}", { number: seat + 1 }) : _("Player {number}", { number: seat + 1 }));

export async function lobby() {
  // Until a language is chosen here, the host picks one from the browser's own list.
  let reply = localStorage.language && await ask(`/lobby?language=${encodeURIComponent(localStorage.language)}`);
  if (!reply?.games) reply = await ask("/lobby");
  speak(reply);
  ({ games, languages, language } = reply);
  document.title = _("Board games");
  const form = make("form", { id: "form", onsubmit: deal });
  document.querySelector("main").replaceChildren(make("h1", {}, document.title), make("div", { id: "tables" }), form);
  choose(chosen ?? Object.keys(games)[0]);
  showTables();
}

function choose(name) {
  if (name !== chosen) rules = {};
  const game = games[(chosen = name)];
  while (seats.length < game.least) seats.push({ name: "", bot: "" });
  seats.splice(game.most);
  for (const seat of seats) if (!game.bots.includes(seat.bot)) seat.bot = "";
  const titles = Object.fromEntries(Object.entries(games).map(([key, { title }]) => [key, title]));
  const resize = (change) => () => { change(); choose(name); };
  const focused = [...$("form").elements].indexOf(document.activeElement);
  $("form").replaceChildren(
    labelled(_("Language"), select(languages, language, (value) => { localStorage.language = value; lobby(); })),
    labelled(_("Game"), select(titles, name, choose)),
    make("p", { id: "summary" }, game.summary),
    make("h2", {}, _("Players")),
    ...seats.map(seatRow),
    make("p", { className: "row" },
      seats.length < game.most && button(_("Add a player"), resize(() => seats.push({ name: "", bot: "" })), "plain"),
      seats.length > game.least && button(_("Remove the last"), resize(() => seats.pop()), "plain")),
    make("h2", {}, _("Options")),
    make("div", { id: "options" }),
    make("button", { id: "deal" }, _("Deal")),
  );
  showOptions();
  $("form").elements[focused]?.focus();
}

function seatRow(seat, number) {
  const input = make("input", { value: seat.name, maxLength: 40, ariaLabel: _("Player {number}", { number: number + 1 }) });
  const change = (fields) => { Object.assign(seat, fields); input.placeholder = nameOf(seat, number); showOptions(); };
  const who = select(whoPlays(games[chosen].bots), seat.bot, (bot) => change({ bot }));
  who.ariaLabel = _("Who plays seat {number}", { number: number + 1 });
  Object.assign(input, { placeholder: nameOf(seat, number), oninput: () => change({ name: input.value }) });
  return make("p", { className: "row" }, input, who);
}

// For each `kind` of field, a function that makes its input from its value and a setter.
const number = (value, set) => make("input", {
  type: "number", min: 0, value: value ?? "", placeholder: _("As usual"),
  oninput: ({ target }) => set(target.value === "" ? null : target.valueAsNumber),
});
const INPUTS = {
  number,
  seconds: (value, set) => number(value && value / 1000, (seconds) => set(seconds && seconds * 1000)),
  switch: (value, set) => make("input", { type: "checkbox", checked: value, onchange: ({ target }) => set(target.checked) }),
  choice: (value, set, choices) => select(choices, value, set),
  seat(value, set) {
    if (value >= seats.length) set((value = 0));
    return select(seats.map(nameOf), value, (seat) => set(Number(seat)));
  },
  choice_a_seat(value, set, choices) {
    const usual = "none" in choices ? "none" : Object.keys(choices)[0];
    const list = seats.map((each, seat) => value?.[seat] ?? usual);
    if (value) set(list);
    return make("div", {}, ...seats.map((each, seat) =>
      labelled(nameOf(each, seat), select(choices, list[seat], (word) => { list[seat] = word; set(list); }))));
  },
};
const valueOf = (field) => (field.name in rules ? rules[field.name] : field.default);

function showOptions() {
  refuse("");
  $("options").replaceChildren(...games[chosen].fields.map((field) => {
    const set = (value) => { rules[field.name] = value; refuse(""); };
    const input = INPUTS[field.kind](valueOf(field), set, field.choices);
    if (input.matches("div")) return make("fieldset", {}, make("legend", {}, field.label), input);
    return labelled(field.kind === "seconds" ? _("{option}, in seconds", { option: field.label }) : field.label, input);
  }));
}

async function deal(event) {
  event.preventDefault();
  const { title, fields } = games[chosen], players = seats.map(nameOf), bots = seats.map(({ bot }) => bot || null);
  const plain = players.map((name) => name.normalize("NFKC").toLowerCase().replace(/[\s\p{Cf}]/gu, ""));
  const twin = players.find((name, seat) => plain.indexOf(plain[seat]) < seat);
  if (twin) return refuse(_("Two players are called {name}. Give them different names.", { name: twin }));
  const options = Object.fromEntries(fields.map((field) => [field.name, valueOf(field)]));
  $("deal").disabled = true;
  const links = await ask("/tables", { game: chosen, players, rules: options, bots, language, wait: true });
  $("deal").disabled = false;
  if (links.code) {
    const option = fields.find(({ name }) => [links.details.option, links.details.path?.at(-1)].includes(name))?.label;
    return refuse(option ? _("“{option}” cannot have this value.", { option }) : links.message);
  }
  refuse("");
  remember([{ title, players, bots, links, time: Date.now() }, ...remembered()], links.owner);
  scrollTo(0, 0);
}

const remembered = () => JSON.parse(localStorage.tables ?? "[]");
function remember(tables, opened) {
  localStorage.tables = JSON.stringify(tables);
  showTables(opened);
}

// Each table takes one line, so that the form stays near. Only the one whose owner's link is `opened` shows its links.
function showTables(opened) {
  const isLocal = ["127.0.0.1", "localhost"].includes(location.hostname);
  const advice = _("These links work only on this computer. For phones, start the host with {flag}, and open the address that it prints.", { flag: "--host 0.0.0.0" });
  const tables = remembered().map(({ title, players, bots, links, time }) => {
    const when = new Date(time).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
    const forget = () => confirm(_("Forget these links? They cannot be shown again."))
      && remember(remembered().filter((each) => each.links.owner !== links.owner));
    const seatCards = (isBot) => players.flatMap((name, seat) => Boolean(bots[seat]) !== isBot ? [] :
      card(name, isBot ? _("A bot has this seat.") : _("Scan this to play. It shows your secrets, so keep it to yourself."), links.seats[seat]));
    return make("details", { open: links.owner === opened }, make("summary", {}, `${title} · ${players.join(", ")} · ${when}`),
      isLocal && make("p", {}, advice),
      make("div", { className: "cards" }, ...seatCards(false),
        card(_("Spectators"), _("For anyone who wants to watch."), links.spectator),
        card(_("Owner"), _("Keep this one. It gives a seat to a bot when someone leaves, and hands it back. It does not play."), links.owner),
        ...seatCards(true)),
      button(_("Forget this table"), forget, "plain"));
  });
  const headed = [make("h2", {}, _("Your tables")), ...tables, make("h2", {}, _("A new table"))];
  $("tables").replaceChildren(...tables.length ? headed : []);
}

function card(who, purpose, link) {
  const address = make("input", { value: location.origin + link, readOnly: true, ariaLabel: who });
  const copy = button(_("Copy"), () => {
    address.select();
    if (document.execCommand("copy")) copy.textContent = _("Copied");  // The clipboard API needs HTTPS.
    setTimeout(() => (copy.textContent = _("Copy")), 2000);
  }, "plain");
  return make("section", {}, make("img", { loading: "lazy", src: `${link}/qr`, alt: _("QR code for {name}", { name: who }) }),
    make("div", {}, make("h3", {}, who), make("p", {}, purpose)),
    make("p", { className: "row" }, address, copy, make("a", { href: link, target: "_blank", className: "button" }, _("Open"))));
}
