// One match of any game: the set-up, the senders, and what each seat is told.
const { badSetup, codePoints, illegal, malformed, range, within } = require("./core.js");
const { integer, list, mapOf, object, optional, record, tagged, text } = require("./form.js");

const GAMES = {
  labyrinth: require("./labyrinth.js"),
  "motley-west": require("./motley-west.js"),
  "paper-safari": require("./paper-safari.js"),
  pix: require("./pix.js"),
};

function readName(value, path) {
  if (codePoints(text(value, path)) > 1000) malformed("too_large", path, { limit: 1000 });
  return value;
}

const readPlayers = (value, path) => (Array.isArray(value) ? list(readName)(value, path).length : integer(value, path));
const readSeed = (value, path) => (typeof value === "string" ? text(value, path) : String(integer(value, path)));

function checkVersion(value) {
  const version = optional(integer, 1)(value, ["rules_version"]);
  const details = { field: "rules_version", version, newest: 1 };
  if (version > 1) malformed("newer_version", [], details);
  if (version < 1) malformed("bad_version", [], details);
}

class Match {
  constructor(header) {
    const name = text(object(header, []).game, ["game"]);
    if (!Object.hasOwn(GAMES, name)) badSetup("unknown_game", { game: name });
    const Game = GAMES[name];
    checkVersion(header.rules_version);
    const players = readPlayers(header.players, ["players"]);
    const seed = readSeed(header.seed, ["seed"]);
    const rules = record(Game.options)(header.rules ?? {}, ["rules"]);
    const deal = mapOf(list(Game.card))(header.deal ?? {}, ["deal"]);
    const [min, max] = Game.players;
    if (players < min || players > max) badSetup("player_count", { players, min, max });

    this.players = players;
    this.readAction = tagged(Game.actions);
    this.game = new Game(players, rules, { seed, deal });
    const stacked = deal.size ? Object.fromEntries(deal) : null;
    const setup = { type: "setup", game: name, rules_version: 1, players, rules, seed, deal: stacked };
    this.latest = [setup, ...this.game.begin()];
  }

  get over() {
    return this.game.winners.length > 0;
  }

  play(sent, by = "host", at = null) {
    const action = this.readAction(sent, []);
    const { seat } = action;
    if ("at" in action) {
      if (by !== "host") action.at = null;
      if (at !== null) action.at = integer(at, ["at"]);
    }
    if (by === "spectator") illegal("spectator", "CORE-3.1");
    if (by !== "host") {
      if (seat === undefined) illegal("host_only", "CORE-3.1");
      if (seat !== by) illegal("wrong_sender", "CORE-3.1", { by, seat });
    }
    if (this.over) illegal("game_over", "CORE-3.3");
    if (seat !== undefined) this.checkSeat(seat);
    this.latest = this.game.play(action);
  }

  checkSeat(seat) {
    if (!within(seat, this.players)) illegal("no_such_seat", "CORE-1.1", { seat });
  }

  // The games know a spectator as null.
  viewer(who) {
    if (who === "spectator") return null;
    this.checkSeat(who);
    return who;
  }

  status() {
    return { over: this.over, scores: this.game.scores, winners: this.game.winners };
  }

  view(who) {
    const seat = this.viewer(who);
    return { seat, ...this.game.view(seat), winners: this.game.winners };
  }

  events(who) {
    if (who === "host") return this.latest;
    const seat = this.viewer(who);
    return this.latest.flatMap((event) => {
      if (event.type !== "setup") return this.game.redact(event, seat);
      const deck = Array.isArray(event.rules.deck) ? [] : event.rules.deck;
      return { ...event, seed: null, deal: null, rules: { ...event.rules, deck } };
    });
  }

  legal(who) {
    const seat = who === "host" ? who : this.viewer(who);
    if (this.over || seat === null) return { legal: [], types: [] };
    const legal = seat === "host" ? (this.game.hostActions?.() ?? []) : this.game.legal(seat);
    const open = seat === "host" ? [] : (this.game.openTypes?.(seat) ?? []);
    return { legal, types: [...new Set(legal.map(({ type }) => type)), ...open] };
  }

  active() {
    return range(this.players).filter((seat) => this.legal(seat).types.length > 0);
  }
}

module.exports = { GAMES, Match };
