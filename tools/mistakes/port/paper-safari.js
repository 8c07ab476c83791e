// specs/paper-safari/RULES.md
const {
  badOption, checkLabels, data, illegal, indexesOf, needCards, range, shuffle, within, without,
} = require("./core.js");
const { integer, list, optional, word, wordOr } = require("./form.js");

const SLOTS = range(6);
const LABEL = /^round-[1-9][0-9]*(-reshuffle-[1-9][0-9]*)?$/;
const readCard = wordOr(["elephant", "tarzan", "wild"], integer);

const worth = (card) => (card === "elephant" || card === "tarzan" ? 10 : card);

// PS-8.4 and PS-8.5: the values that one slot may take.
function choices(grid, slot) {
  if (grid[slot] !== "wild") return [worth(grid[slot])];
  const start = slot < 3 ? 0 : 3;
  const left = grid.slice(start, slot).findLast((card) => card !== "wild");
  const right = grid.slice(slot + 1, start + 3).find((card) => card !== "wild");
  const found = [left, right].filter((card) => card !== undefined);
  return found.length ? found.map(worth) : [0];
}

function sum(grid, full) {
  if (!full) return grid.reduce((total, card) => total + card);
  const column = (a, b) => (a === b ? 0 : a + b);
  const best = (top) => Math.min(...choices(grid, top).flatMap((a) => choices(grid, top + 3).map((b) => column(a, b))));
  return best(0) + best(1) + best(2);
}

module.exports = class PaperSafari {
  static players = [2, 5];
  static card = readCard;
  static options = {
    edition: optional(word("basic", "full"), "basic"),
    deck: optional(wordOr(["standard"], list(readCard)), "standard"),
    first: optional(integer, 0),
    tokens_to_win: optional(integer, 3),
    turn_limit: optional(integer),
  };
  static actions = {
    flip: { seat: integer, slot: integer },
    draw: { seat: integer, source: word("deck", "discard") },
    peek: { seat: integer, slot: integer },
    swap: { seat: integer, slot: integer },
    discard: { seat: integer },
  };

  constructor(n, rules, chance) {
    const full = rules.edition === "full";
    const cards = rules.deck === "standard" ? data(`paper-safari/decks/${rules.edition}.json`) : rules.deck;
    if (!within(rules.first, n)) badOption("first");
    if (rules.tokens_to_win < 1) badOption("tokens_to_win");
    if (rules.turn_limit !== null && rules.turn_limit < 1) badOption("turn_limit");
    needCards(cards, 6 * n + 2);
    if (cards.some((card) => (typeof card === "string" ? !full : Math.abs(card) > 1e15))) badOption("deck");
    checkLabels(chance.deal, (label) => LABEL.test(label));
    for (const [label, top] of chance.deal) if (!label.includes("reshuffle")) without(cards, top, label);

    Object.assign(this, { n, rules, chance, full, cards, round: 0, lastRound: null, winners: [] });
    this.scores = Array(n).fill(0);
  }

  begin() {
    this.round += 1;
    this.deck = shuffle(this.chance, `round-${this.round}`, this.cards);
    this.grids = range(this.n).map(() => this.deck.splice(0, 6));
    this.pile = [this.deck.shift()];
    this.up = range(this.n).map(() => Array(6).fill(false));
    this.peeked = range(this.n).map(() => new Set());
    this.turn = (this.rules.first + this.round - 1) % this.n;
    this.turns = 0;
    this.reshuffles = 0;
    this.hand = null;
    this.phase = "opening";
    const hidden = structuredClone({ grids: this.grids, deck: this.deck });
    const { round, turn: starter } = this;
    return [{ type: "dealt", round, starter, ...hidden, discard: this.pile[0], deck_size: this.deck.length }];
  }

  play(action) {
    const { type, seat, slot } = action;
    if (type === "flip") {
      if (this.phase !== "opening") illegal("opening_over", "PS-3.1", { seat });
      if (this.up[seat].includes(true)) illegal("already_flipped", "PS-3.1", { seat });
    } else {
      if (this.phase === "opening") illegal("opening_not_over", "PS-3.2", { seat });
      if (seat !== this.turn) illegal("not_your_turn", "PS-4.1", { seat, turn: this.turn });
      if (type === "draw" && this.hand) illegal("already_drawn", "PS-4.2", { seat });
      if (type !== "draw" && !this.hand) illegal("nothing_drawn", "PS-4.1", { seat });
    }
    if (slot !== undefined && !within(slot, 6)) illegal("no_such_slot", "PS-2.4", { slot });
    return this[type](action);
  }

  flip({ seat, slot }) {
    this.up[seat][slot] = true;
    if (this.up.every((slots) => slots.includes(true))) this.phase = "draw";
    return [{ type: "flipped", seat, slot, card: this.grids[seat][slot] }];
  }

  draw({ seat, source }) {
    const events = source === "deck" && this.deck.length === 0 ? [this.reshuffle()] : [];
    const card = source === "deck" ? this.deck.shift() : this.pile.pop();
    this.hand = { card, source, hasPeeked: false };
    this.phase = "place";
    return [...events, { type: "drew", seat, source, card }];
  }

  reshuffle() {
    // The shuffle may refuse (CORE-4.4), so nothing changes before it.
    const label = `round-${this.round}-reshuffle-${this.reshuffles + 1}`;
    this.deck = shuffle(this.chance, label, this.pile.slice(0, -1));
    this.pile = this.pile.slice(-1);
    this.reshuffles += 1;
    return { type: "reshuffled", deck: [...this.deck], deck_size: this.deck.length };
  }

  peek({ seat, slot }) {
    if (this.hand.card !== "elephant") illegal("no_elephant", "PS-9.3", { seat });
    if (this.hand.hasPeeked) illegal("already_peeked", "PS-9.4", { seat });
    if (this.up[seat][slot]) illegal("slot_face_up", "PS-9.3", { seat, slot });
    this.hand.hasPeeked = true;
    this.peeked[seat].add(slot);
    return [{ type: "peeked", seat, slot, card: this.grids[seat][slot] }];
  }

  // Lays a card face up, and returns the one that lay there.
  replace(seat, slot, card) {
    const old = this.grids[seat][slot];
    this.grids[seat][slot] = card;
    this.up[seat][slot] = true;
    return old;
  }

  swap({ seat, slot }) {
    const { card } = this.hand;
    if (card === "tarzan") return this.swing(seat, slot);
    const discarded = this.replace(seat, slot, card);
    this.pile.push(discarded);
    return [{ type: "swapped", seat, slot, card, discarded }, ...this.endTurn()];
  }

  swing(seat, slot) {
    let moving = "tarzan";
    const moved = range(this.n).map((step) => (moving = this.replace((seat + step) % this.n, slot, moving)));
    this.pile.unshift(moving);
    return [{ type: "swung", seat, slot, moved }, ...this.endTurn()];
  }

  discard({ seat }) {
    const { card, source } = this.hand;
    if (this.full && source === "discard") illegal("must_swap", "PS-9.1", { seat });
    if (card === "tarzan") illegal("must_swap_tarzan", "PS-9.5", { seat });
    this.pile.push(card);
    return [{ type: "discarded", seat, card }, ...this.endTurn()];
  }

  endTurn() {
    this.hand = null;
    this.turns += 1;
    if (this.up.some((slots) => slots.every(Boolean)) || this.turns === this.rules.turn_limit) return this.endRound();
    this.turn = (this.turn + 1) % this.n;
    this.phase = "draw";
    return [];
  }

  endRound() {
    const sums = this.grids.map((grid) => sum(grid, this.full));
    this.lastRound = { grids: this.grids, sums, winners: indexesOf(sums, Math.min(...sums)) };
    for (const seat of this.lastRound.winners) this.scores[seat] += 1;
    const ended = { type: "round_ended", round: this.round, ...this.lastRound };
    this.winners = indexesOf(this.scores, this.rules.tokens_to_win);
    if (!this.winners.length) return [ended, ...this.begin()];
    this.phase = "over";
    for (const slots of this.up) slots.fill(true);
    return [ended, { type: "game_ended", winners: this.winners }];
  }

  legal(seat) {
    const each = (type, slots) => slots.map((slot) => ({ type, seat, slot }));
    if (this.phase === "opening") return this.up[seat].includes(true) ? [] : each("flip", SLOTS);
    if (seat !== this.turn) return [];
    if (!this.hand) return ["deck", "discard"].map((source) => ({ type: "draw", seat, source }));
    const { card, source, hasPeeked } = this.hand;
    const peeks = card === "elephant" && !hasPeeked ? SLOTS.filter((slot) => !this.up[seat][slot]) : [];
    const mustSwap = card === "tarzan" || (this.full && source === "discard");
    return [...each("peek", peeks), ...each("swap", SLOTS), ...(mustSwap ? [] : [{ type: "discard", seat }])];
  }

  view(viewer) {
    const { hand, rules } = this;
    const knows = (seat, slot) => this.peeked[seat].has(slot) && !this.up[seat][slot];
    return {
      edition: rules.edition,
      tokens_to_win: rules.tokens_to_win,
      round: this.round,
      phase: this.phase,
      turn: this.phase === "draw" || this.phase === "place" ? this.turn : null,
      turns_left: rules.turn_limit === null ? null : rules.turn_limit - this.turns,
      grids: this.grids.map((grid, seat) => grid.map((card, slot) => (this.up[seat][slot] ? card : null))),
      held: hand && (hand.source === "discard" || viewer === this.turn) ? hand.card : null,
      source: hand?.source ?? null,
      peeked: SLOTS.map((slot) => (viewer !== null && knows(viewer, slot) ? this.grids[viewer][slot] : null)),
      peeked_slots: range(this.n).map((seat) => SLOTS.filter((slot) => knows(seat, slot))),
      discard: this.pile.at(-1) ?? null,
      deck_size: this.deck.length,
      tokens: this.scores,
      last_round: this.lastRound,
    };
  }

  redact(event, viewer) {
    if (event.type === "dealt") return { ...event, grids: null, deck: null };
    if (event.type === "reshuffled") return { ...event, deck: null };
    const secret = event.type === "peeked" || (event.type === "drew" && event.source === "deck");
    return secret && event.seat !== viewer ? { ...event, card: null } : event;
  }
};
