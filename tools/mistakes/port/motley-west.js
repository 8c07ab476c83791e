// specs/motley-west/RULES.md
const {
  ascending, badOption, checkLabels, data, illegal, indexesOf, malformed, needCards, range, shuffle, within,
} = require("./core.js");
const { boolean, integer, list, optional, tagged, word, wordOr } = require("./form.js");

const colour = word("red", "green", "blue");
const readFields = tagged({
  outlaw: { hat: colour, scarf: colour, armed: boolean },
  bounty: { shows: word("hat", "scarf", "gun"), color: optional(colour), reward: integer },
});

function readCard(value, path) {
  const card = readFields(value, path);
  if (card.type === "bounty") {
    const badReward = card.reward < 1000 || card.reward > 1e14 || card.reward % 1000 !== 0;
    if (badReward) malformed("wrong_type", [...path, "reward"]);
    if ((card.shows === "gun") !== (card.color === null)) malformed("wrong_type", [...path, "color"]);
  }
  return card;
}

function readSuspects(value, path) {
  const suspects = list(integer)(value, path);
  if (suspects.length !== 2) malformed("wrong_length", path);
  return ascending(suspects);
}

function catches(bounty, outlaw) {
  if (bounty.type !== "bounty" || outlaw.type !== "outlaw") return false;
  if (bounty.shows === "gun") return outlaw.armed;
  return !outlaw.armed && outlaw[bounty.shows] === bounty.color;
}

const worth = (card) => (card.type === "bounty" ? card.reward / 1000 : 1);

module.exports = class MotleyWest {
  static players = [3, 6];
  static card = readCard;
  static options = {
    deck: optional(wordOr(["standard"], list(readCard)), "standard"),
    first: optional(integer, 0),
    lost_fame: optional(word("pool", "discard"), "pool"),
    last_call: optional(boolean, false),
  };
  static actions = {
    flip: { seat: integer },
    slap: { seat: integer, window: optional(integer) },
    accuse: { seat: integer, suspects: readSuspects },
    pass: { seat: integer, window: optional(integer) },
  };

  constructor(n, rules, chance) {
    const cards = rules.deck === "standard" ? data("motley-west/decks/standard.json") : rules.deck;
    if (!within(rules.first, n)) badOption("first");
    needCards(cards, n);
    checkLabels(chance.deal, (label) => label === "deck");

    Object.assign(this, { n, rules, turn: rules.first, window: 0, badge: null, pool: 0, showing: [], winners: [] });
    const size = Math.floor(cards.length / n);
    this.leftOver = shuffle(chance, "deck", cards);
    this.decks = range(n).map(() => this.leftOver.splice(0, size));
    this.piles = range(n).map(() => []);
    this.fame = Array(n).fill(3);
    this.points = Array(n).fill(0);
    this.arrests = Array(n).fill(0);
    this.out = new Set();
  }

  begin() {
    const decks = structuredClone(this.decks);
    return [{ type: "dealt", decks, deck_size: decks[0].length, left_over: this.leftOver }];
  }

  get scores() {
    return this.points.map((points, seat) => points + 2 * this.fame[seat]);
  }

  get allPlayed() {
    return this.decks.every((deck) => deck.length === 0);
  }

  get seatsWithPiles() {
    return range(this.n).filter((seat) => this.piles[seat].length > 0);
  }

  play(action) {
    const { type, seat, window = null } = action;
    const { badge, window: current } = this;
    if (window !== null && window !== current) illegal("stale_window", "MW-4.6", { seat, window, current });
    if (badge !== null && badge !== seat) illegal("badge_taken", "MW-4.3", { seat, badge });
    if (badge === seat && type !== "accuse") illegal("must_accuse", "MW-4.3", { seat });
    const event = this[type](action);
    const goesOn = !this.allPlayed || (this.rules.last_call && this.out.size < this.n);
    if (goesOn) return [event];
    const { scores } = this;
    this.winners = indexesOf(scores, Math.max(...scores));
    return [event, { type: "game_ended", scores, winners: this.winners }];
  }

  flip({ seat }) {
    if (this.allPlayed) illegal("no_cards_left", "MW-7.2", { seat });
    if (seat !== this.turn) illegal("not_your_turn", "MW-3.1", { seat, turn: this.turn });
    const card = this.decks[seat].shift();
    this.piles[seat].push(card);
    this.turn = (seat + 1) % this.n;
    this.window += 1;
    this.out.clear();
    this.showing = [{ seat, card }];
    return { type: "flipped", seat, card };
  }

  slap({ seat }) {
    if (this.out.has(seat)) illegal("seat_out", "MW-6.4", { seat });
    if (this.seatsWithPiles.length < 2) illegal("too_few_piles", "MW-4.2", { seat });
    this.badge = seat;
    this.showing = [];
    return { type: "slapped", seat };
  }

  pass({ seat }) {
    if (!this.allPlayed) illegal("not_last_call", "MW-7.3", { seat });
    if (this.out.has(seat)) illegal("seat_out", "MW-6.4", { seat });
    this.out.add(seat);
    this.showing = [];
    return { type: "passed", seat };
  }

  accuse({ seat, suspects }) {
    if (this.badge === null) illegal("not_slapped", "MW-4.1", { seat });
    for (const suspect of suspects) if (!within(suspect, this.n)) illegal("no_such_suspect", "MW-4.4", { suspect });
    if (suspects[0] === suspects[1]) illegal("same_suspect", "MW-4.4", { suspect: suspects[0] });
    for (const suspect of suspects) if (!this.piles[suspect].length) illegal("empty_pile", "MW-4.4", { suspect });
    const cards = suspects.map((suspect) => this.piles[suspect].at(-1));
    this.showing = suspects.map((suspect, i) => ({ seat: suspect, card: cards[i] }));
    this.badge = null;
    this.window += 1;
    const good = catches(cards[0], cards[1]) || catches(cards[1], cards[0]);
    return good ? this.arrest(seat, suspects, cards) : this.punish(seat, suspects, cards);
  }

  arrest(seat, suspects, cards) {
    const points = worth(cards[0]) + worth(cards[1]);
    const fame = this.pool;
    for (const suspect of suspects) this.piles[suspect].pop();
    this.points[seat] += points;
    this.fame[seat] += fame;
    this.arrests[seat] += 1;
    this.pool = 0;
    this.out.clear();
    return { type: "arrested", seat, suspects, cards, points, fame };
  }

  punish(seat, suspects, cards) {
    const penalty = this.fame[seat] === 0 ? "out" : this.rules.lost_fame;
    if (penalty === "out") this.out.add(seat);
    else this.fame[seat] -= 1;
    if (penalty === "pool") this.pool += 1;
    return { type: "arrest_failed", seat, suspects, cards, penalty };
  }

  legal(seat) {
    const seats = this.seatsWithPiles;
    if (this.badge === seat) {
      const pairs = seats.flatMap((low) => seats.filter((high) => high > low).map((high) => [low, high]));
      return pairs.map((suspects) => ({ type: "accuse", seat, suspects }));
    }
    if (this.badge !== null) return [];
    const types = [];
    if (!this.allPlayed && seat === this.turn) types.push("flip");
    if (!this.out.has(seat) && seats.length >= 2) types.push("slap");
    if (!this.out.has(seat) && this.allPlayed) types.push("pass");
    return types.map((type) => ({ type, seat }));
  }

  get phase() {
    if (this.winners.length) return "over";
    if (this.badge !== null) return "accuse";
    return this.allPlayed ? "last_call" : "play";
  }

  view() {
    return {
      phase: this.phase,
      turn: this.allPlayed ? null : this.turn,
      window: this.window,
      badge: this.badge,
      showing: this.showing,
      deck_sizes: this.decks.map((deck) => deck.length),
      pile_sizes: this.piles.map((pile) => pile.length),
      fame: this.fame,
      pool: this.pool,
      out: ascending(this.out),
      arrests: this.arrests,
      scores: this.scores,
      lost_fame: this.rules.lost_fame,
      last_call: this.rules.last_call,
    };
  }

  redact(event) {
    return event.type === "dealt" ? { ...event, decks: null, left_over: null } : event;
  }
};
