// The JSON form (CORE-2). A reader takes a value and its path, and returns a clean copy or refuses.
const { malformed } = require("./core.js");

const MOST_ENTRIES = 10000;

function integer(value, path) {
  if (typeof value !== "number") malformed("wrong_type", path);
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER) malformed("huge_number", path);
  if (!Number.isInteger(value)) malformed("wrong_type", path);
  return value;
}

function boolean(value, path) {
  if (typeof value !== "boolean") malformed("wrong_type", path);
  return value;
}

function text(value, path) {
  if (typeof value !== "string") malformed("wrong_type", path);
  if (value.includes("\0") || !value.isWellFormed()) malformed("bad_text", path);
  return value;
}

const word = (...words) => (value, path) => {
  if (!words.includes(text(value, path))) malformed("unknown_word", path, { word: value });
  return value;
};

const list = (read) => (value, path) => {
  if (!Array.isArray(value)) malformed("wrong_type", path);
  if (value.length > MOST_ENTRIES) malformed("too_large", path, { limit: MOST_ENTRIES });
  return value.map((item, i) => read(item, [...path, i + 1]));
};

const wordOr = (words, read) => (value, path) => (typeof value === "string" ? word(...words) : read)(value, path);

function object(value, path) {
  if (typeof value !== "object" || value === null || Array.isArray(value)) malformed("wrong_type", path);
  return value;
}

function optional(read, fallback = null) {
  const reader = (value, path) => (value === undefined || value === null ? fallback : read(value, path));
  return Object.assign(reader, { isOptional: true });
}

const record = (fields) => (value, path) => {
  for (const field of Object.keys(object(value, path))) {
    if (!Object.hasOwn(fields, field)) malformed("unknown_field", path, { field });
  }
  const clean = {};
  for (const [field, read] of Object.entries(fields)) {
    if (value[field] === undefined && !read.isOptional) malformed("missing_field", path, { field });
    clean[field] = read(value[field], [...path, field]);
  }
  return clean;
};

// An object whose `type` says which fields it has.
const tagged = (types) => (value, path) => {
  if (object(value, path).type === undefined) malformed("missing_field", path, { field: "type" });
  const type = text(value.type, [...path, "type"]);
  if (!Object.hasOwn(types, type)) malformed("unknown_type", path, { type });
  return record({ type: text, ...types[type] })(value, path);
};

const mapOf = (read) => (value, path) => {
  const entries = Object.entries(object(value, path));
  if (entries.length > MOST_ENTRIES) malformed("too_large", path, { limit: MOST_ENTRIES });
  return new Map(entries.map(([key, item]) => [text(key, path), read(item, [...path, key])]));
};

module.exports = { boolean, integer, list, mapOf, object, optional, record, tagged, text, word, wordOr };
