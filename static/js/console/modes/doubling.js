// A double for less than the bet, where the house allows it.

import { toCents } from "../../table/formats.js";
import { word } from "../../table/words.js";
import { during, key, open, send } from "../keys.js";
import { amountKeys } from "./amounts.js";

/**
 * `declining` is for a double that a bet behind does not follow.
 * @type {(view: View, declining?: {pad: string, declined: number[]}) => Key[]}
 */
export function doubleForLessKeys(view, declining) {
  const option = view.turn?.decisions.find((each) => each.may_be_less);
  if (!option) return [];
  const { box } = view.turn;
  // Its card may come before the amount is keyed, so the mode outlasts the turn.
  // A refusal is for this hand alone, so it does not.
  const when = view.kind === "credit" || declining ? { seq: view.seq } : { round: view.round };
  const declined = declining?.declined;
  const choose = (amount) => send({ type: "double", amount, box, declined, ...when });
  const { min_bet: bet, min_side_bet: small } = view.limits;
  const least = toCents(option.cost) > toCents(bet) ? bet : small;
  const title = word("double_for_less_on", { box });
  const keys = amountKeys(view, { title, box, least, most: option.cost, choose });
  const mode = during(
    (now) => now.round === view.round,
    () => ({ title, box, keys }),
  );
  // At a practice table the point draws a card.
  const pad = declining?.pad ?? (view.console.is_practice ? "Enter" : ".");
  return [key(pad, word("double_for_less"), open(mode), { letter: "L" })];
}
