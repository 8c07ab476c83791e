// What the lobby and the table share. Text only ever enters the page as text nodes.
export const SLOW_MS = 1000;
const DOUBLE_TAP_MS = 500, DOUBLE_TAP_PX = 20;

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
  document.documentElement.lang = reply.language;
}

export function whoPlays(bots) {
  const known = { random: _("A random bot"), heuristic: _("A clever bot") };
  return { "": _("A person"), ...Object.fromEntries(bots.toReversed().map((bot) => [bot, known[bot] ?? bot])) };
}

// Each request, and the socket, reports on the line. The worst of them shows.
const troubles = new Map();
export function report(source, trouble) {
  trouble ? troubles.set(source, trouble) : troubles.delete(source);
  const lost = [...troubles.values()].includes("lost");
  $("line").textContent = lost ? _("No connection. Trying again…") : troubles.size ? _("The connection is slow.") : "";
}
export const refuse = (message) => ($("refusal").textContent = message);

// Asks until the host answers. A refusal has a `code`. A move keeps its id, so it is played once.
export async function ask(path, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const request = {}, slow = setTimeout(() => troubles.has(request) || report(request, "slow"), SLOW_MS);
  for (;; await sleep(500)) {
    try {
      const reply = await fetch(path, { ...post, signal: AbortSignal.timeout(10_000) }), data = await reply.json();
      if (reply.status >= 500) throw new Error(data.message);
      clearTimeout(slow);
      report(request, null);
      return data;
    } catch {
      report(request, "lost");
    }
  }
}

// The second half of a double tap does nothing, whatever has come to lie under the finger.
let last = { timeStamp: -Infinity };
addEventListener("click", (tap) => {
  if (!tap.detail || !tap.target.closest("button, a, svg")) return;  // The keyboard has no detail.
  const isNear = Math.hypot(tap.clientX - last.clientX, tap.clientY - last.clientY) < DOUBLE_TAP_PX;
  if (!isNear || tap.timeStamp - last.timeStamp > DOUBLE_TAP_MS) return (last = tap);
  tap.preventDefault();
  tap.stopPropagation();
}, true);
addEventListener("keydown", (key) => key.repeat && key.key === "Enter" && key.preventDefault(), true);
