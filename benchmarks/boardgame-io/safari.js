// Paper Safari's basic edition on boardgame.io, as the peer of a hosted move. benchmarks/uses.py runs it.
//
// Each line of input is a list of games. A game is a seed, and its actions as JSON text. Each line of output has
// the CPU time for those games, and seat 0's final view of each, so that the caller can check the results.
// The framework gets its fastest settings: production mode, no undo, and no store, storage or socket.
process.env.NODE_ENV = "production";
const { createHash } = require("node:crypto");
const { createInterface } = require("node:readline");
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
const { CreateGameReducer, InitializeGame, ProcessGameConfig, getFilterPlayerView } = require("boardgame.io/internal");

const SEATS = [0, 1, 2];
const DECK = [-2, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10].flatMap((card) => [card, card, card, card]);
const isSlot = (slot) => Number.isInteger(slot) && slot >= 0 && slot < 6;

function shuffle(seed, label, cards) {
  const keyed = cards.map((card, at) => [createHash("sha256").update(`${seed}\n${label}\n${at}`).digest("hex"), card]);
  return keyed.sort(([one], [other]) => (one < other ? -1 : 1)).map(([, card]) => card);
}

function deal(G) {
  const deck = shuffle(G.seed, `round-${++G.round}`, DECK);
  G.grids = SEATS.map(() => deck.splice(0, 6));
  G.faceUp = SEATS.map(() => Array(6).fill(false));
  Object.assign(G, { discards: deck.splice(0, 1), deck, reshuffles: 0, phase: "opening", turn: null });
  return G;
}

function endTurn(G, seat, discarded) {
  G.discards.push(discarded);
  Object.assign(G, { held: null, source: null, phase: "draw", turn: (seat + 1) % SEATS.length });
  if (G.faceUp[seat].includes(false)) return;
  const grids = G.grids.map((grid) => [...grid]);
  const sums = grids.map((grid) => grid.reduce((sum, card) => sum + card));
  G.lastRound = { grids, sums, winners: SEATS.filter((each) => sums[each] === Math.min(...sums)) };
  for (const winner of G.lastRound.winners) G.tokens[winner]++;
  if (!G.tokens.includes(3)) deal(G);
}

const moves = {
  flip({ G }, seat, { slot }) {
    if (G.phase !== "opening" || G.faceUp[seat].includes(true) || !isSlot(slot)) return INVALID_MOVE;
    G.faceUp[seat][slot] = true;
    if (G.faceUp.every((grid) => grid.includes(true))) {
      Object.assign(G, { phase: "draw", turn: (G.round - 1) % SEATS.length });
    }
  },
  draw({ G }, seat, { source }) {
    if (G.phase !== "draw" || G.turn !== seat || !["deck", "discard"].includes(source)) return INVALID_MOVE;
    if (source === "deck" && !G.deck.length) {
      G.deck = shuffle(G.seed, `round-${G.round}-reshuffle-${++G.reshuffles}`, G.discards.slice(0, -1));
      G.discards = G.discards.slice(-1);
    }
    Object.assign(G, { held: source === "deck" ? G.deck.shift() : G.discards.pop(), source, phase: "place" });
  },
  swap({ G }, seat, { slot }) {
    if (G.phase !== "place" || G.turn !== seat || !isSlot(slot)) return INVALID_MOVE;
    const old = G.grids[seat][slot];
    G.grids[seat][slot] = G.held;
    G.faceUp[seat][slot] = true;
    endTurn(G, seat, old);
  },
  discard({ G }, seat) {
    if (G.phase !== "place" || G.turn !== seat) return INVALID_MOVE;
    endTurn(G, seat, G.held);
  },
};

const game = ProcessGameConfig({
  disableUndo: true,
  setup: (_, seed) => deal({ seed, round: 0, tokens: SEATS.map(() => 0), held: null, source: null, lastRound: null }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: Object.fromEntries(
    Object.entries(moves).map(([name, move]) => [name, (context, action) => move(context, +context.playerID, action)]),
  ),
  endIf: ({ G }) => G.tokens.includes(3) && { winners: SEATS.filter((seat) => G.tokens[seat] === 3) },
  playerView: ({ G, playerID }) => ({
    round: G.round,
    phase: G.phase,
    turn: G.turn,
    grids: G.grids.map((grid, seat) => grid.map((card, slot) => (G.faceUp[seat][slot] ? card : null))),
    held: G.turn === +playerID || G.source === "discard" ? G.held : null,
    source: G.source,
    discard: G.discards.at(-1) ?? null,
    deck_size: G.deck.length,
    tokens: G.tokens,
    last_round: G.lastRound,
  }),
});
const reduce = CreateGameReducer({ game });
const filter = getFilterPlayerView(game);

function host({ seed, actions }) {
  let state = InitializeGame({ game, numPlayers: SEATS.length, setupData: seed });
  let sent;
  for (const text of actions) {
    const { type, seat, ...action } = JSON.parse(text);
    state = reduce(state, { type: "MAKE_MOVE", payload: { type, args: [action], playerID: String(seat) } });
    sent = SEATS.map((each) => JSON.stringify(filter(String(each), { type: "update", args: ["match", state] })));
  }
  return JSON.parse(sent[0]).args[1].G;
}

createInterface({ input: process.stdin }).on("line", (line) => {
  const games = JSON.parse(line);
  const began = process.cpuUsage();
  const views = games.map(host);
  const { user, system } = process.cpuUsage(began);
  console.log(JSON.stringify({ seconds: (user + system) / 1e6, views }));
});
