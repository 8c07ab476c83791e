// The shuffle (CORE-4). specs/core/shuffle.json has vectors.

const { createHash } = require("node:crypto");
const { badSetup } = require("./errors");

/** CORE-4.3, CORE-4.4: the items without the first copy of each card in `top`. */
function without(items, top, label) {
  const rest = [...items];
  for (const card of top) {
    const position = rest.indexOf(card);
    if (position < 0) throw badSetup("missing_card", { label });
    rest.splice(position, 1);
  }
  return rest;
}

/** CORE-4.2: `top`, and below it the other items in the order of their keys. */
function shuffle(seed, label, items, top = []) {
  const key = (i) => createHash("sha256").update(`${seed}\n${label}\n${i}`).digest();
  const keyed = without(items, top, label).map((item, i) => ({ item, key: key(i) }));
  keyed.sort((a, b) => Buffer.compare(a.key, b.key));
  return [...top, ...keyed.map(({ item }) => item)];
}

module.exports = { shuffle, without };
