// Tells a double tap from two presses that were both meant, by when the keys went down.

// Within an entry of several keys, such as 15 on box 3, a finger repeats a key quickly on purpose.
const BOUNCE_MS = 220;

/** @typedef {{press: Press, key: Key | undefined, isInAMode: boolean}} Reading */

export class DoubleTaps {
  /** @type {Reading} */
  #last = null;

  /**
   * Whether a press only repeats the one before. `key` is what it would do now, if anything.
   * @param {Reading} reading
   */
  isSecond(reading, guardMs) {
    const last = this.#last;
    const isSecond = Boolean(last?.key) && repeats(last, reading, guardMs);
    this.#last = isSecond ? { ...last, press: reading.press } : reading;
    return isSecond;
  }

  forget() {
    this.#last = null;
  }
}

/** @type {(first: Reading, second: Reading, guardMs: number) => boolean} */
function repeats(first, second, guardMs) {
  const gap = second.press.at - first.press.at;
  if (gap >= guardMs || isPlainlyMeant(first.key, second.key)) return false;
  if (second.key?.means === first.key.means) return true;
  const isWithinAnEntry = first.isInAMode || second.isInAMode;
  return second.press.name === first.press.name && (gap < BOUNCE_MS || !isWithinAnEntry);
}

/**
 * `2` `2` is the two of hearts, and `S` `S` is a spade and a Stand.
 * @type {(first: Key, second?: Key) => boolean}
 */
const isPlainlyMeant = (first, second) =>
  second?.kind === "step" ||
  (first.kind === "rank" && second?.kind === "suit") ||
  (first.kind === "suit" && second?.kind === "decision" && !second.isIdle);
