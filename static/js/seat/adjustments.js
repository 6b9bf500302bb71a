// Tells the player of each change to their balance that they did not make. It stays in the title's
// place until they tap it, so that it covers no card and outlasts a reload.

import { byId, setAttribute, setHidden, setText } from "../table/elements.js";
import { money, toCents } from "../table/formats.js";
import { word } from "../table/words.js";
import { seat } from "./seat.js";
import { keep, settings } from "./settings.js";

const notice = byId("adjustment");

/** @param {View} view */
const firstUnread = (view) => view.seat.adjustments?.find(({ event }) => event > settings.readTo);

function changeInWords(name, change) {
  const way = toCents(change) > 0 ? "rose" : "fell";
  return toCents(change) ? [word(`${name}_${way}`, { amount: money(Math.abs(change)) })] : [];
}

/** @param {Server.AdjustmentView} adjustment */
const inWords = ({ why, round, balance, owed }) =>
  [
    word(`adjusted_by_${why}`, { round }),
    ...changeInWords("balance", balance),
    ...changeInWords("debt", owed),
  ].join(" ");

/**
 * Returns whether there is one to show.
 * @param {View} view
 */
export function drawAdjustment(view) {
  const unread = firstUnread(view);
  if (setAttribute(notice, "data-about", unread?.event)) {
    setHidden(notice, !unread);
    setText(notice.querySelector("span"), unread ? inWords(unread) : "");
  }
  return Boolean(unread);
}

notice.querySelector("button").addEventListener("click", () => {
  keep({ readTo: firstUnread(seat.view).event });
  seat.redraw();
});
