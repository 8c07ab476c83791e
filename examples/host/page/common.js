// What the lobby and the table share. Text enters the page only as text nodes, so it can never become markup.
export const $ = (id) => document.getElementById(id);
export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}
export const button = (label, onclick, className = "") => make("button", { type: "button", onclick, className }, label);
export const labelled = (label, input) => make("label", {}, make("span", {}, label), input);

export function select(choices, value, onchange) {
  const options = Object.entries(choices).map(([key, label]) => new Option(label, key, false, key === String(value)));
  return make("select", { onchange: (event) => onchange(event.target.value) }, ...options);
}

let words = {};
export const _ = (english, places = {}) => (words[english] || english).replace(/{(\w+)}/g, (all, key) => places[key]);
export function speak(reply) {
  words = reply.words;
  document.documentElement.lang = reply.tag;
}

// The choices for a seat, as { bot's name: label }. A bot that this page does not know is called by its name.
export function whoPlays(bots) {
  const known = {
    heuristic: _("A clever bot"), search: _("A bot that plans"), expert: _("An expert bot"), random: _("A random bot"),
  };
  const ordered = new Set([...Object.keys(known).filter((name) => bots.includes(name)), ...bots]);
  const labelOf = (name) => (Object.hasOwn(known, name) ? known[name] : _("The bot “{name}”", { name }));
  return { "": _("A person"), ...Object.fromEntries([...ordered].map((name) => [name, labelOf(name)])) };
}

export const refuse = (message) => ($("refusal").textContent = message);
