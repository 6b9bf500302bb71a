// Insurance and even money, bet by bet.

import { shortAmount, toCents } from "../../table/formats.js";
import { word } from "../../table/words.js";
import { boxKey, during, key, open, send, typing } from "../keys.js";
import { isAt, slotLabel, slotOf } from "../slots.js";
import { slotKeys, unlessForAPlace, whichSlot } from "./places.js";

/** @param {View} view */
const isInsuring = (view) => view.console.stage === "insurance";

/** @type {(view: View, slot: Slot, cover: {amount?: string, even_money?: boolean}) => Act} */
const insure = (view, slot, cover) =>
  send({ type: "insure", round: view.round, ...slot, ...cover });

/** @param {View} view */
export function insuranceKeys(view) {
  const slots = (now) => (isInsuring(now) ? now.console.insurance.map(slotOf) : null);
  const inFull = slotKeys(view, { title: word("insurance"), slots, keyFor: insureKey });
  const isPartial = view.console.insurance.some((offer) => offer.is_partial);
  // Where place 3 has the point, even money goes on + or, if that is taken, under it.
  const pad = unlessForAPlace(view, ".") ?? (isPartial ? null : "+");
  const even = evenMoneyKeys(view, pad);
  if (!isPartial) return [...inFull, ...even];
  const under = pad ? [] : evenMoneyKeys(view, "/");
  const label = word(under.length ? "less_or_even_money" : "insure_for_less");
  return [...inFull, ...even, key("+", label, open(forLess(view, under)))];
}

/**
 * A box's digit insures it for half the bet, and a second press takes that off.
 * @type {(slot: Slot, view: View) => Key}
 */
function insureKey(slot, view) {
  const { full, taken, took_even_money: tookEvenMoney } = view.console.insurance.find(isAt(slot));
  return toCents(taken) || tookEvenMoney
    ? boxKey(slot.box, insure(view, slot, { amount: "0" }), { note: word("take_off") })
    : boxKey(slot.box, insure(view, slot, { amount: full }), {
        note: word("insure_for", { amount: shortAmount(full) }),
      });
}

/** @type {(view: View, more: Key[]) => Mode} */
function forLess(view, more) {
  const amountOn = (slot) => {
    const title = word("insurance_on", { box: slotLabel(slot) });
    const submit = (amount) => insure(view, slot, { amount });
    return open(typing({ title, kind: "amount", submit }));
  };
  const which = whichSlot(word("insurance"), amountOn, () => view.console.insurance.map(slotOf));
  return during(isInsuring, (now) => {
    const { title, keys } = which(now);
    return { title, keys: [...keys, ...more] };
  });
}

/**
 * With one blackjack on the felt there is no box to name.
 * @param {View} view
 */
function evenMoneyKeys(view, pad) {
  const slots = view.console.insurance.filter((offer) => offer.offers_even_money).map(slotOf);
  if (!slots.length) return [];
  const take = (slot) => insure(view, slot, { even_money: true });
  const label = word("even_money");
  const which = whichSlot(label, take, () => slots);
  const act = slots.length === 1 ? take(slots[0]) : open(during(isInsuring, which));
  const note = word("box", { box: [...new Set(slots.map((slot) => slot.box))].join(", ") });
  return [key(pad, label, act, { letter: "E", note, isSuggested: true })];
}
