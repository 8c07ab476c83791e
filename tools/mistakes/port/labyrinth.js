// specs/labyrinth/RULES.md
const {
  ascending, badOption, checkLabels, data, illegal, malformed, needCards, range, shuffle, within,
} = require("./core.js");
const { integer, list, optional, text, word, wordOr } = require("./form.js");

const KEYS = ["green", "red", "blue"];
const LONGEST = 2048;
const MOST_TILES = 1000000;

function commonestWidth(rows) {
  const counts = new Map();
  for (const { length } of rows) if (length > 0) counts.set(length, (counts.get(length) ?? 0) + 1);
  const most = Math.max(...counts.values());
  return [...counts.keys()].find((width) => counts.get(width) === most);
}

function checkMaze(maze, card, path) {
  const fault = (code, y, x, more) => malformed(code, path, { card, row: y + 1, column: x + 1, ...more });
  const rows = maze.map((row) => [...row]);
  if (rows.length > LONGEST) fault("too_large", LONGEST, 0, { limit: LONGEST });
  rows.forEach((row, y) => row.length > LONGEST && fault("too_large", y, LONGEST, { limit: LONGEST }));
  if (rows.every((row) => row.length === 0)) fault("empty", 0, 0);
  const entrances = [];
  rows.forEach((row, y) => row.forEach((tile, x) => {
    if (!"#. EeTtXxGgRrBb".includes(tile)) fault("unknown_tile", y, x, { tile });
    if (tile === "E" || tile === "e") entrances.push([y, x]);
  }));
  const width = commonestWidth(rows);
  rows.forEach(({ length }, y) => length !== width && fault("ragged_row", y, Math.min(length, width), { length, width }));
  if (entrances.length === 0) fault("no_entrance", 0, 0);
  if (entrances.length > 1) fault("two_entrances", ...entrances[1]);
}

function readDeck(value, path) {
  const deck = list(list(text))(value, path);
  deck.forEach((maze, i) => checkMaze(maze, i + 1, path));
  const tiles = deck.reduce((total, maze) => total + maze.length * maze[0].length, 0);
  if (tiles > MOST_TILES) malformed("too_large", path, { limit: MOST_TILES });
  return deck;
}

// LAB-3: the chests within reach, with these doors open.
function reach(maze, doors) {
  const width = maze[0].length;
  const tiles = maze.join("");
  const open = ".T" + doors;
  const seen = new Set([tiles.indexOf("E")]);
  for (const here of seen) {
    for (const [dy, dx] of [[-1, 0], [1, 0], [0, -1], [0, 1]]) {
      const y = Math.floor(here / width) + dy;
      const x = (here % width) + dx;
      if (within(y, maze.length) && within(x, width) && open.includes(tiles[y * width + x])) seen.add(y * width + x);
    }
  }
  return [...seen].filter((place) => tiles[place] === "T").length;
}

module.exports = class Labyrinth {
  static players = [2, 6];
  static card = integer;
  static options = {
    deck: optional(wordOr(["standard"], readDeck), "standard"),
    first: optional(integer, 0),
    handicaps: optional(list(word("none", "no_keys", "green_key"))),
  };
  static actions = {
    draw: { seat: integer },
    call: { seat: integer, count: integer, hunt: optional(integer) },
  };

  constructor(n, rules, chance) {
    const mazes = rules.deck === "standard" ? data("labyrinth/decks/standard.json") : rules.deck;
    const handicaps = rules.handicaps ?? Array(n).fill("none");
    if (!within(rules.first, n)) badOption("first");
    if (handicaps.length !== n) badOption("handicaps");
    needCards(mazes, 4 * n + 1);
    checkLabels(chance.deal, (label) => label === "deck");

    Object.assign(this, { n, mazes, handicaps, phase: "draw", turn: rules.first, hunt: 0, winners: [] });
    Object.assign(this, { maze: null, solution: null, out: [], taken: null });
    this.order = shuffle(chance, "deck", range(mazes.length));
    this.scores = Array(n).fill(0);
  }

  begin() {
    return [{ type: "shuffled", deck: this.order }];
  }

  keys(seat) {
    if (this.handicaps[seat] === "no_keys") return [];
    const least = this.handicaps[seat] === "green_key" ? 1 : 0;
    return KEYS.slice(0, Math.max(least, this.scores[seat] - 1));
  }

  play(action) {
    return this[action.type](action);
  }

  draw({ seat }) {
    if (this.phase === "hunt") illegal("hunt_not_over", "LAB-2.4", { seat });
    if (seat !== this.turn) illegal("not_your_turn", "LAB-2.3", { seat, turn: this.turn });
    this.maze = this.mazes[this.order[this.hunt]].map((row) => row.toUpperCase().replaceAll(" ", "."));
    this.solution = ["", "G", "GR", "GRB"].map((doors) => reach(this.maze, doors));
    this.hunt += 1;
    this.phase = "hunt";
    this.out = [];
    this.taken = null;
    return [{ type: "drew", seat, hunt: this.hunt, maze: this.maze }];
  }

  call({ seat, count, hunt }) {
    if (hunt !== null && hunt !== this.hunt) illegal("stale_hunt", "LAB-4.7", { seat, hunt, current: this.hunt });
    if (this.phase !== "hunt") illegal("no_hunt", "LAB-4.1", { seat, turn: this.turn });
    if (this.out.includes(seat)) illegal("already_out", "LAB-4.4", { seat });
    if (count < 0) illegal("negative_count", "LAB-4.8", { seat, count });
    const right = count === this.solution[this.keys(seat).length];
    const called = { type: "called", seat, count, right, solution: this.solution };
    if (right) return [called, ...this.take(seat, "right_call")];
    this.out.push(seat);
    const left = range(this.n).filter((other) => !this.out.includes(other));
    return left.length === 1 ? [called, ...this.take(left[0], "last_left")] : [called];
  }

  take(seat, reason) {
    const keys = this.keys(seat);
    this.scores[seat] += 1;
    this.taken = { seat, keys, shown: reason === "right_call" };
    this.turn = seat;
    this.phase = "draw";
    const took = { type: "took", seat, reason, cards: this.scores[seat], key: this.keys(seat)[keys.length] ?? null };
    if (this.scores[seat] < 5) return [took];
    this.phase = "over";
    this.winners = [seat];
    return [took, { type: "game_ended", winners: this.winners }];
  }

  legal(seat) {
    if (this.phase === "draw") return seat === this.turn ? [{ type: "draw", seat }] : [];
    if (this.out.includes(seat)) return [];
    const chests = this.maze.join("").split("T").length - 1;
    return range(chests + 1).map((count) => ({ type: "call", seat, count }));
  }

  view(viewer) {
    return {
      phase: this.phase,
      turn: this.phase === "draw" ? this.turn : null,
      hunt: this.hunt,
      maze: this.maze,
      out: ascending(this.out),
      solution: this.taken?.shown || this.out.includes(viewer) ? this.solution : null,
      taker: this.taken?.seat ?? null,
      taker_keys: this.taken?.keys ?? null,
      cards: this.scores,
      keys: range(this.n).map((seat) => this.keys(seat)),
      handicaps: this.handicaps,
    };
  }

  redact(event, viewer) {
    if (event.type === "shuffled") return { ...event, deck: null };
    if (event.type === "called" && !event.right && event.seat !== viewer) return { ...event, solution: null };
    return event;
  }
};
