// A screen's commands. They go one at a time, and none goes until the one before has its answer,
// however long an outage lasts and even if the page is reloaded meanwhile.

import { word } from "./words.js";

const RETRY_MS = 400;
// After this long a command is only asked after, since carrying it out would surprise its sender.
const COMMAND_LIFE_MS = 10_000;
const unansweredNote = document.querySelector(".link-unanswered");

/**
 * `isLate` if the link was lost while the command waited, so its sender must be told either way.
 * `isPrivate` if the error is about the player's own limit.
 * @typedef {{error?: string, isLate?: boolean, isPrivate?: boolean}} Answer
 */

/** crypto.randomUUID is missing on a plain-http network. */
function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

const hasExpired = ({ givenAt }) => performance.now() - givenAt > COMMAND_LIFE_MS;

export class Outbox {
  /** The answer to a command from before the page was loaded, if any. @type {Promise<Answer>} */
  leftOver = null;
  #storageKey;
  #transmit;
  #isLive = false;
  #commands = [];

  /** @param {(body: object) => void} transmit */
  constructor(path, transmit) {
    this.#storageKey = `unanswered ${path}`;
    this.#transmit = transmit;
    const id = localStorage.getItem(this.#storageKey);
    if (!id) return;
    this.#noteUnanswered(id);
    this.leftOver = this.#add({ body: { id }, givenAt: -Infinity, isLate: true });
  }

  /**
   * Resolves after the view that shows the command's effect. A command that is given as a function
   * is built when its turn comes, and skipped if null.
   * @param {Command | (() => Command | null | void)} command
   * @returns {Promise<Answer>}
   */
  send(command) {
    // Whoever has not heard what became of their last command may be giving it again.
    if (!this.#isLive || this.#commands[0]?.isLate) {
      return Promise.resolve({ error: word("not_sent") });
    }
    return this.#add({ command, givenAt: performance.now() });
  }

  setLink(isLive) {
    this.#isLive = isLive;
    if (isLive) this.#sendFirst();
    else if (this.#commands[0]) this.#commands[0].isLate = true;
  }

  takeAnswer({ id, error, retry, is_private: isPrivate }) {
    const first = this.#commands[0];
    if (!first?.body || (id && id !== first.body.id)) return;
    if (retry) setTimeout(() => this.#commands[0] === first && this.#sendFirst(), RETRY_MS);
    else this.#finishFirst({ error, isPrivate, isLate: first.isLate });
  }

  /** @returns {Promise<Answer>} */
  #add(entry) {
    return new Promise((resolve) => {
      if (this.#commands.push({ ...entry, resolve }) === 1) this.#sendFirst();
    });
  }

  #sendFirst() {
    const first = this.#commands[0];
    if (!first || !this.#isLive) return;
    if (!first.body) {
      if (hasExpired(first)) return this.#finishFirst({ error: word("not_sent") });
      const fields = typeof first.command === "function" ? first.command() : first.command;
      if (!fields) return this.#finishFirst({});
      first.body = { id: newId(), ...fields };
      this.#noteUnanswered(first.body.id);
    }
    // The id stays the same however often it is sent, so the server applies it once.
    this.#transmit(hasExpired(first) ? { id: first.body.id, type: "settle" } : first.body);
  }

  #finishFirst(answer) {
    this.#noteUnanswered(null);
    this.#commands.shift().resolve(answer);
    this.#sendFirst();
  }

  /** Only the id is stored, since a command may hold a PIN or a face-down card. */
  #noteUnanswered(id) {
    if (id) localStorage.setItem(this.#storageKey, id);
    else localStorage.removeItem(this.#storageKey);
    unansweredNote.hidden = !id;
  }
}
