// specs/pix/RULES.md
const {
  badOption, badSetup, checkLabels, codePoints, data, illegal, indexesOf, malformed, needCards, range, shuffle, within,
} = require("./core.js");
const fold = require("./folding.js");
const { boolean, integer, list, optional, record, text, word, wordOr } = require("./form.js");

const END_OF_TIME = 2 ** 52;
const LONGEST_GUESS = 200;
const MAGNETS = [
  { magnet: "black", squares: /#/g, limit: 20, price: 1 },
  { magnet: "red", squares: /R/g, limit: 1, price: 4 },
  { magnet: "L", squares: /[>v<^]/g, limit: 1, price: 2 },
];

const readSide = record({ subject: text, hint: text, aliases: optional(list(text), []) });
const readCard = record({ upper: readSide, lower: readSide });
const time = optional(integer);

function readRow(value, path) {
  const squares = [...text(value, path)];
  if (squares.length > 9) malformed("long_row", path, { limit: 9 });
  const bad = squares.findIndex((square) => !".#R^>v<".includes(square));
  if (bad >= 0) malformed("unknown_square", path, { column: bad + 1, square: squares[bad] });
  return value;
}

function readPicture(value, path) {
  const rows = list(readRow)(value, path);
  if (rows.length > 9) malformed("wrong_length", path);
  return range(9).map((y) => (rows[y] ?? "").padEnd(9, "."));
}

const used = (picture, squares) => picture.join("").match(squares)?.length ?? 0;
const cost = (picture) => MAGNETS.reduce((total, { squares, price }) => total + price * used(picture, squares), 0);
const names = ({ subject, aliases = [] }) => [subject, ...aliases];
const unguessable = (name) => codePoints(name) > LONGEST_GUESS || fold(name) === "";

module.exports = class Pix {
  static players = [4, 9];
  static card = integer;
  static options = {
    deck: optional(wordOr(["en", "ko", "zh-Hant"], list(readCard)), "en"),
    rounds: optional(integer),
    timer_ms: optional(integer, 30000),
  };
  static actions = {
    start_round: { seat: integer, side: word("upper", "lower"), at: time },
    build: { seat: integer, picture: readPicture, done: optional(boolean, true), at: time },
    guess: { seat: integer, text, window: optional(integer), at: time },
    timeout: { at: time },
    accept: { guesser: integer, window: optional(integer), at: time },
  };

  constructor(n, rules, chance) {
    const custom = Array.isArray(rules.deck);
    const cards = custom ? rules.deck : data(`pix/decks/${rules.deck}.json`);
    const teamCount = Math.floor(n / 2);
    const rounds = rules.rounds ?? 6 - teamCount;
    if (rounds < 1 || rounds > 10000) badOption("rounds");
    if (rules.timer_ms < 1 || rules.timer_ms >= END_OF_TIME) badOption("timer_ms");
    needCards(cards, teamCount * rounds);
    (custom ? cards : []).forEach((card, i) => {
      for (const side of ["upper", "lower"]) {
        if (names(card[side]).some(unguessable)) badSetup("unguessable", { card: i + 1, side });
      }
    });
    checkLabels(chance.deal, (label) => label === "deck");

    Object.assign(this, { n, cards, teamCount, rounds, timer: rules.timer_ms, deckName: custom ? null : rules.deck });
    Object.assign(this, { phase: "ready", round: 0, side: null, window: 0, now: 0, winners: [] });
    this.order = shuffle(chance, "deck", range(cards.length)).slice(0, teamCount * rounds);
    this.scores = Array(n).fill(0);
    this.layTable(1);
    this.takeDown();
  }

  begin() {
    return [{ type: "shuffled", cards: this.order }];
  }

  layTable(round) {
    const { n, teamCount } = this;
    this.teamOf = range(n).map((seat) => {
      const board = (((seat - round + 1) % n) + n) % n;
      return Math.min(board, n - 1 - board, teamCount - 1);
    });
    this.teams = range(teamCount).map((team) => indexesOf(this.teamOf, team));
    this.boards = Array(n).fill(null);
    Object.assign(this, { dealt: [], finished: [], shown: [], ended: [] });
  }

  takeDown() {
    Object.assign(this, { team: null, artist: null, deadline: null });
    this.guesses = Array(this.n).fill(null);
  }

  play(action) {
    const { type, guesser } = action;
    const { now, deadline } = this;
    if (type === "accept" && !within(guesser, this.n)) illegal("no_such_seat", "CORE-1.1", { seat: guesser });
    const at = action.at ?? (type === "timeout" ? (deadline ?? now) : now);
    if (at < now) illegal("time_backwards", "PIX-2.1", { at, now });
    if (at >= END_OF_TIME) illegal("time_too_large", "PIX-2.2", { at, limit: END_OF_TIME });
    if (type === "timeout") {
      if (deadline === null) illegal("no_deadline", "PIX-2.4");
      if (at < deadline) illegal("time_not_up", "PIX-2.4", { at, deadline });
    } else if (deadline !== null && at >= deadline) illegal("time_up", "PIX-2.3", { at, deadline });
    const events = this[type]({ ...action, at });
    this.now = at;
    return events;
  }

  start_round({ seat, side, at }) {
    if (this.phase !== "ready") illegal("round_in_progress", "PIX-4.2", { seat });
    const top = this.round * this.teamCount;
    this.round += 1;
    this.layTable(this.round);
    this.dealt = this.order.slice(top, top + this.teamCount).map((position) => this.cards[position][side]);
    this.side = side;
    this.phase = "build";
    const subjects = this.dealt.map(({ subject }) => subject);
    const hints = this.dealt.map(({ hint }) => hint);
    return [{ type: "round_started", seat, at, round: this.round, side, teams: this.teams, subjects, hints }];
  }

  build({ seat, picture, done, at }) {
    if (this.phase !== "build") illegal("not_building", "PIX-5.8", { seat });
    if (this.finished.includes(seat)) illegal("already_done", "PIX-5.6", { seat });
    for (const { magnet, squares, limit } of MAGNETS) {
      const count = used(picture, squares);
      if (count > limit) illegal("too_many_magnets", "PIX-5.3", { seat, magnet, count, limit });
    }
    const empty = cost(picture) === 0;
    if (done && empty) illegal("empty_picture", "PIX-5.6", { seat });
    this.boards[seat] = empty ? null : picture;
    if (!done) return [{ type: "drafted", seat, at, picture }];
    this.finished.push(seat);
    this.deadline ??= at + this.timer;
    const built = { type: "built", seat, at, picture, deadline: this.deadline };
    return this.finished.length === this.n ? [built, this.nextTurn(at)] : [built];
  }

  timeout({ at }) {
    const timedOut = { type: "timed_out", at };
    if (this.phase === "build") return [timedOut, this.nextTurn(at)];
    return this.artist === null ? [timedOut, ...this.endTurn(at)] : [timedOut, this.putUp(at)];
  }

  checkWindow(window) {
    if (this.phase !== "guess") illegal("not_guessing", "PIX-7.1");
    if (window !== null && window !== this.window) illegal("stale_window", "CORE-5.1", { window, current: this.window });
  }

  guess({ seat, text, window, at }) {
    this.checkWindow(window);
    if (this.teamOf[seat] === this.team) illegal("own_team", "PIX-7.1", { seat });
    const length = codePoints(text);
    if (length > LONGEST_GUESS) illegal("guess_too_long", "PIX-8.5", { seat, length, limit: LONGEST_GUESS });
    const folded = fold(text);
    if (folded === "") illegal("empty_guess", "PIX-8.5", { seat });
    const right = names(this.dealt[this.team]).some((name) => fold(name) === folded);
    const guessed = { type: "guessed", seat, at, text, right };
    if (right) return [guessed, ...this.score(seat, at)];
    this.guesses[seat] = text;
    return [guessed];
  }

  accept({ guesser, window, at }) {
    this.checkWindow(window);
    if (this.guesses[guesser] === null) illegal("no_wrong_guess", "PIX-7.6", { guesser });
    return [{ type: "accepted", guesser, at }, ...this.score(guesser, at)];
  }

  score(guesser, at) {
    const { artist } = this;
    this.scores[guesser] += 1;
    if (artist !== null) this.scores[artist] += 1;
    return [{ type: "scored", guesser, artist }, ...this.endTurn(at)];
  }

  // PIX-6.1 and PIX-6.2
  nextTurn(at) {
    const trio = this.n % 2 ? [this.teamCount - 1] : [];
    const order = [...trio, ...this.finished.map((seat) => this.teamOf[seat]), ...range(this.teamCount)];
    this.team = order.find((team) => !this.ended.includes(team));
    this.phase = "guess";
    return this.putUp(at);
  }

  // PIX-6.3 to PIX-6.6. The sort is stable, so equal costs keep the order in which they are listed.
  artists() {
    const seats = this.teams[this.team];
    const done = this.finished.filter((seat) => seats.includes(seat));
    const drafts = seats.filter((seat) => !done.includes(seat) && this.boards[seat] !== null);
    const lead = seats.length === 3 ? done.splice(0, 1) : [];
    return [...lead, ...[...done, ...drafts].sort((a, b) => cost(this.boards[a]) - cost(this.boards[b]))];
  }

  putUp(at) {
    this.artist = this.artists().find((seat) => !this.shown.includes(seat)) ?? null;
    this.window += 1;
    this.deadline = at + this.timer;
    this.guesses.fill(null);
    const { window, team, artist, deadline } = this;
    if (artist === null) return { type: "hint_given", window, team, hint: this.dealt[team].hint, deadline };
    this.shown.push(artist);
    const picture = this.boards[artist];
    return { type: "picture_shown", window, team, artist, picture, cost: cost(picture), deadline };
  }

  endTurn(at) {
    const { team } = this;
    const { subject, hint } = this.dealt[team];
    const seats = this.teams[team];
    const events = [{ type: "turn_ended", team, seats, subject, hint, pictures: seats.map((seat) => this.boards[seat]) }];
    this.ended.push(team);
    if (this.ended.length < this.teamCount) return [...events, this.nextTurn(at)];
    this.takeDown();
    this.phase = "ready";
    events.push({ type: "round_ended", round: this.round, scores: [...this.scores] });
    if (this.round < this.rounds) return events;
    this.phase = "over";
    this.winners = indexesOf(this.scores, Math.max(...this.scores));
    return [...events, { type: "game_ended", winners: this.winners }];
  }

  legal(seat) {
    return this.phase === "ready" ? ["upper", "lower"].map((side) => ({ type: "start_round", seat, side })) : [];
  }

  openTypes(seat) {
    if (this.phase === "build" && !this.finished.includes(seat)) return ["build"];
    return this.phase === "guess" && this.teamOf[seat] !== this.team ? ["guess"] : [];
  }

  hostActions() {
    const timeout = this.deadline !== null && this.deadline < END_OF_TIME ? [{ type: "timeout" }] : [];
    const guessers = range(this.n).filter((seat) => this.guesses[seat] !== null);
    return [...timeout, ...guessers.map((guesser) => ({ type: "accept", guesser }))];
  }

  view(viewer) {
    const knows = (team) => team === this.teamOf[viewer] || this.ended.includes(team);
    const hinted = (team) => team === this.team && this.artist === null;
    const sees = (seat) => seat === viewer || this.shown.includes(seat) || this.ended.includes(this.teamOf[seat]);
    const told = (field, may) => range(this.teamCount).map((team) => (may(team) ? (this.dealt[team]?.[field] ?? null) : null));
    const { rounds, round, phase, side, teams, finished, shown, ended, team, artist, guesses, window, now, deadline } = this;
    return {
      deck: this.deckName,
      timer_ms: this.timer,
      subjects: told("subject", knows),
      hints: told("hint", (team) => knows(team) || hinted(team)),
      pictures: this.boards.map((board, seat) => (sees(seat) ? board : null)),
      scores: this.scores,
      rounds, round, phase, side, teams, finished, shown, ended, team, artist, guesses, window, now, deadline,
    };
  }

  redact(event, viewer) {
    const own = (texts) => texts.map((told, team) => (team === this.teamOf[viewer] ? told : null));
    if (event.type === "shuffled") return [];
    if (event.type === "round_started") return { ...event, subjects: own(event.subjects), hints: own(event.hints) };
    if (event.type === "drafted" && event.seat !== viewer) return { ...event, seat: null, picture: null };
    if (event.type === "built" && event.seat !== viewer) return { ...event, picture: null };
    return event;
  }
};
