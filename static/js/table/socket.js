// The socket of a live screen. It reconnects, and marks the screen stale while it is not current.

import { word } from "./words.js";

// A ping's wait and its patience come to under three seconds.
const PING_EVERY_MS = 1000;
const PATIENCE_MS = 1600;
const GIVE_UP_ON_SOCKET_MS = 5000;
const RECONNECT_MS = 700;
const RETRY_MS = 400;
// A command is dropped after this long, since it would surprise whoever gave it.
const COMMAND_LIFE_MS = 10_000;
const ACCESS_WITHDRAWN = 4401;

/** crypto.randomUUID is missing on a plain-http network. */
function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

export class LiveSocket {
  /** "connecting", "live", "lost" or "withdrawn". */
  status = "connecting";
  #url;
  #onMessage;
  #onStatus;
  #socket;
  #heardAt = 0;
  #failures = 0;
  #silence = null;
  #clockOffset = 0;
  #commands = [];
  /** For each ping that is unanswered, who waits for its pong. */
  #pings = [];

  /** `onMessage` gets everything but pongs and the answers to commands. */
  constructor(path, onMessage, onStatus = (_status) => {}) {
    this.#url = new URL(path, location.href).href.replace(/^http/, "ws");
    this.#onMessage = onMessage;
    this.#onStatus = onStatus;
    this.#connect();
    this.#expectAnAnswer();
    setInterval(() => this.#beat(), PING_EVERY_MS);
  }

  get isLive() {
    return this.status === "live";
  }

  /** The server's clock, in Unix seconds. */
  now() {
    return Date.now() / 1000 + this.#clockOffset;
  }

  /**
   * Resolves to {} or {error}, after the view that shows the command's effect. Commands go one at
   * a time, in order. One given as a function is built when its turn comes, and skipped if null.
   * @param {Command | (() => Command | null | void)} command
   * @returns {Promise<{error?: string}>}
   */
  send(command) {
    if (!this.isLive) return Promise.resolve({ error: word("not_sent") });
    return new Promise((resolve) => {
      this.#commands.push({ command, resolve, givenAt: performance.now() });
      if (this.#commands.length === 1) this.#sendFirst();
    });
  }

  /** Resolves once all that the server had sent by now has arrived, or the link is lost. */
  catchUp() {
    return new Promise((resolve) => (this.isLive ? this.#ping(resolve) : resolve()));
  }

  #sendFirst() {
    const first = this.#commands[0];
    if (!first || !this.isLive) return;
    if (this.#hasExpired(first)) return this.#finishFirst({ error: word("no_answer") });
    if (!first.body) {
      const fields = typeof first.command === "function" ? first.command() : first.command;
      if (!fields) return this.#finishFirst({});
      first.body = { id: newId(), ...fields };
    }
    // The id stays the same however often it is sent, so the server applies it once.
    this.#socket.send(JSON.stringify(first.body));
  }

  #finishFirst(answer) {
    this.#commands.shift().resolve(answer);
    this.#sendFirst();
  }

  #hasExpired(command) {
    return performance.now() - command.givenAt > COMMAND_LIFE_MS;
  }

  #connect() {
    this.#heardAt = performance.now();
    this.#socket = new WebSocket(this.#url);
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = (event) => this.#drop(event.code);
  }

  #drop(code) {
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    this.#become(code === ACCESS_WITHDRAWN ? "withdrawn" : "lost");
    this.#pings = [];
    if (this.status === "withdrawn") return;
    if (++this.#failures % 4 === 0) this.#askWhetherWithdrawn();
    // Spread out, so that a whole floor of screens does not return in the same instant.
    setTimeout(() => this.#connect(), RECONNECT_MS * (0.5 + Math.random()));
  }

  /** A refused handshake looks like a dead server, so ask for the page itself. */
  async #askWhetherWithdrawn() {
    const asking = fetch(location.href, { method: "HEAD", redirect: "manual" });
    const answer = await asking.catch(() => null);
    if (answer?.status === 403 || answer?.type === "opaqueredirect") this.#become("withdrawn");
  }

  #beat() {
    while (!this.isLive && this.#commands[0] && this.#hasExpired(this.#commands[0])) {
      this.#finishFirst({ error: word("no_answer") });
    }
    if (!this.#socket) return;
    const isDead = !this.isLive && performance.now() - this.#heardAt > GIVE_UP_ON_SOCKET_MS;
    if (isDead) this.#drop();
    else this.#ping();
  }

  #ping(onPong = (_pong) => {}) {
    if (this.#socket.readyState !== WebSocket.OPEN) return onPong();
    this.#pings.push(onPong);
    this.#socket.send("ping");
    this.#expectAnAnswer();
  }

  #expectAnAnswer() {
    this.#silence ??= setTimeout(() => this.#become("lost"), PATIENCE_MS);
  }

  #receive(message) {
    clearTimeout(this.#silence);
    this.#silence = null;
    this.#heardAt = performance.now();
    this.#failures = 0;
    if ("pong" in message) {
      this.#clockOffset = message.pong - Date.now() / 1000;
      this.#become(message.current ? "live" : "lost");
      this.#pings.shift()?.();
    } else if (Object.keys(message).every((key) => ["id", "error", "retry"].includes(key))) {
      this.#takeAnswer(message);
    } else {
      this.#onMessage(message);
      if (!this.isLive) this.#ping();
    }
  }

  #takeAnswer({ id, error, retry }) {
    const first = this.#commands[0];
    if (!first?.body || (id && id !== first.body.id)) return;
    if (retry) setTimeout(() => this.#commands[0] === first && this.#sendFirst(), RETRY_MS);
    else this.#finishFirst(error ? { error } : {});
  }

  #become(status) {
    if (this.status === status || this.status === "withdrawn") return;
    this.status = status;
    document.documentElement.dataset.link = status;
    for (const controls of document.querySelectorAll("fieldset[data-needs-link]")) {
      controls.disabled = !this.isLive;
    }
    for (const banner of document.querySelectorAll("[data-when-link]")) {
      banner.hidden = banner.dataset.whenLink !== status;
    }
    this.#onStatus(status);
    if (!this.isLive) for (const onPong of this.#pings) onPong();
    this.#sendFirst();
  }
}
