// What the seat says under the felt when there is nothing to press.

import { word } from "../table/words.js";
import { responsesInWords, sentBackInWords, stoodInWords } from "./news.js";
import { boxesBehind, ownBoxes } from "./own_bets.js";
import { hasBalance } from "./phase.js";
import { isOwnTurn, statusOf } from "./status.js";

/**
 * A headline, and perhaps a line under it.
 * @param {View} view
 */
export function announcementOf(view) {
  const { box, played_from_seat: claimant } = view.seat;
  if (!view.is_open) return [word("closed")];
  if (box > view.box_count) return [word("not_in_use")];
  if (claimant) return [word("claimed", { box, seat: claimant }), word("ask_to_sit")];
  if (view.kind === "credit" && !hasBalance(view)) return [word("seat_free"), word("buy_in")];
  if (view.kind === "chip" && isOwnTurn(view)) return [statusOf(view), word("signal")];
  if (view.kind === "chip" && view.awaiting === "bets") return [statusOf(view), word("with_chips")];
  const isSittingOut = view.felt && !view.felt.is_over && !ownBoxes(view.felt).length;
  const invitation = view.seat.limit_notice?.must_stop ? [] : [word("next_round")];
  const lines = isSittingOut ? invitation : followingOf(view);
  return [statusOf(view), [...sentBackInWords(view), ...stoodInWords(view), ...lines].join(" ")];
}

/**
 * How the last paid decision went for a bet behind. Until there is one, how it will go: the dealer
 * may have keyed the bet, and its player not have seen the choice.
 * @param {View} view
 */
function followingOf(view) {
  const responses = responsesInWords(view);
  if (responses.length) return responses.slice(-1);
  const choices = boxesBehind(view).length ? Object.entries(view.seat.behind?.follows ?? {}) : [];
  return choices.map(([what, is]) => word(`${is ? "follows" : "declines"}_${what}`));
}
