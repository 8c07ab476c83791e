// The port protocol (specs/core/PROTOCOL.md): one JSON request a line in, one reply a line out.

const { createInterface } = require("node:readline");
const { Refusal, illegal } = require("./errors");
const { GAME, readAction, readHeader } = require("./form");
const { Match } = require("./rules");
const { redact, view } = require("./secrets");

let match = null;

/** CORE-1.1: only a seat at the table may look. */
function viewer(seat) {
  if (typeof seat === "number" && !match.seats.includes(seat)) throw illegal("no_such_seat", "CORE-1.1", { seat });
  return seat;
}

const OPS = {
  hello: () => ({ protocol: 1, games: [GAME] }),
  start({ header }) {
    match = new Match(readHeader(header));
    return { ok: true };
  },
  // CORE-5.2: no action of this game has an `at`, so the request's is ignored.
  play({ action, by }) {
    match.play(readAction(action), by);
    return { ok: true };
  },
  status: () => ({ over: match.phase === "over", scores: match.tokens, winners: match.winners }),
  active: () => ({ active: match.seats.filter((seat) => match.legal(seat).length > 0) }),
  view: ({ seat }) => ({ view: view(match, viewer(seat)) }),
  events: ({ seat }) => ({ events: match.events.map((event) => redact(event, viewer(seat))) }),
  legal({ seat }) {
    const legal = match.legal(viewer(seat));
    return { legal, types: [...new Set(legal.map((action) => action.type))] };
  },
};

function answer(request) {
  try {
    return OPS[request.op](request);
  } catch (thrown) {
    if (thrown instanceof Refusal) return { error: thrown.error };
    throw thrown; // A bug: the runner reports the crash with this stack trace.
  }
}

createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line);
  console.log(JSON.stringify({ id: request.id, ...answer(request) }));
});
