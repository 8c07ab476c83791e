// The lobby and the table. Text only ever enters the page as text nodes, and the picture as an image.
const $ = (id) => document.getElementById(id);
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
const words = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
const link = location.pathname;
const OFFLINE = "The host does not answer. Trying again.";
let table = {}, scenes = 0, offered = "", queue = Promise.resolve();

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}
const button = (label, onclick) => make("button", { type: "button", onclick }, label);

// Asks until the host answers, and gives null for a refusal. A move keeps its id, so it is played once.
async function ask(path, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  for (;; await sleep(500)) {
    try {
      const reply = await fetch(path, post), data = await reply.json();
      if (reply.status >= 500) throw new Error(data.message);
      if (post || !reply.ok || $("note").textContent === OFFLINE) $("note").textContent = reply.ok ? "" : data.message;
      return reply.ok ? data : null;
    } catch {
      $("note").textContent = OFFLINE;
    }
  }
}

function send(action) {  // One at a time, so that an old draft never overtakes a newer one.
  const id = crypto.randomUUID();
  return (queue = queue.then(() => ask(`${link}/move`, { id, action })));
}

// Inputs for the fields that cannot be listed. Each gives its elements, and a way to read its value.
const INPUTS = {
  count: () => line({ type: "number", min: 0, ariaLabel: "Count" }, Number),
  text: () => line({ autocomplete: "off", ariaLabel: "Text" }, String),
  picture: magnets,
};

function line(properties, convert) {
  const input = make("input", { required: true, ...properties });
  return [[input], () => convert(input.value)];
}

function magnets(fixed) {
  const MARKS = { "#": ["Black", ""], R: ["Red", "●"], "^": ["L up", "▲"], ">": ["L right", "▶"], v: ["L down", "▼"], "<": ["L left", "◀"] };
  let held = "#";
  const put = (square, value) => Object.assign(square, { value, textContent: MARKS[value]?.[1] ?? "" });
  const read = () => squares.map((square) => square.value).join("").match(/.{9}/g);
  const squares = [...(table.view.pictures[table.seat]?.join("") ?? ".".repeat(81))].map((value, index) => {
    const square = put(button("", async () => {  // Every change is a draft, which counts if time runs out.
      const before = square.value;
      put(square, before === held ? "." : held);
      if (!(await send({ ...fixed, picture: read(), done: false }))) put(square, before);
    }), value);
    return Object.assign(square, { ariaLabel: `Row ${Math.floor(index / 9) + 1}, column ${(index % 9) + 1}` });
  });
  const tools = Object.entries(MARKS).map(([value, [name, mark]]) =>
    Object.assign(button("#R".includes(value) ? name : mark, () => hold(value)), { value, ariaLabel: name }));
  const hold = (value) => { held = value; tools.forEach((tool) => (tool.ariaPressed = tool.value === value)); };
  hold(held);
  return [[...tools, make("div", { className: "grid" }, ...squares)], read];
}

// `fixed` holds the hunt or window of the screen that this form came with, so a late move is not misjudged.
function offer({ fixed, fields, choices }) {
  const form = make("form", { className: `offer ${choices.length === 6 ? fields[0] : ""}` }), name = words(fixed.type);
  const say = ([key, value]) =>
    ["guesser", "suspects"].includes(key) ? [value].flat().map((seat) => table.players[seat]).join(" and ") : value;
  if (fields.length && choices.length) form.append(make("span", {}, `${name} (${fields[0]}):`));
  for (const choice of choices.slice(0, 40)) {
    form.append(button(Object.entries(choice).map(say).join(", ") || name, () => send({ ...fixed, ...choice })));
  }
  const field = fields.find((each) => each in INPUTS);
  if (field) {
    const [elements, read] = INPUTS[field](fixed);
    form.append(...elements, make("button", {}, name));
    form.onsubmit = (event) => {
      event.preventDefault();
      send({ ...fixed, [field]: read() });
      form.reset();
    };
  }
  return form;
}

function seatChooser(name, seat) {
  const onchange = (event) => ask(`${link}/bot`, { seat, bot: event.target.value || null });
  const bots = table.bot_names.map((bot) => new Option(`The ${bot} bot`, bot));
  return make("label", {}, name, make("select", { onchange }, new Option("A person", ""), ...bots));
}

function show(news) {
  table = { ...table, ...news };
  const { players, seat, owner, bots, over, winners, offers, ms_left } = table;
  if (news.story) {
    if (!scenes && owner) $("seats").append(make("h2", {}, "Who plays"), ...players.map(seatChooser));
    scenes += news.story.length;
    for (const scene of news.story) if (scene.length) $("story").prepend(make("li", {}, scene.join(" ")));
    document.title = $("title").textContent = `${table.title}: ${players[seat] ?? (owner ? "owner" : "spectator")}`;
    if (table.svg) $("picture").src = `data:image/svg+xml,${encodeURIComponent(table.svg)}`;
    if (offered !== (offered = JSON.stringify(offers))) {  // Otherwise what is half typed stays.
      // Racing actions go first, so that their buttons stay put while others come and go.
      const size = (each) => Object.keys(each.fixed).length;
      $("offers").replaceChildren(...offers.toSorted((a, b) => size(b) - size(a)).map(offer));
    }
  }
  $("seats").querySelectorAll("select").forEach((select, each) => {
    if (select !== document.activeElement) select.value = bots[each]?.split(":")[0] ?? "";
  });
  const doing = bots[seat] ? "A bot has your seat." : offers.length ? "You may act." : "Waiting for the players.";
  const clock = ms_left === null ? "" : ` ${Math.ceil(ms_left / 1000)} s left.`;
  $("status").textContent = over ? `Won by ${winners.map((each) => players[each]).join(" and ")}.` : doing + clock;
  $("offers").hidden = Boolean(bots[seat]);
  $("table").hidden = false;
  $("after").hidden = !over;
  $("seats").hidden = over;
  $("log").hidden = !owner;
}

async function watch() {
  for (const name of ["replay", "log"]) $(name).href = `${link}/${name}`;
  // Short polls, since a browser gives all of its tabs only six connections to one host.
  for (let news; !table.over && (news = await ask(`${link}/state?since=${scenes}`)); await sleep(200)) show(news);
}

async function lobby() {
  for (const [name, [title, least, most]] of Object.entries(await ask("/games"))) {
    $("game").add(new Option(`${title} (${least} to ${most})`, name));
  }
  const list = () => $("links").replaceChildren(...JSON.parse(sessionStorage.links ?? "[]").map(([who, href]) =>
    make("li", {}, `${who}: `, make("a", { href, target: "_blank" }, location.origin + href))));
  $("lobby").onsubmit = async (event) => {
    event.preventDefault();
    const players = $("names").value.split("\n").map((name) => name.trim()).filter(Boolean);
    let rules;
    try { rules = JSON.parse($("rules").value.trim() || "{}"); } catch { return ($("note").textContent = "The options are not JSON."); }
    const links = await ask("/tables", { game: $("game").value, players, rules });
    if (!links) return;
    const seats = players.map((name, seat) => [name, links.seats[seat]]);
    sessionStorage.links = JSON.stringify([...seats, ["Spectators", links.spectator], ["Owner", links.owner]]);
    list();
  };
  list();
  $("lobby").hidden = false;
}

link === "/" ? lobby() : watch();
