// What the table is doing, in a player's words. The view's own prompt is the dealer's.

import { toCents } from "../table/formats.js";
import { betLimits } from "../table/limits.js";
import { word } from "../table/words.js";
import { dealtBets, isBehind } from "./own_bets.js";
import { hasBalance, takesBets } from "./phase.js";

const WORD_FOR = {
  supervisor: "paused",
  check: "checking",
  shuffle: "shuffling",
  burn: "shuffling",
  insurance: "insurance_open",
  peek: "peeking",
  turn: "dealers_turn",
  pay: "round_over",
};

/** @param {View} view */
export const isOwnTurn = (view) =>
  dealtBets(view.felt).some((bet) => bet.box === view.turn?.box && !isBehind(bet));

/** @param {View} view */
function bettingStatus(view) {
  const { bets, balance, is_ready: isReady, limit_notice: notice } = view.seat;
  if (hasBalance(view) && bets.length) return isReady ? "waiting" : "deal_when_ready";
  const isShort =
    hasBalance(view) && toCents(balance) < toCents(betLimits(view, view.seat.box).least);
  // Nobody is invited to bet past a limit, or to buy in when they are near one.
  if (notice?.must_stop || (isShort && notice)) return "between_rounds";
  return isShort ? "low_balance" : "place_bets";
}

/** @param {View} view */
export function statusOf(view) {
  if (!view.is_open) return word("closed");
  if (isOwnTurn(view)) return word("your_turn", { hand: view.turn.summary });
  if (view.awaiting === "decision") return view.turn.summary;
  const isBetting = view.awaiting === "bets" || (takesBets(view) && hasBalance(view));
  if (isBetting) return word(bettingStatus(view));
  const dealer = view.felt?.dealer;
  const isDrawing = view.awaiting === "card" && dealer.is_active && dealer.cards.length > 0;
  return word(isDrawing ? "dealers_turn" : (WORD_FOR[view.awaiting] ?? "dealing"));
}
