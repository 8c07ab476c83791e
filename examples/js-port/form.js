// The JSON form of headers and actions (CORE-2).
// A reader is a function (value, path) that returns the value or throws a format error.

const { badSetup, malformed } = require("./errors");

const GAME = "paper-safari";
const RULES_VERSION = 1;
const MAX_ENTRIES = 10_000;
const MAX_NAME = 1_000;

// CORE-2.2: nothing is converted. CORE-2.4: the limits.

function integer(value, path) {
  if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) throw malformed("huge_number", path);
  if (!Number.isInteger(value)) throw malformed("wrong_type", path);
  return value;
}

function text(value, path) {
  if (typeof value !== "string") throw malformed("wrong_type", path);
  if (value.includes("\0") || !value.isWellFormed()) throw malformed("bad_text", path);
  return value;
}

function object(value, path) {
  if (typeof value !== "object" || value === null || Array.isArray(value)) throw malformed("wrong_type", path);
  return value;
}

const word = (...words) => (value, path) => {
  if (!words.includes(text(value, path))) throw malformed("unknown_word", path, { word: value });
  return value;
};

const list = (item) => (value, path) => {
  if (!Array.isArray(value)) throw malformed("wrong_type", path);
  if (value.length > MAX_ENTRIES) throw malformed("too_large", path, { limit: MAX_ENTRIES });
  return value.map((each, i) => item(each, [...path, i + 1]));
};

const either = (ifString, otherwise) => (value, path) => (typeof value === "string" ? ifString : otherwise)(value, path);

/** CORE-2.3: null is the same as leaving the field out. */
const optional = (read, fallback) =>
  Object.assign((value, path) => (value == null ? fallback : read(value, path)), { isOptional: true });

/** CORE-2.1: an object with these fields. `refuses` says which other fields are errors. */
const record = (fields, refuses = () => true) => (value, path) => {
  for (const field of Object.keys(object(value, path))) {
    if (!Object.hasOwn(fields, field) && refuses(field)) throw malformed("unknown_field", path, { field });
  }
  const result = {};
  for (const [field, read] of Object.entries(fields)) {
    if (value[field] === undefined && !read.isOptional) throw malformed("missing_field", path, { field });
    result[field] = read(value[field], [...path, field]);
  }
  return result;
};

// Paper Safari's schemas.

const cards = list(either(word("elephant", "tarzan", "wild"), integer)); // PS-1.2

const options = record({
  edition: optional(word("basic", "full"), "basic"),
  deck: optional(either(word("standard"), cards), "standard"),
  first: optional(integer, 0),
  tokens_to_win: optional(integer, 3),
  turn_limit: optional(integer, null),
});

const ACTIONS = {
  flip: { slot: integer },
  draw: { source: word("deck", "discard") },
  peek: { slot: integer },
  swap: { slot: integer },
  discard: {},
};

function readAction(value) {
  const { type } = record({ type: text }, () => false)(value, []);
  if (!Object.hasOwn(ACTIONS, type)) throw malformed("unknown_type", [], { type });
  return record({ type: text, seat: integer, ...ACTIONS[type] })(value, []);
}

// The header (specs/core/LOGS.md).

function name(value, path) {
  if ([...text(value, path)].length > MAX_NAME) throw malformed("too_large", path, { limit: MAX_NAME });
  return value;
}

/** CORE-1.3: the rules need only the count. */
const players = (value, path) => (Array.isArray(value) ? list(name)(value, path).length : integer(value, path));

/** CORE-4.1 */
const seed = (value, path) => String(either(text, integer)(value, path));

/** CORE-2.5 */
function rulesVersion(value, path) {
  const details = { field: "rules_version", version: integer(value, path), newest: RULES_VERSION };
  if (value > RULES_VERSION) throw malformed("newer_version", [], details);
  if (value < 1) throw malformed("bad_version", [], details);
  return value;
}

/** CORE-6.1: an empty deal is null. */
function deal(value, path) {
  const entries = Object.entries(object(value, path));
  if (entries.length > MAX_ENTRIES) throw malformed("too_large", path, { limit: MAX_ENTRIES });
  for (const [label, top] of entries) cards(top, [...path, text(label, path)]);
  return entries.length ? value : null;
}

// Unknown fields are ignored, except near misses. Here those differ in letter case, punctuation or a final s.
const HEADER_NAMES = ["format", "version", "game", "players", "seed", "rules", "deal", "rules_version", "meta", "events"];
const stem = (field) => field.toLowerCase().replace(/[^a-z]/g, "").replace(/s$/, "");
const isNearMiss = (field) => !HEADER_NAMES.includes(field) && HEADER_NAMES.some((known) => stem(known) === stem(field));

function readHeader(value) {
  const { game } = record({ game: text }, isNearMiss)(value, []);
  if (game !== GAME) throw badSetup("unknown_game", { game });
  const fields = {
    game: text,
    rules_version: optional(rulesVersion, RULES_VERSION),
    players,
    seed,
    rules: optional(options, options({}, [])),
    deal: optional(deal, null),
  };
  return record(fields, () => false)(value, []);
}

module.exports = { GAME, readAction, readHeader };
