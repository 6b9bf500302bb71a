// One bet: adding it, dropping it, its stakes and its insurance, and whose it is.

import { boxKey, key, open, typing } from "../console/keys.js";
import { amountKeys } from "../console/modes/amounts.js";
import { NO_BET } from "../console/modes/bets.js";
import { placeKey } from "../console/modes/places.js";
import { everySideBet } from "../console/modes/side-bets.js";
import {
  boxesOf,
  FRONT,
  isAt,
  isBehind,
  placesOf,
  playerSlot,
  slotLabel,
  slotOf,
} from "../console/slots.js";
import { shortAmount, toCents } from "../table/formats.js";
import { word } from "../table/words.js";
import { onBox } from "./lies.js";

const askAmount = (title, submit) => open(typing({ title, kind: "amount", submit }));
const noteOf = (amount) => ({ note: toCents(amount) ? shortAmount(amount) : "" });

/** @type {(editing: Editing, slot: Keyed) => Mode} */
export function aBet(editing, slot) {
  const bet = editing.shown.bets.find(isAt(slot));
  return bet ? itsParts(editing, slot, bet) : adding(editing, slot);
}

/** @type {(editing: Editing, slot: Keyed, title: string, more: Key[], bet?: object) => Mode} */
const whatStake = (editing, slot, title, more, bet = {}) =>
  editing.mode(onBox(slot.box), (view) => {
    const { min_bet: least, max_bet: most } = view.limits;
    const choose = (amount) => editing.say({ edit: "bet", ...bet, ...slot, bet: amount });
    const amounts = amountKeys(view, { title, box: slot.box, least, most, choose });
    return { title, keys: [...amounts, ...more] };
  });

/** @type {(editing: Editing, slot: Keyed) => Mode} */
function adding(editing, slot) {
  const seat = slot.seat && word("seat", { box: slot.seat });
  const title = [seat, word("add_box", { box: slotLabel(slot) })].filter(Boolean).join(" · ");
  const whose = whichSeat((chosen) => open(adding(editing, { ...slot, seat: chosen })));
  const more = isBehind(slot) ? [key(".", word("seated_player"), open(whose))] : [];
  return whatStake(editing, slot, title, more);
}

/**
 * Every seat, since whoever had one in an earlier round may have left.
 * @type {(choose: (seat: number) => Act, more?: Key[]) => Mode}
 */
const whichSeat =
  (choose, more = []) =>
  (view) => ({
    title: word("which_seat"),
    keys: [...boxesOf(view).map((seat) => boxKey(seat, choose(seat))), ...more],
  });

/** @type {(editing: Editing, slot: Slot, bet: Server.BetView) => Mode} */
function itsParts(editing, slot, bet) {
  const { shown } = editing;
  const { box } = slot;
  const named = { box: slotLabel(slot), amount: shortAmount(bet.bet) };
  const restake = (stakes) => editing.say({ edit: "bet", ...bet, ...slot, ...stakes });
  // The last goes first, so that none moves up meanwhile.
  const sharing = shown.bets.filter((each) => each.box === box).reverse();
  /** @type {Said[]} */
  const drops = sharing.map((each) => ({ edit: "bet", ...slotOf(each), bet: "0" }));
  const forDealer = askAmount(word("for_dealer"), (typed) => restake({ for_dealer: typed }));
  const stake = whatStake(editing, slot, word("bet_was", named), [], bet);
  const keys = [
    key("1", word("the_bet"), open(stake), noteOf(bet.bet)),
    Object.keys(shown.side_bets).length > 0 &&
      key("2", word("side_bets"), open(sideBets(shown, bet, restake))),
    ...coverKeys(editing, slot),
    isBehind(slot)
      ? key("5", word("whose_bet"), open(whoseBet(editing, slot, bet)))
      : key("5", word("for_dealer"), forDealer, noteOf(bet.for_dealer)),
    key("6", word("dead_box"), open(skipped(editing, box))),
    key("7", word("drop_box"), editing.say(...drops)),
    sharing.length > 1 && key("8", word("drop_bet"), restake(NO_BET)),
  ].filter(Boolean);
  return editing.mode(onBox(box), (view) => {
    const behind = placesOf(view, shown.bets_per_box).filter(
      (it) => ![FRONT, slot.place].includes(it),
    );
    const places = behind.map((place) => placeKey(place, open(aBet(editing, { box, place }))));
    return { title: word("bets_on", named), keys: [...keys, ...places] };
  });
}

const sideBets = (shown, bet, restake) => (view) =>
  everySideBet({ ...view, side_bets: shown.side_bets }, bet, (pad, id, name) => {
    const submit = (typed) => restake({ side_bets: { ...bet.side_bets, [id]: typed } });
    return key(pad, name, askAmount(name, submit), noteOf(bet.side_bets[id]));
  });

/** @type {(editing: Editing, slot: Slot) => Key[]} */
function coverKeys(editing, slot) {
  const cover = editing.shown.covers.find(isAt(slot));
  const insure = (taken) => editing.say({ edit: "insurance", ...slot, ...taken });
  const title = word("insurance_on", { box: slotLabel(slot) });
  const typeIt = askAmount(title, (amount) => insure({ amount }));
  const even = word(cover?.even_money ? "no_even_money" : "even_money");
  return [
    key("3", word("insurance"), typeIt, noteOf(cover?.insurance)),
    editing.shown.offers_even_money && key("4", even, insure({ even_money: !cover?.even_money })),
  ];
}

/** @type {(cover: Server.CoverView) => Said} */
const coverAgain = ({ insurance, ...cover }) => ({
  edit: "insurance",
  ...cover,
  amount: insurance,
});

/** @type {(editing: Editing, slot: Slot, bet: Server.BetView) => Mode} */
function whoseBet(editing, slot, bet) {
  const giveTo = (seat) => editing.say({ edit: "bet", ...bet, ...slot, seat });
  // A touch that names no seat keeps the bet's player, so the bet is dropped and laid afresh. While
  // it is off, its place is the last.
  const { bets, covers } = editing.shown;
  const last = bets.filter(({ box }) => box === slot.box).length;
  const afresh = editing.say(
    { edit: "bet", ...slot, ...NO_BET },
    { edit: "bet", ...bet, place: last },
    ...covers.filter(isAt(slot)).map(coverAgain),
  );
  const toStanding = key("0", word("standing_player"), afresh);
  return whichSeat(giveTo, isBehind(playerSlot(bet)) ? [] : [toStanding]);
}

/** @type {(editing: Editing, box: number) => Mode} */
const skipped = (editing, box) => () => {
  const mark = (missed) => editing.say({ edit: "skipped", box, skipped: missed });
  const keys = ["first", "second", "both"].map((missed, index) =>
    key(String(index + 1), word(`missed_${missed}`), mark(missed)),
  );
  if (editing.shown.dead_boxes.includes(box)) keys.push(key("0", word("missed_none"), mark(null)));
  return { title: word("which_missed", { box }), keys };
};
