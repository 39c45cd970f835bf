// Runs in a GM's tab before the page does. It cuts the wires, and leaves the module as it is.

// For each event, `fates` says when each of its next messages is cut off, if at all.
const plan = { fates: {}, writesLeft: Infinity, dropped: [], closed: false };
globalThis.sabotage = plan;

// The usual second between tries would make a thousand drops take twenty minutes.
let io;
Object.defineProperty(globalThis, "io", {
  get: () => (url, options) => io(url, { ...options, reconnectionDelay: 1 }),
  set(client) {
    io = client;
  },
});

const wires = new Set();

globalThis.WebSocket = class extends WebSocket {
  #doomed = null;

  constructor(...address) {
    super(...address);
    wires.add(this);
    this.addEventListener("message", (event) => this.#hear(event));
  }

  send(text) {
    if (plan.closed || this.readyState !== WebSocket.OPEN) return;
    if (this.url.includes("/socket.io/")) this.#toKyberlink(text);
    else this.#toFoundry(text);
  }

  #toKyberlink(text) {
    const [, ack, event] = text.match(/^42(\d+)\["(\w+)"/) ?? [];
    const when = ack && !this.#doomed && plan.fates[event]?.shift();
    if (when !== "unsent") super.send(text);
    if (when === "unsent" || when === "unanswered") this.#cut({ when });
    else if (when) this.#doomed = { when, ack };
  }

  #hear(event) {
    const drop = this.#doomed;
    if (plan.closed) return event.stopImmediatePropagation();
    if (!drop || !event.data.startsWith(`43${drop.ack}[`)) return;
    if (drop.when === "reply lost") event.stopImmediatePropagation();
    this.#cut(drop);
  }

  #cut({ when }) {
    plan.dropped.push(when);
    this.close();
  }

  /** Nothing leaves the tab after its last write. The harness then closes it for real. */
  #toFoundry(text) {
    super.send(text);
    if (!/^\{"type":"(modify|setting)"/.test(text) || --plan.writesLeft > 0) return;
    plan.closed = true;
    for (const wire of wires) wire.close();
    globalThis.closeThisTab();
  }
};
