// What the parts of the seat's screen share.

import { byId } from "../table/elements.js";
import { restUntil } from "../table/taps.js";
import { lettersIn, word } from "../table/words.js";

const REMARK_MS = 4000;
const LETTERS_AT_FULL_SIZE = 70;
const MS_TO_READ_A_LETTER = 70;
// After an outage, the player may well be looking elsewhere.
const LATE_REMARK_MS = 15_000;

/** @type {{view: View, phase: string, isAsked: boolean, socket: import("../table/socket.js").LiveSocket, redraw(): void}} */
export const seat = { view: null, phase: null, isAsked: false, socket: null, redraw() {} };

const remarks = byId("remark");
let remarkTimer;

/** A few words that go away by themselves. */
export function remark(text, lastsMs = REMARK_MS, isPrivate = false) {
  remarks.textContent = text;
  remarks.toggleAttribute("data-long", lettersIn(text) > LETTERS_AT_FULL_SIZE);
  remarks.toggleAttribute("data-discreet", isPrivate);
  clearTimeout(remarkTimer);
  remarkTimer = setTimeout(
    () => remarks.replaceChildren(),
    Math.max(lastsMs, lettersIn(text) * MS_TO_READ_A_LETTER),
  );
}

/**
 * Resolves to whether the table took it. A refusal is shown.
 * @param {Command | (() => Command | null | void)} command
 */
export async function send(command) {
  const answer = seat.socket.send(command);
  restUntil(answer);
  return report(await answer);
}

/**
 * Shows a refusal, or the outcome of a command that an outage held up.
 * @param {import("../table/outbox.js").Answer} answer
 */
export function report({ error, isLate, isPrivate }) {
  if (isLate) remark(error ?? word("went_through"), LATE_REMARK_MS, isPrivate);
  else if (error) remark(error, REMARK_MS, isPrivate);
  return !error;
}
