// specs/pix/FOLDING.md
const { data } = require("./core.js");

const TABLES = data("pix/folding/characters.json");
const escaped = (point) => `\\u{${point.toString(16)}}`;
const ranges = (key) => TABLES[key].map((ends) => ends.map(escaped).join("-")).join("");

const ASSIGNED_RUN = new RegExp(`[^${ranges("unassigned")}]+`, "gu");
const IGNORED = new RegExp(`[${ranges("ignored")}]`, "gu");
const ACCENTED = new RegExp(`([${ranges("latin")}])[${ranges("accents")}]+`, "gu");
const CASES = new Map(TABLES.case_folding.map(([from, ...to]) => [from, String.fromCodePoint(...to)]));

function foldRun(run) {
  const plain = run.replace(IGNORED, "").normalize("NFKD").replace(IGNORED, "").normalize("NFD");
  const bare = plain.replace(ACCENTED, "$1");
  const lower = [...bare].map((letter) => CASES.get(letter.codePointAt(0)) ?? letter).join("");
  return lower.normalize("NFC");
}

module.exports = (text) => text.replace(ASSIGNED_RUN, foldRun);
