// What the parts of the seat's screen share.

import { byId } from "../table/elements.js";

const REMARK_MS = 4000;
// The second tap of a double tap must not answer the question that comes next.
const SETTLE_MS = 400;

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
  const { error } = await seat.socket.send(command);
  if (error) remark(error);
  return !error;
}

let isSettling = false;

function setSettling(settling) {
  isSettling = settling;
  for (const choices of document.querySelectorAll(".choices")) choices.ariaDisabled = settling;
}

/** Wraps a choice's handler, so that no other choice is taken until just after it is done. */
export const oneAtATime = (handle) => async () => {
  if (isSettling) return;
  setSettling(true);
  try {
    await handle();
  } finally {
    setTimeout(() => setSettling(false), SETTLE_MS);
  }
};
