// What a well-formed header must also satisfy (PS-1, CORE-4.4).

const { without } = require("./chance");
const { badSetup } = require("./errors");

// PS-1.3
const STANDARD = {
  basic: require("../../specs/paper-safari/decks/basic.json"),
  full: require("../../specs/paper-safari/decks/full.json"),
};

const LABEL = /^round-[1-9][0-9]*(-reshuffle-[1-9][0-9]*)?$/; // PS-2.2, PS-5.2

const wholeDeck = (rules) => (rules.deck === "standard" ? STANDARD[rules.edition] : rules.deck);

function checkSetup({ players, rules, deal }) {
  if (players < 2 || players > 5) throw badSetup("player_count", { players, min: 2, max: 5 }); // PS-1.1

  // PS-1.4
  const deck = wholeDeck(rules);
  const needed = 6 * players + 2;
  const playable = (card) => (typeof card === "string" ? rules.edition === "full" : Math.abs(card) <= 1e15);
  if (rules.first < 0 || rules.first >= players) throw badSetup("bad_option", { option: "first" });
  if (rules.tokens_to_win < 1) throw badSetup("bad_option", { option: "tokens_to_win" });
  if (rules.turn_limit !== null && rules.turn_limit < 1) throw badSetup("bad_option", { option: "turn_limit" });
  if (deck.length < needed) throw badSetup("deck_too_small", { size: deck.length, needed });
  if (!deck.every(playable)) throw badSetup("bad_option", { option: "deck" });

  // CORE-4.4: labels first. A reshuffle's cards wait until it happens.
  const labels = Object.keys(deal ?? {});
  for (const label of labels) if (!LABEL.test(label)) throw badSetup("unknown_label", { label });
  for (const label of labels) if (!label.includes("reshuffle")) without(deck, deal[label], label);
}

module.exports = { checkSetup, wholeDeck };
