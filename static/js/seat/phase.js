// Which phase the seat's screen is in.

import { toCents } from "../table/formats.js";
import { outcomeOf } from "./outcome.js";
import { seat } from "./seat.js";
import { settings } from "./settings.js";

const LINGER_MS = { usual: 3500, turbo: 900 };

/** @param {View} view */
export const takesBets = (view) => ["shuffle", "burn", "bets"].includes(view.awaiting);

let lingering = { round: null, until: 0 };

/**
 * A result stays large for a moment, however fast the dealer. A reload does not replay it.
 * @param {View} view
 */
function isLingering(view) {
  if (lingering.round !== view.felt.round) {
    const length = seat.phase ? LINGER_MS[settings.turbo ? "turbo" : "usual"] : 0;
    lingering = { round: view.felt.round, until: performance.now() + length };
    setTimeout(seat.redraw, length + 20);
  }
  return performance.now() < lingering.until;
}

document.getElementById("play").addEventListener("click", () => {
  if (seat.phase !== "result" || !takesBets(seat.view)) return;
  lingering.until = 0;
  seat.redraw();
});

/** @param {View} view */
export const hasBalance = (view) => view.seat.balance !== undefined;

/** @param {View} view */
export const insuranceOffers = (view) =>
  (view.seat.insurance ?? []).filter((offer) => toCents(offer.full) > 0 || offer.offers_even_money);

/**
 * "betting", "insuring", "deciding", "result" or "watching".
 * @param {View} view
 */
export function phaseOf(view) {
  if (view.awaiting === "supervisor") return "watching";
  if (view.turn?.decisions.length) return "deciding";
  if (insuranceOffers(view).length) return "insuring";
  const hasResult = Boolean(outcomeOf(view.felt)) && !view.seat.bets.length;
  const isFresh = hasResult && isLingering(view);
  if (takesBets(view) && hasBalance(view) && !isFresh) return "betting";
  return hasResult ? "result" : "watching";
}
