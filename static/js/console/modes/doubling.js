// A double for less than the bet, where the house allows it. Its card may come before the key, or
// between the key and the amount, so the command names the decision by its index.

import { toCents } from "../../table/formats.js";
import { word } from "../../table/words.js";
import { during, key, send } from "../keys.js";
import { amountKeys } from "./amounts.js";

/** @typedef {{index: number, box: number, cost: string, until?: number}} Doubling */

/**
 * `declining` is for a double that a bet behind does not follow.
 * @type {(view: View, declining?: {pad: string, declined: number[], index: number}) => Key[]}
 */
export function doubleForLessKeys(view, declining) {
  const hands = handsThatMay(view).filter(({ index }) => index === (declining?.index ?? index));
  if (!hands.length) return [];
  /** @type {Act} */
  const begin = (session) => {
    const hand = hands.find(({ until }) => session.pressedAt < until) ?? hands.at(-1);
    return session.open(askAmount(view, hand, hands, declining?.declined));
  };
  // At a practice table the point draws a card, and after the last hand Enter goes on.
  const inPractice = view.turn ? "Enter" : null;
  const pad = declining?.pad ?? (view.console.is_practice ? inPractice : ".");
  return [key(pad, word("double_for_less"), begin, { letter: "L", means: "double_for_less" })];
}

/**
 * The hand whose card was just taken for a hit, and then the hand in play.
 * @type {(view: View) => Doubling[]}
 */
function handsThatMay({ turn, console: { late_double: late, decisions } }) {
  const option = turn?.decisions.find((each) => each.may_be_less);
  const inPlay = option && { index: decisions.length, box: turn.box, cost: option.cost };
  return [late, inPlay].filter(Boolean);
}

/** @type {(view: View, hand: Doubling, hands: Doubling[], declined?: number[]) => Mode} */
function askAmount(view, hand, hands, declined) {
  const { index, box, cost } = hand;
  const { round } = view;
  const choose = (amount) => send({ type: "double", amount, box, index, declined, round });
  const { min_bet: bet, min_side_bet: small } = view.limits;
  const least = toCents(cost) > toCents(bet) ? bet : small;
  const title = word("double_for_less_on", { box });
  const others = hands
    .filter((each) => each !== hand)
    .map((other) => {
      const label = word(other.index < index ? "for_last_card" : "for_next_card", other);
      return key(".", label, (session) => session.open(askAmount(view, other, hands, declined)));
    });
  const keys = [...amountKeys(view, { title, box, least, most: cost, choose }), ...others];
  return during(
    (now) => now.round === round,
    () => ({ title, box, keys }),
  );
}
