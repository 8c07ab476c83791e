// The connection to the host. Changes arrive on a WebSocket, and everything else is a request.
import { $, _, sleep } from "./common.js";

const SLOW_MS = 1000, LOST_MS = 3000, GIVE_UP_MS = 10_000, PING_MS = 2000, RETRY_MS = 500;

// The requests, and the socket, that are overdue. One that is lost stays lost until the host answers it.
const slow = new Set(), lost = new Set();
function showTrouble() {
  $("line").textContent = lost.size ? _("No connection. Trying again…") : slow.size ? _("The connection is slow.") : "";
}
function report(trouble, source) {
  trouble.add(source);
  showTrouble();
}
function answered(source, timers) {
  timers.forEach(clearTimeout);
  slow.delete(source);
  lost.delete(source);
  showTrouble();
}
// A phone that leaves the network closes no connection, so the only sign is that no answer comes.
const expectAnswer = (source) => [setTimeout(report, SLOW_MS, slow, source), setTimeout(report, LOST_MS, lost, source)];

// Repeats a request until the host answers. A refusal has a `code`. A move keeps its id, so it is played once.
export async function ask(path, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const request = {}, timers = expectAnswer(request);
  for (;; await sleep(RETRY_MS)) {
    try {
      const reply = await fetch(path, { ...post, signal: AbortSignal.timeout(GIVE_UP_MS) }), data = await reply.json();
      if (reply.status >= 500) throw new Error(data.message);
      answered(request, timers);
      return data;
    } catch {
      report(lost, request);
    }
  }
}

// Calls `show` with each message from the host, and reconnects when needed. `address` gives the path to connect to.
export async function listen(address, show) {
  for (;; await sleep(RETRY_MS)) {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${address()}`);
    let timers = [];
    await new Promise((giveUp) => {
      const wait = () => timers.push(...expectAnswer("socket"), setTimeout(giveUp, GIVE_UP_MS));
      wait();
      socket.onclose = window.onoffline = giveUp;
      socket.onmessage = ({ data }) => {
        answered("socket", timers);
        timers = [setTimeout(() => { socket.send("ping"); wait(); }, PING_MS)];
        show(JSON.parse(data));
      };
    });
    timers.forEach(clearTimeout);
    socket.onmessage = null;
    socket.close();
    report(lost, "socket");
  }
}

// An id for a request. `crypto.randomUUID` is missing on a page without HTTPS.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
