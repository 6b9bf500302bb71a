// Changing a slot's bets, and reading the change back.
//
// With no reader, `3` `2` is 10 on box 3, and also the three of hearts keyed without its `/`.
// Nothing can tell them apart. So the bet is made, as it mostly is one, and read back with a tone,
// and it can still be turned into the card.

import { word } from "../../table/words.js";
import { key, open } from "../keys.js";
import { isAt, slotLabel, slotOf } from "../slots.js";
import { betOn, isBetting, stakesOf } from "./bets.js";
import { cardLabel, deal } from "./cards.js";

/** @typedef {ReturnType<typeof betOn>} Stakes */
/** @typedef {{round: number, slot: Slot, was: Stakes, now: Stakes, card?: string}} KeyedBet */

const MOST_OFFERED = 9;

/** The latest bet keyed, after those before it if they could all have been cards. @type {KeyedBet[]} */
let keyed = [];

/** What Same bets last added to bets that were already down. On the pad, its key is the king's. */
let added = { bets: "", boxes: "" };

/** @param {View} view */
export const isCardNext = ({ console: table }) =>
  !table.has_shoe_reader && ["burn", "bets"].includes(table.stage);

/**
 * Changes part of a slot's bets and keeps the rest. `changes` takes them as they now stand.
 * @type {(slot: Keyed, round: number, changes: (bet: Stakes) => Partial<Stakes>) => Act}
 */
export const amend = (slot, round, changes) => async (session) => {
  const before = session.view;
  const was = betOn(before, slot);
  if (!(await session.send({ type: "bet", round, ...was, ...slot, ...changes(was) }))) return false;
  const latest = { round, slot, was, now: betOn(session.view, slot) };
  keyed = isCardNext(before) ? [...cardsAmong(standing(before)), latest] : [];
  return true;
};

/**
 * The same act, for keys that also spell `card`.
 * @type {(card: string, act: Act) => Act}
 */
export const spelling = (card, act) => async (session) => {
  const earlier = keyed;
  await act(session);
  if (keyed !== earlier && keyed.length) keyed.at(-1).card = card;
};

/** @type {(round: number) => Act} */
export const sameBets = (round) => async (session) => {
  const before = session.view;
  if (!(await session.send({ type: "rebet", round }))) return;
  if (!isCardNext(before) || !before.console.bets.length) return;
  const fresh = session.view.console.bets.filter((bet) => !before.console.bets.some(isAt(bet)));
  added = { bets: betsOf(session.view), boxes: fresh.map(slotLabel).join(", ") };
};

/** @param {View} view */
const betsOf = (view) => JSON.stringify([view.round, view.console.bets]);

/** @type {(bets: KeyedBet[]) => KeyedBet[]} */
const cardsAmong = (bets) => (bets.at(-1)?.card ? bets : []);

/**
 * Those that have not since been undone or dealt to.
 * @param {View} view
 */
function standing(view) {
  const stands = ({ round, slot, now }) =>
    round === view.round && JSON.stringify(betOn(view, slot)) === JSON.stringify(now);
  return isBetting(view) ? keyed.slice(0, keyed.findLastIndex(stands) + 1) : [];
}

/** @type {(view: View) => string[]} */
export function readBack(view) {
  if (added.boxes && isBetting(view) && added.bets === betsOf(view))
    return [word("same_bets_added", added)];
  const latest = standing(view).at(-1);
  if (!latest) return [];
  const [was, now] = [latest.was, latest.now].map(stakesOf);
  const values = { box: slotLabel(latest.slot), was, now: now || word("nothing") };
  const bet = word(was && was !== now ? "bets_instead" : "now_bets", values);
  return [latest.card ? `${bet} ${word("if_a_card", { card: cardLabel(latest.card) })}` : bet];
}

/**
 * Puts the bets back as they were, and deals the cards that their keys spelled.
 * @type {(bets: KeyedBet[]) => Act}
 */
const dealInstead = (bets) => async (session) => {
  keyed = [];
  for (const { round, slot, was } of bets.toReversed()) {
    if (!(await session.send({ type: "bet", round, ...was, ...slotOf(slot) }))) return;
  }
  for (const { card } of bets) if (!(await deal(card)(session))) return;
};

/**
 * Real bets may have come before the cards, so with several the dealer says where the cards began.
 * @param {View} view
 */
export function wasACardKeys(view) {
  const bets = cardsAmong(standing(view)).slice(-MOST_OFFERED);
  const keyFor = (pad, from, label = cardLabel(bets[from].card)) =>
    key(pad, label, dealInstead(bets.slice(from)), {
      means: `cards from ${from}`,
      note: word("not_a_bet_on", bets[from].slot),
      isSuggested: true,
    });
  if (!bets.length) return [];
  if (bets.length === 1)
    return [keyFor("Enter", 0, word("it_was", { card: cardLabel(bets[0].card) }))];
  /** @type {Mode} */
  const whichFirst = (now) =>
    standing(now).length
      ? { title: word("which_first"), keys: bets.map((_bet, at) => keyFor(String(at + 1), at)) }
      : null;
  return [key("Enter", word("they_were_cards"), open(whichFirst), { isSuggested: true })];
}
