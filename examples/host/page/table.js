// One link's view of a table: the picture, the result to read, the story, and the end.
import { $, _, ask, button, labelled, make, refuse, select, sleep, speak, whoPlays } from "./common.js";
import { listen, post } from "./line.js";
import { framed, offer, sendWith, tap } from "./moves.js";
import { cells, draw, onTap } from "./picture.js";

let link, about, now = { moves: -1 }, ends = null;
const story = [];
const names = (seats) => new Intl.ListFormat(about.language).format(seats.map((seat) => about.players[seat]));
const to = (route) => `${link}/${route}?language=${about.language}`;

export async function table(path) {
  about = await ask(`${(link = path)}/about${location.search}`);
  if (about.code) return refuse(about.message);
  speak(about);
  build();
  onTap(tap);
  sendWith(send);
  if (!sessionStorage[link] && !about.owner) $("help").showModal();
  setInterval(showClock, 250);
  listen(() => `${to("live")}&since=${now.moves + 1}`, show);
}

function build() {
  const { title, players, seat, owner, lines, key, languages, language } = about;
  const who = players[seat] ?? (owner ? _("Owner") : _("Spectator"));
  const symbol = ([svg, meaning]) => make("li", {}, make("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: "" }), meaning);
  const saver = (route, label) => make("a", { id: route, href: to(route), download: `${route}.jsonl` }, label);
  const chooser = (name, each) => labelled(name, select(whoPlays(about.bot_names), "", (bot) => ask(to("bot"), { seat: each, bot: bot || null })));
  const onclose = () => { sessionStorage[link] = "read"; if (now.unread?.[seat] === 0) seen(); };
  document.title = `${who} · ${title}`;
  document.querySelector("main").className = "table";
  document.querySelector("main").append(
    make("header", {}, make("h1", {}, document.title), button(_("How to play"), () => $("help").showModal(), "plain")),
    make("div", { id: "picture", tabIndex: -1 }),
    make("div", { id: "dock" },
      make("p", { className: "row" }, make("b", { id: "status" }), make("b", { id: "clock", role: "timer" }),
        Object.assign(button(_("Continue"), seen), { id: "continue", hidden: true })),
      make("div", { id: "buttons", className: "row" }), make("div", { id: "forms" }),
      make("div", { id: "end", className: "row", hidden: true }, Object.assign(button("", again), { id: "again" }),
        make("a", { href: to("replay"), target: "_blank" }, _("Watch the replay")),
        saver("record", _("Save my record")), saver("log", _("Save the whole log")))),
    make("div", { id: "rest" },
      make("p", { id: "reason", hidden: true }),
      owner && make("div", { id: "seats" }, make("h2", {}, _("Who plays")), ...players.map(chooser)),
      !about.from_memory && make("h2", {}, _("The story, latest first")),
      make("ul", { id: "story", ariaLive: "polite" })),
    make("dialog", { id: "help", onclose },
      make("h2", { tabIndex: -1, autofocus: true }, title), ...lines.map((line) => make("p", {}, line)),
      make("ul", { id: "key" }, ...key.map(symbol)),
      labelled(_("Language"), select(languages, language, (value) => (location.search = `language=${value}`))),
      button(_("Got it"), () => $("help").close())),
  );
}

function show(news) {
  const was = now, { seat } = about;
  now = { ...now, ...news };
  const { moves, svg, bots, unread, over } = now;
  const offers = seat === null || bots[seat] ? [] : now.offers;
  ends = now.ms_left === null ? null : performance.now() + now.ms_left;
  if (news.story) tell(news.story, moves + 1 - news.story.length);
  // A refusal is about the table as it stood.
  if (JSON.stringify([svg, now.offers, bots]) !== JSON.stringify([was.svg, was.offers, was.bots])) refuse("");
  draw(svg ?? "");
  offer(offers);

  const result = over ? moves : unread[seat];
  if (result === 0 && !$("help").open) seen();
  if (result && result !== was.unread?.[seat]) for (const form of document.forms) form.reset();  // That question is over.
  if (!result && !$("reason").hidden) scrollTo(0, 0);  // Back from reading it, to the picture.
  $("reason").hidden = !result;
  $("reason").textContent = story[result];
  $("continue").hidden = !result || over;
  $("story").classList.toggle("repeats", result === moves);
  $("status").textContent = status(offers);
  $("end").hidden = !over;
  $("again").textContent = now.again ? _("Join the new game") : _("Play again");
  $("again").hidden = seat === null && !about.owner && !now.again;
  $("seats")?.querySelectorAll("select").forEach((chooser, each) => {
    if (bots[each] !== was.bots?.[each]) chooser.value = bots[each]?.split(":")[0] ?? "";
  });
}

function tell(scenes, first) {
  if (about.from_memory) $("story").replaceChildren();
  scenes.forEach((sentences, index) => {
    story[first + index] = sentences.join(" ");
    if (sentences.length) $("story").prepend(make("li", {}, story[first + index]));
  });
}

function status(offers) {
  const { bots, active, unread, over, winners } = now;
  if (over) return _("Won by {names}.", { names: names(winners) });
  if (bots[about.seat]) return _("A bot has your seat. The owner can hand it back.");
  const readers = active.some((seat) => bots[seat]) ? Object.keys(unread).map(Number) : [];
  const wait = readers.includes(about.seat) ? _("The bots wait until you are ready.")
    : _("Waiting for {names}.", { names: names(readers.length ? readers : active) });
  return offers.length ? [advice(offers), readers.length ? wait : ""].join("\n").trim() : wait;
}

function advice(offers) {
  if (!now.active.includes(about.seat)) return _("You know the answer. Is a guess close enough?");
  if (cells().length) return _("Tap the squares to draw.");
  if (framed().length > 2) return _("Tap something with an orange frame.");
  if (framed().length) return _("You can tap: {actions}", { actions: framed().join(" / ") });
  return offers.some(({ blank }) => blank) ? _("Type your answer.") : _("Choose one:");
}

function showClock() {
  const seconds = Math.max(Math.ceil((ends - performance.now()) / 1000), 0);
  $("clock").textContent = ends === null ? "" : _("{seconds} s left", { seconds });
}

// True once the move is on the screen, or false if it is refused.
async function send(action) {
  refuse("");
  const sentFrom = now, reply = await post(to("move"), action);
  while (now.moves < (reply.move ?? reply.moves)) await sleep(10);
  const isOutOfDate = now.moves > reply.moves && now.svg !== sentFrom.svg;
  if (reply.code && !isOutOfDate && !now.bots[about.seat]) refuse(reply.message);
  return !reply.code;
}

const seen = () => ask(to("seen"), { scene: now.unread[about.seat] });

async function again() {
  const reply = await ask(to("again"), {});
  reply.code ? refuse(reply.message) : location.assign(reply.link + location.search);
}
