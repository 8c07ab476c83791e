// One link's view of a table: the picture, the result to read, the story, and the end.
import { $, _, button, labelled, make, refuse, select, sleep, speak, whoPlays } from "./common.js";
import { ask, listen, newId } from "./connection.js";
import { dragOver, offer, sendWith, tap } from "./moves.js";
import { draw, listenToPicture } from "./picture.js";
import { rememberLayout } from "./taps.js";

const SHORT_SECONDS = 10;  // From here on, the hourglass turns red.
let link, about, now = { moves: -1 }, receivedAt;
const story = [];
const names = (seats) => new Intl.ListFormat(about.tag).format(seats.map((seat) => about.players[seat]));
const to = (route) => `${link}/${route}?language=${about.language}`;
const rulesKey = (path) => `rules read at ${path}`;

export async function table(path) {
  about = await ask(`${(link = path)}/about${location.search}`);
  if (about.code) return refuse(about.message);
  // An old link leads to the players' newest game. But a tab that has shown the old game can reload it.
  if (about.newest && !sessionStorage[link]) return location.replace(nextGame(about.newest));
  sessionStorage[link] = "shown";
  speak(about);
  build();
  listenToPicture(tap, dragOver);
  sendWith(send);
  if (!localStorage[rulesKey(link)] && !about.owner) $("help").showModal();
  setInterval(showClock, 250);
  listen(() => `${to("live")}&since=${now.moves + 1}`, show);
}

function build() {
  const { title, players, seat, owner, lines, key, languages, language } = about;
  const who = players[seat] ?? (owner ? _("Owner") : _("Spectator"));
  const symbol = ([svg, meaning]) => make("li", {}, make("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: "" }), meaning);
  const saver = (route, label) => make("a", { id: route, href: to(route), download: `${route}.jsonl` }, label);
  const chooser = (name, each) => labelled(name, select(whoPlays(about.bot_names), "", (bot) => ask(to("bot"), { seat: each, bot: bot || null })));
  const onclose = () => { localStorage[rulesKey(link)] = "yes"; if (now.unread?.[seat] === 0) seen(); };
  document.title = `${who} · ${title}`;
  document.querySelector("main").className = "table";
  document.querySelector("main").append(
    make("header", {}, make("h1", {}, document.title), button(_("How to play"), () => $("help").showModal(), "plain")),
    make("div", { id: "picture", tabIndex: -1 }),
    make("div", { id: "dock" },
      make("p", { className: "row" }, make("b", { id: "status" }), make("b", { id: "clock", role: "timer", hidden: true }),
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
  rememberLayout();
  [now, receivedAt] = [{ ...now, ...news }, performance.now()];
  const { moves, svg, offers, bots, unread, over } = now;
  if (news.story) tell(news.story, moves + 1 - news.story.length);
  // A refusal is about the table as it was, so it goes when the table changes.
  if (JSON.stringify([svg, offers, bots]) !== JSON.stringify([was.svg, was.offers, was.bots])) refuse("");
  draw(svg ?? "");
  offer(bots[seat] ? [] : offers, moves);
  showClock();

  if (unread[seat] === 0 && !$("help").open) seen();
  // A new result ends the question that any half-typed text was for.
  if (unread[seat] && unread[seat] !== was.unread?.[seat]) for (const form of document.forms) form.reset();
  const result = over ? story[moves] : now.result?.join("\n");
  if (!result && !$("reason").hidden) scrollTo(0, 0);  // Go back from the result to the picture.
  $("reason").hidden = !result;
  $("reason").textContent = result;
  $("continue").hidden = !unread[seat] || over;
  $("story").classList.toggle("repeats", result === story[moves]);
  $("status").textContent = status();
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
    story[first + index] = sentences.join("\n");
    if (sentences.length) $("story").prepend(make("li", {}, story[first + index]));
  });
}

function status() {
  const { bots, offers, active, waiting_for: expected, unread, held, over, winners } = now;
  if (over) return _("Won by {names}.", { names: names(winners) });
  if (bots[about.seat]) return _("A bot has your seat. The owner can hand it back.");
  const prompts = offers.map(({ fixed, blank }) => about.prompts[fixed.type] ?? (blank ? _("Type your answer.") : _("Choose a move.")));
  const newcomers = Object.keys(unread).filter((seat) => held && unread[seat] === 0 && Number(seat) !== about.seat);
  if (newcomers.length) prompts.push(_("Waiting for {names} to read the rules.", { names: names(newcomers) }));
  if (prompts.length) return [...new Set(prompts)].join("\n");
  const awaited = expected.length ? expected : active;
  if (held && awaited.every((seat) => bots[seat])) return _("The game goes on in a few seconds.");
  return _("Waiting for {names}.", { names: names(awaited) });
}

function showClock() {
  const { ms_left: left = null, held } = now;
  const seconds = Math.max(Math.ceil((left - (held ? 0 : performance.now() - receivedAt)) / 1000), 0);
  const [unit, size] = Object.entries({ hour: 3600, minute: 60 }).find(([, each]) => seconds > 2 * each) ?? ["second", 1];
  const time = Math.floor(seconds / size).toLocaleString(about.tag, { style: "unit", unit });
  $("clock").hidden = left === null;
  $("clock").textContent = held ? _("Paused: {time}", { time }) : _("{time} left", { time });
  $("clock").classList.toggle("short", !held && seconds <= SHORT_SECONDS);
}

// Resolves to the move's number once the move is on the screen, or to nothing if it is refused.
async function send(action, movesSeen) {
  refuse("");
  const sentFrom = now, reply = await ask(to("move"), { id: newId(), action, moves_seen: movesSeen });
  while (now.moves < (reply.move ?? reply.moves)) await sleep(10);
  const isOutOfDate = now.moves > reply.moves && now.svg !== sentFrom.svg;
  if (reply.code && !isOutOfDate && !now.bots[about.seat]) refuse(reply.message);
  return reply.move;
}

const seen = () => ask(to("seen"), { scene: now.unread[about.seat] });

async function again() {
  const reply = await ask(to("again"), {});
  reply.code ? refuse(reply.message) : location.assign(nextGame(reply.link));
}

// The address of a later game of these players. It has the same rules, so nobody need read them twice.
function nextGame(path) {
  if (localStorage[rulesKey(link)]) localStorage[rulesKey(path)] = "yes";
  return path + location.search;
}
