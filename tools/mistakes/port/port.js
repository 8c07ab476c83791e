// All four games at rules_version 1, model-written from specs/ alone. It speaks specs/core/PROTOCOL.md.
// Usage: node port.js [the specs folder]
const { Refusal } = require("./core.js");
const { GAMES, Match } = require("./match.js");

let match = null;

const OPS = {
  hello: () => ({ protocol: 1, games: Object.keys(GAMES) }),
  start({ header }) {
    match = new Match(header);
    return { ok: true };
  },
  play({ action, by, at }) {
    match.play(action, by, at);
    return { ok: true };
  },
  status: () => match.status(),
  active: () => ({ active: match.active() }),
  view: ({ seat }) => ({ view: match.view(seat) }),
  events: ({ seat }) => ({ events: match.events(seat) }),
  legal: ({ seat }) => match.legal(seat),
};

function answer(line) {
  const request = JSON.parse(line);
  try {
    return JSON.stringify({ id: request.id, ...OPS[request.op](request) });
  } catch (thrown) {
    if (!(thrown instanceof Refusal)) throw thrown;
    return JSON.stringify({ id: request.id, error: thrown.error });
  }
}

let pending = "";
process.stdin.setEncoding("utf8").on("data", (chunk) => {
  const lines = chunk.split("\n");
  lines[0] = pending + lines[0];
  pending = lines.pop();
  for (const line of lines) process.stdout.write(answer(line) + "\n");
});
