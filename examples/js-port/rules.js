// One match of Paper Safari: what is legal, and what each action does.

const { shuffle } = require("./chance");
const { illegal } = require("./errors");
const { checkSetup, wholeDeck } = require("./setup");
const { gridSum } = require("./sums");

const SLOTS = [0, 1, 2, 3, 4, 5];

/** What lies in a slot. */
const faceDown = (card) => ({ card, up: false, peeked: false });
const faceUp = (card) => ({ card, up: true, peeked: false });

const hasFlipped = (grid) => grid.some((place) => place.up);
const cardsOf = (grids) => grids.map((grid) => grid.map((place) => place.card));

class Match {
  /** `header` comes from readHeader. */
  constructor(header) {
    checkSetup(header);
    this.header = header;
    this.rules = header.rules;
    this.seats = [...Array(header.players).keys()]; // CORE-1.1
    this.tokens = this.seats.map(() => 0);
    this.winners = [];
    this.lastRound = null;
    this.round = 0;
    /** The whole events of the latest accepted action, or else of the set-up (CORE-6.1). */
    this.events = [{ type: "setup", ...header }, this.#deal()];
  }

  /** `action` comes from readAction. A refusal is thrown before anything changes (CORE-3.2). */
  play(action, by) {
    // CORE-3.1. Every action of this game has a seat, so `host_only` never applies.
    if (by === "spectator") throw illegal("spectator", "CORE-3.1");
    if (by !== "host" && by !== action.seat) throw illegal("wrong_sender", "CORE-3.1", { by, seat: action.seat });
    const refusal = this.#refusal(action);
    if (refusal) throw illegal(...refusal);
    this.events = this.#apply(action);
  }

  /** PS-10.1. Listing by the refusals keeps CORE-3.4, and gives the host and a spectator nothing. */
  legal(seat) {
    const bySlot = (type) => SLOTS.map((slot) => ({ type, seat, slot }));
    const draws = ["deck", "discard"].map((source) => ({ type: "draw", seat, source }));
    const all = [...bySlot("flip"), ...draws, ...bySlot("peek"), ...bySlot("swap"), { type: "discard", seat }];
    return all.filter((action) => !this.#refusal(action));
  }

  /** The first row that applies in the tables of refusals, as [code, rule, details], or null. */
  #refusal({ type, seat, slot }) {
    const { phase, turn, hand } = this;
    if (phase === "over") return ["game_over", "CORE-3.3"];
    if (!this.seats.includes(seat)) return ["no_such_seat", "CORE-1.1", { seat }];
    if (type === "flip") {
      if (phase !== "opening") return ["opening_over", "PS-3.1", { seat }];
      if (hasFlipped(this.grids[seat])) return ["already_flipped", "PS-3.1", { seat }];
    } else {
      if (phase === "opening") return ["opening_not_over", "PS-3.2", { seat }];
      if (seat !== turn) return ["not_your_turn", "PS-4.1", { seat, turn }];
      if (type === "draw" && hand) return ["already_drawn", "PS-4.2", { seat }];
      if (type !== "draw" && !hand) return ["nothing_drawn", "PS-4.1", { seat }];
    }
    if (slot !== undefined && !SLOTS.includes(slot)) return ["no_such_slot", "PS-2.4", { slot }];
    if (type === "discard") {
      if (hand.source === "discard" && this.rules.edition === "full") return ["must_swap", "PS-9.1", { seat }];
      if (hand.card === "tarzan") return ["must_swap_tarzan", "PS-9.5", { seat }];
    }
    if (type === "peek") {
      if (hand.card !== "elephant") return ["no_elephant", "PS-9.3", { seat }];
      if (hand.hasPeeked) return ["already_peeked", "PS-9.4", { seat }];
      if (this.grids[seat][slot].up) return ["slot_face_up", "PS-9.3", { seat, slot }];
    }
    return null;
  }

  /** Makes a legal action's changes, and returns its events (PS-10.3). */
  #apply({ type, seat, slot, source }) {
    switch (type) {
      case "flip":
        return [this.#flip(seat, slot)];
      case "draw":
        return this.#draw(seat, source);
      case "peek":
        return [this.#peek(seat, slot)];
      case "swap":
        return [this.hand.card === "tarzan" ? this.#swing(seat, slot) : this.#swap(seat, slot), ...this.#endTurn()];
      case "discard":
        return [this.#discard(seat), ...this.#endTurn()];
    }
  }

  #shuffle(label, cards) {
    return shuffle(this.header.seed, label, cards, this.header.deal?.[label]);
  }

  /** PS-2 */
  #deal() {
    const round = ++this.round;
    this.deck = this.#shuffle(`round-${round}`, wholeDeck(this.rules)); // top first
    this.grids = this.seats.map(() => this.deck.splice(0, 6).map(faceDown));
    this.pile = [this.deck.shift()]; // top last
    this.starter = (this.rules.first + round - 1) % this.seats.length; // PS-7.3
    this.phase = "opening";
    this.turn = null;
    this.hand = null;
    this.turnsLeft = this.rules.turn_limit;
    this.reshuffles = 0;
    return {
      type: "dealt",
      round,
      starter: this.starter,
      grids: cardsOf(this.grids),
      discard: this.pile[0],
      deck: [...this.deck],
      deck_size: this.deck.length,
    };
  }

  /** PS-3 */
  #flip(seat, slot) {
    const { card } = this.grids[seat][slot];
    this.grids[seat][slot] = faceUp(card);
    if (this.grids.every(hasFlipped)) {
      this.phase = "draw";
      this.turn = this.starter;
    }
    return { type: "flipped", seat, slot, card };
  }

  /** PS-4.1 */
  #draw(seat, source) {
    const before = source === "deck" && this.deck.length === 0 ? [this.#reshuffle()] : [];
    const card = source === "deck" ? this.deck.shift() : this.pile.pop();
    this.hand = { card, source, hasPeeked: false };
    this.phase = "place";
    return [...before, { type: "drew", seat, source, card }];
  }

  /** PS-5.2. The shuffle comes first, since it may fail with `missing_card` (CORE-4.4). */
  #reshuffle() {
    this.deck = this.#shuffle(`round-${this.round}-reshuffle-${this.reshuffles + 1}`, this.pile.slice(0, -1));
    this.pile = this.pile.slice(-1);
    this.reshuffles += 1;
    return { type: "reshuffled", deck: [...this.deck], deck_size: this.deck.length };
  }

  /** PS-9.3, PS-9.4 */
  #peek(seat, slot) {
    const place = this.grids[seat][slot];
    place.peeked = true;
    this.hand.hasPeeked = true;
    return { type: "peeked", seat, slot, card: place.card };
  }

  /** PS-4.3, PS-9.7: lays a card face up, and returns the one that lay there. */
  #replace(seat, slot, card) {
    const old = this.grids[seat][slot].card;
    this.grids[seat][slot] = faceUp(card);
    return old;
  }

  /** PS-4.2 */
  #swap(seat, slot) {
    const { card } = this.hand;
    const discarded = this.#replace(seat, slot, card);
    this.pile.push(discarded);
    return { type: "swapped", seat, slot, card, discarded };
  }

  /** PS-9.6 */
  #swing(seat, slot) {
    const moved = [];
    let { card } = this.hand;
    for (const step of this.seats) {
      card = this.#replace((seat + step) % this.seats.length, slot, card);
      moved.push(card);
    }
    this.pile.unshift(card);
    return { type: "swung", seat, slot, moved };
  }

  /** PS-4.2 */
  #discard(seat) {
    const { card } = this.hand;
    this.pile.push(card);
    return { type: "discarded", seat, card };
  }

  #endTurn() {
    this.hand = null;
    if (this.turnsLeft !== null) this.turnsLeft -= 1;
    const sixUp = this.grids.some((grid) => grid.every((place) => place.up));
    if (sixUp || this.turnsLeft === 0) return this.#endRound(); // PS-6.1, PS-6.4
    this.phase = "draw";
    this.turn = (this.turn + 1) % this.seats.length; // CORE-1.2
    return [];
  }

  #endRound() {
    const grids = cardsOf(this.grids);
    const sums = grids.map((grid) => gridSum(grid, this.rules.edition));
    const winners = this.seats.filter((seat) => sums[seat] === Math.min(...sums)); // PS-6.2, PS-6.3
    for (const seat of winners) this.tokens[seat] += 1;
    this.lastRound = { grids, sums, winners };
    const ended = { type: "round_ended", round: this.round, ...this.lastRound };

    this.winners = this.seats.filter((seat) => this.tokens[seat] >= this.rules.tokens_to_win); // PS-7.1, PS-7.2
    if (this.winners.length === 0) return [ended, this.#deal()]; // PS-7.3
    this.grids = grids.map((grid) => grid.map(faceUp));
    this.phase = "over";
    this.turn = null;
    return [ended, { type: "game_ended", winners: this.winners }];
  }
}

module.exports = { Match, SLOTS };
