// What the games share: errors, seats, the shuffle, and the data in specs/.
const { createHash } = require("node:crypto");
const fs = require("node:fs");
const { join } = require("node:path");

const SPECS = process.argv[2] ?? join(__dirname, "../../../specs");
const data = (file) => JSON.parse(fs.readFileSync(join(SPECS, file), "utf8"));

class Refusal {
  constructor(error) {
    this.error = error;
  }
}

function illegal(code, rule, details = {}) {
  throw new Refusal({ type: "illegal_action", code, rule, details });
}

function badSetup(code, details) {
  throw new Refusal({ type: "setup_error", code, details });
}

function malformed(code, path, details = {}) {
  throw new Refusal({ type: "format_error", code, details: path.length ? { ...details, path } : details });
}

const badOption = (option) => badSetup("bad_option", { option });

function needCards(deck, needed) {
  if (deck.length < needed) badSetup("deck_too_small", { size: deck.length, needed });
}

const range = (n) => Array.from({ length: n }, (_, i) => i);
const within = (i, n) => i >= 0 && i < n;
const ascending = (numbers) => [...numbers].sort((a, b) => a - b);
const indexesOf = (values, value) => range(values.length).filter((i) => values[i] === value);
const codePoints = (text) => [...text].length;

// CORE-4.3. Cards that were read by form.js have their fields in one order, so their JSON compares them.
function without(items, top, label) {
  const rest = items.map((item) => JSON.stringify(item));
  for (const card of top) {
    const found = rest.indexOf(JSON.stringify(card));
    if (found < 0) badSetup("missing_card", { label });
    rest.splice(found, 1);
  }
  return rest.map((text) => JSON.parse(text));
}

// CORE-4.2
function shuffle({ seed, deal }, label, items) {
  const top = deal.get(label) ?? [];
  const key = (i) => createHash("sha256").update(`${seed}\n${label}\n${i}`, "utf8").digest();
  const keyed = without(items, top, label).map((item, i) => ({ item, key: key(i) }));
  keyed.sort((a, b) => Buffer.compare(a.key, b.key));
  return [...top, ...keyed.map(({ item }) => item)];
}

// CORE-4.4
function checkLabels(deal, isUsed) {
  for (const label of deal.keys()) if (!isUsed(label)) badSetup("unknown_label", { label });
}

module.exports = {
  Refusal, ascending, badOption, badSetup, checkLabels, codePoints, data, illegal, indexesOf, malformed,
  needCards, range, shuffle, within, without,
};
