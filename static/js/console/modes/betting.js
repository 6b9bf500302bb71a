// Keying in one slot's bets.

import { shortAmount } from "../../table/formats.js";
import { betLimits } from "../../table/limits.js";
import { word } from "../../table/words.js";
import { boxKey, during, key, open, whichBox } from "../keys.js";
import {
  boxesOf,
  everySlot,
  FRONT,
  isAt,
  isBehind,
  playerAt,
  playerSlot,
  slotLabel,
  titled,
  whose,
} from "../slots.js";
import { amountKeys } from "./amounts.js";
import { amend, spelling } from "./bet-changes.js";
import { isBetting, NO_BET } from "./bets.js";
import { cardSpelled } from "./cards.js";
import { slotKeys, whichSeat } from "./places.js";
import { sideBetKeys } from "./side-bets.js";

/** @param {View} view */
export const betKeys = (view) =>
  slotKeys(view, {
    title: word("bet_behind"),
    slots: (now) => (isBetting(now) ? everySlot(now) : null),
    keyFor: betKey,
    more: (place) => [key("*", word("seated_player"), open(forASeat(place)), { letter: "M" })],
  });

/** @type {(slot: Keyed, view: View) => Key} */
function betKey(slot, view) {
  const bet = isBehind(slot) && view.console.bets.find(isAt(slot));
  const note = bet ? word("change_stake", { amount: shortAmount(bet.bet) }) : "";
  return boxKey(slot.box, open(betIn(slot)), { note });
}

function forASeat(place) {
  const onWhichBox = (seat) =>
    during(isBetting, (view) => {
      const title = word("seats_bet", {
        name: playerAt(view, { box: seat })?.name || word("seat", { box: seat }),
      });
      const keys = boxesOf(view).map((box) => betKey({ box, place, seat }, view));
      return { title: word("which_box_behind", { title, place }), keys };
    });
  return during(
    isBetting,
    whichSeat((seat) => open(onWhichBox(seat))),
  );
}

/** @param {Keyed} slot */
const betIn = (slot) =>
  during(isBetting, (view) => {
    const { box, seat } = slot;
    const down = [...view.console.bets, ...view.console.stand_ins].find(isAt(slot)) ?? slot;
    const bet = seat ? { box, player_at: [seat, FRONT] } : down;
    const name = view.console.bets_per_box > 1 ? whose(view, bet) : "";
    const title = titled(word("bet_on", { box: slotLabel(slot) }), name);
    // A kept minimum goes with its player, and screens are told only those of the seats.
    const from = playerSlot(bet);
    const limits = betLimits(view, isBehind(from) ? null : from.box);
    const stake = (amount) => amend(slot, view.round, () => ({ bet: amount }));
    const clear = amend(slot, view.round, () => NO_BET);
    const keys = [
      ...amountKeys(view, { title, box, ...limits, choose: stake }),
      key("0", word("no_bet"), clear),
      ...sideBetKeys(view, slot),
    ];
    return { title, box, keys: isBehind(slot) ? keys : keys.map(orACard(box)) };
  });

/** @type {(box: number) => (key: Key) => Key} */
const orACard = (box) => (each) => {
  const card = cardSpelled(String(box), each);
  return card ? { ...each, act: spelling(card, each.act) } : each;
};

export const betForDealer = () =>
  during(
    isBetting,
    whichBox(
      word("for_dealer"),
      (box) => open(dealersStake(box)),
      (view) => view.console.bets.filter((bet) => !isBehind(bet)).map((bet) => bet.box),
    ),
  );

const dealersStake = (box) =>
  during(isBetting, (view) => {
    const { min_side_bet: least, max_bet: most } = view.limits;
    const title = word("side_bet_on", { box, name: word("for_dealer") });
    const stake = (amount) =>
      amend({ box, place: FRONT }, view.round, () => ({ for_dealer: amount }));
    const amounts = amountKeys(view, { title, box, least, most, choose: stake });
    return { title, box, keys: [...amounts, key("0", word("take_off"), stake("0"))] };
  });
