// The table's line to the host: screens come down a socket, and moves go up as requests.
import { SLOW_MS, ask, report, sleep } from "./common.js";

const PING_MS = 2000, LOST_MS = 6000;

// Calls `show` with each piece of news, for good. `address` says where to go on from after a break.
export async function listen(address, show) {
  for (;; await sleep(500)) {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${address()}`);
    let timers = [];
    await new Promise((lost) => {
      // A phone that leaves the network closes nothing, so only silence tells.
      const expect = () => timers.push(setTimeout(report, SLOW_MS, "socket", "slow"), setTimeout(lost, LOST_MS));
      expect();
      socket.onclose = lost;
      socket.onmessage = ({ data }) => {
        timers.forEach(clearTimeout);
        timers = [setTimeout(() => { socket.send("ping"); expect(); }, PING_MS)];
        report("socket", null);
        show(JSON.parse(data));
      };
    });
    timers.forEach(clearTimeout);
    socket.onmessage = null;
    socket.close();
    report("socket", "lost");
  }
}

// `crypto.randomUUID` needs HTTPS.
export const post = (path, action) => ask(path, { id: crypto.getRandomValues(new Uint32Array(4)).join("-"), action });
