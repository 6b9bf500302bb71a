// Keying in one box's bets, and insurance.

import { shortAmount, toCents } from "../../table/formats.js";
import { betLimits } from "../../table/limits.js";
import { word } from "../../table/words.js";
import { boxKey, during, key, open, send, typing, whichBox } from "../keys.js";
import { amountKeys } from "./amounts.js";
import { amend, isBetting, NO_BET } from "./bets.js";
import { sideBetKeys } from "./side-bets.js";

/** @param {View} view */
const isInsuring = (view) => view.console.stage === "insurance";

export const betOnBox = (box) =>
  during(isBetting, (view) => {
    const title = word("bet_on", { box });
    const place = (bet) => amend(box, view.round, () => ({ bet }));
    const clear = amend(box, view.round, () => NO_BET);
    const keys = [
      ...amountKeys(view, { title, box, ...betLimits(view, box), choose: place }),
      key("0", word("no_bet"), clear),
      ...sideBetKeys(view, box),
    ];
    return { title, box, keys };
  });

export const betForDealer = () =>
  during(
    isBetting,
    whichBox(
      word("for_dealer"),
      (box) => open(dealersStake(box)),
      (view) => view.console.bets.map((bet) => bet.box),
    ),
  );

const dealersStake = (box) =>
  during(isBetting, (view) => {
    const { min_side_bet: least, max_bet: most } = view.limits;
    const title = word("side_bet_on", { box, name: word("for_dealer") });
    const stake = (amount) => amend(box, view.round, () => ({ for_dealer: amount }));
    const amounts = amountKeys(view, { title, box, least, most, choose: stake });
    return { title, box, keys: [...amounts, key("0", word("take_off"), stake("0"))] };
  });

/**
 * A box's digit insures it for half the bet, and a second press takes that off.
 * @param {View} view
 */
export function insuranceKeys(view) {
  const offers = view.console.insurance;
  const insure = (box, amount) => send({ type: "insure", round: view.round, box, amount });
  const keys = offers.map(({ box, full, taken, took_even_money: tookEvenMoney }) =>
    toCents(taken) || tookEvenMoney
      ? boxKey(box, insure(box, "0"), { note: word("take_off") })
      : boxKey(box, insure(box, full), {
          note: word("insure_for", { amount: shortAmount(full) }),
        }),
  );
  keys.push(...evenMoneyKeys(view));
  if (!offers.some((offer) => offer.is_partial)) return keys;
  const amountOn = (box) => {
    const title = word("insurance_on", { box });
    return open(typing({ title, kind: "amount", submit: (typed) => insure(box, typed) }));
  };
  const which = whichBox(word("insurance"), amountOn, () => offers.map((offer) => offer.box));
  return [...keys, key("+", word("insure_for_less"), open(during(isInsuring, which)))];
}

/**
 * With one blackjack on the felt there is no box to name.
 * @param {View} view
 */
function evenMoneyKeys(view) {
  const boxes = view.console.insurance.filter((it) => it.offers_even_money).map((it) => it.box);
  if (!boxes.length) return [];
  const take = (box) => send({ type: "insure", round: view.round, box, even_money: true });
  const label = word("even_money");
  const which = whichBox(label, take, () => boxes);
  const act = boxes.length === 1 ? take(boxes[0]) : open(during(isInsuring, which));
  const note = word("box", { box: boxes.join(", ") });
  return [key(".", label, act, { letter: "E", note, isSuggested: true })];
}
