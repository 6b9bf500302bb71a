// The socket of a live screen. It reconnects, and marks the screen stale while it is not current.

import { keepAwake } from "./awake.js";
import { Outbox } from "./outbox.js";
import { guestLanguage } from "./words.js";

const ANSWER_KEYS = ["id", "error", "retry", "is_private"];
// A ping's wait and its patience come to under three seconds.
const PING_EVERY_MS = 1000;
const PATIENCE_MS = 1600;
const GIVE_UP_ON_SOCKET_MS = 5000;
const RECONNECT_MS = 700;
const SOCKETS_TRIED_BLIND = 2;
const ACCESS_WITHDRAWN = 4401;
const whyNote = document.querySelector(".link-why");

async function serverAnswers() {
  const asking = fetch("/health", { signal: AbortSignal.timeout(GIVE_UP_ON_SOCKET_MS) });
  return (await asking.catch(() => null))?.ok;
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
  #outbox;
  /** For each ping that is unanswered, who waits for its pong. */
  #pings = [];

  /** `onMessage` gets everything but pongs and the answers to commands. */
  constructor(path, onMessage, onStatus = (_status) => {}) {
    const url = new URL(path, location.href);
    // Not part of `path`, under which an unanswered command outlasts a change of language.
    if (guestLanguage()) url.searchParams.set("language", guestLanguage());
    this.#url = url.href.replace(/^http/, "ws");
    this.#onMessage = onMessage;
    this.#onStatus = onStatus;
    this.#outbox = new Outbox(path, (body) => this.#socket.send(JSON.stringify(body)));
    this.#connect();
    this.#expectAnAnswer();
    setInterval(() => this.#beat(), PING_EVERY_MS);
    keepAwake();
  }

  get isLive() {
    return this.status === "live";
  }

  /** The server's clock, in Unix seconds. */
  now() {
    return Date.now() / 1000 + this.#clockOffset;
  }

  /** @param {Command | (() => Command | null | void)} command */
  send(command) {
    return this.#outbox.send(command);
  }

  /** Resolves to the answer to a command that the page left unanswered before it was reloaded. */
  get leftOver() {
    return this.#outbox.leftOver;
  }

  /** Resolves once all that the server had sent by now has arrived, or the link is lost. */
  catchUp() {
    return new Promise((resolve) => (this.isLive ? this.#ping(resolve) : resolve()));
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
    this.#reconnect();
  }

  async #reconnect() {
    // Firefox delays a socket by up to a minute after many have failed, but never a request.
    do {
      // Spread out, so that a whole floor of screens does not return in the same instant.
      await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS * (0.5 + Math.random())));
    } while (this.#failures > SOCKETS_TRIED_BLIND && !(await serverAnswers()));
    this.#connect();
  }

  /** A refused handshake looks like a dead server, so ask for the page itself. */
  async #askWhetherWithdrawn() {
    const asking = fetch(location.href, { method: "HEAD", redirect: "manual" });
    const answer = await asking.catch(() => null);
    if (answer?.status === 403 || answer?.type === "opaqueredirect") this.#become("withdrawn");
  }

  #beat() {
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
      this.#become(message.current ? "live" : "lost", message.why);
      this.#pings.shift()?.();
    } else if (Object.keys(message).every((key) => ANSWER_KEYS.includes(key))) {
      this.#outbox.takeAnswer(message);
    } else {
      this.#onMessage(message);
      if (!this.isLive) this.#ping();
    }
  }

  /** `why` is the server's reason for not being current, if it gave one. */
  #become(status, why = "") {
    if (whyNote.textContent !== why) whyNote.textContent = why;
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
    this.#outbox.setLink(this.isLive);
  }
}
