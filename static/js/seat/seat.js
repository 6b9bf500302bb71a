// What the parts of the seat's screen share.

import { byId } from "../table/elements.js";
import { restUntil } from "../table/taps.js";

const REMARK_MS = 4000;

/** @type {{view: View, phase: string, socket: import("../table/socket.js").LiveSocket, redraw(): void}} */
export const seat = { view: null, phase: null, socket: null, redraw() {} };

let remarkTimer;

/** A few words that go away by themselves. */
export function remark(text) {
  byId("remark").textContent = text;
  clearTimeout(remarkTimer);
  remarkTimer = setTimeout(() => byId("remark").replaceChildren(), REMARK_MS);
}

/**
 * Resolves to whether the table took it. A refusal is shown.
 * @param {Command | (() => Command | null | void)} command
 */
export async function send(command) {
  const answer = seat.socket.send(command);
  restUntil(answer);
  const { error } = await answer;
  if (error) remark(error);
  return !error;
}
