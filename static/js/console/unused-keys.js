// Tells the table of presses that the console did not use. One of them may have been a Stand, so
// the table must not take the next card for a hit.

import { word } from "../table/words.js";

const MOST = { count: 1000, seconds: 3600 };

export class UnusedKeys {
  #socket;
  /** When each press went down that the table has yet to hear of. @type {number[]} */
  #times = [];

  /** @param {import("../table/socket.js").LiveSocket} socket */
  constructor(socket) {
    this.#socket = socket;
  }

  /** @param {Press[]} presses */
  add(presses) {
    this.#times.push(...presses.map(({ at }) => at));
    return this.report();
  }

  /** Without the link, the presses are kept for the next call. */
  async report() {
    if (!this.#times.length || !this.#socket.isLive) return;
    const times = this.#times.splice(0);
    const { error, isLate } = await this.#socket.send(() => ({
      type: "unused_keys",
      count: Math.min(times.length, MOST.count),
      waited: Math.min(Math.max(0, performance.now() - Math.min(...times)) / 1000, MOST.seconds),
    }));
    if (error && (isLate || error === word("not_sent"))) this.#times.push(...times);
  }
}
