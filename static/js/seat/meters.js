// The balance, the bet and the limits, which are always in view.

import { byId, setHidden, setText } from "../table/elements.js";
import { money, shortMoney } from "../table/formats.js";
import { betLimits, widestSideLimits } from "../table/limits.js";
import { word } from "../table/words.js";
import { headlineOf, outcomeOf, sumOf, wagersOn } from "./outcome.js";
import { hasBalance } from "./phase.js";
import { seat } from "./seat.js";
import { statusOf } from "./status.js";

const ROOM_FOR_FIGURES = 36;
const meters = document.querySelector(".meters");

const range = ({ least, most }) =>
  word("range", { least: shortMoney(least), most: shortMoney(most) });

/** @param {View} view */
function stakesOf({ felt, seat: { bets } }) {
  if (felt && !felt.is_over) return wagersOn(felt).map((wager) => wager.stake);
  return bets.flatMap((bet) => [bet.bet, ...Object.values(bet.side_bets)]);
}

/** @param {View} view */
export function drawMeters(view) {
  setHidden(byId("balance").parentElement, !hasBalance(view));
  setHidden(byId("staked").parentElement, view.kind === "credit" && !hasBalance(view));
  setText(byId("balance"), hasBalance(view) ? money(view.seat.balance) : "");
  setText(byId("staked"), money(sumOf(stakesOf(view))));
  setText(byId("limits"), range(betLimits(view, view.seat.box)));
  setText(byId("side-limits"), range(widestSideLimits(view)));
  const figures = [...meters.querySelectorAll("b")].map((figure) => figure.textContent).join("");
  meters.toggleAttribute("data-long", figures.length > ROOM_FOR_FIGURES);
  // A result is shown under its own round's number.
  const round = seat.phase === "result" ? view.felt.round : view.round;
  setText(document.querySelector(".screen-round"), word("round", { round }));
  const isJustOver = seat.phase === "result" && view.awaiting === "pay";
  setText(byId("status"), isJustOver ? headlineOf(outcomeOf(view.felt)) : statusOf(view));
}
