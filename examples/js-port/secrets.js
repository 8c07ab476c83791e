// What a seat or a spectator gets to see (CORE-6, PS-10).

const { SLOTS } = require("./rules");

/** PS-10.2. `viewer` is a seat or "spectator". */
function view(match, viewer) {
  const { rules, grids, hand } = match;
  const seat = viewer === "spectator" ? null : viewer;
  const knowsHand = hand && (hand.source === "discard" || seat === match.turn); // PS-4.4
  return {
    seat,
    edition: rules.edition,
    tokens_to_win: rules.tokens_to_win,
    round: match.round,
    phase: match.phase,
    turn: match.turn,
    turns_left: match.turnsLeft,
    grids: grids.map((grid) => grid.map(({ card, up }) => (up ? card : null))),
    held: knowsHand ? hand.card : null,
    source: hand?.source ?? null,
    peeked: seat === null ? SLOTS.map(() => null) : grids[seat].map(({ card, peeked }) => (peeked ? card : null)),
    peeked_slots: grids.map((grid) => SLOTS.filter((slot) => grid[slot].peeked)),
    discard: match.pile.at(-1) ?? null,
    deck_size: match.deck.length,
    tokens: match.tokens,
    last_round: match.lastRound,
    winners: match.winners,
  };
}

/** PS-10.3: the event as `viewer` gets it. The host gets it whole. */
function redact(event, viewer) {
  if (viewer === "host") return event;
  switch (event.type) {
    case "setup": {
      const deck = Array.isArray(event.rules.deck) ? [] : event.rules.deck; // CORE-6.4
      return { ...event, seed: null, deal: null, rules: { ...event.rules, deck } };
    }
    case "dealt":
      return { ...event, grids: null, deck: null };
    case "reshuffled":
      return { ...event, deck: null };
    case "drew":
      return event.seat === viewer || event.source === "discard" ? event : { ...event, card: null };
    case "peeked":
      return event.seat === viewer ? event : { ...event, card: null };
    default:
      return event;
  }
}

module.exports = { view, redact };
