// Players keep to their side bets, so each slot's are remembered, each with a key of its own.

import { sideLimits } from "../../table/limits.js";
import { isAt, slotLabel } from "../slots.js";

const choices = new Map();
const stakes = new Map();
let latestStake = null;

/**
 * The ids on a slot's side-bet keys, in order. A key that has none yet is undefined.
 * @param {View} view
 */
export function choiceOf(view, slot) {
  const offered = Object.keys(view.side_bets);
  const most = Math.min(view.console.side_bets_per_player, offered.length);
  if (offered.length === most) return offered;
  const chosen = choices.get(slotLabel(slot)) ?? [];
  return Array.from({ length: most }, (_, index) => offered.find((id) => id === chosen[index]));
}

export function choose(slot, index, id) {
  const chosen = choices.get(slotLabel(slot)) ?? [];
  chosen[index] = id;
  choices.set(slotLabel(slot), chosen);
}

/** @param {View} view */
export function usualStake(view, slot, id) {
  const { least, most } = sideLimits(view, id);
  const isWithin = (stake) => Number(stake) >= Number(least) && Number(stake) <= Number(most);
  return [stakes.get(`${slotLabel(slot)} ${id}`), latestStake].find(isWithin) ?? least;
}

export function noteKeyedStake(stake) {
  latestStake = stake;
}

/** @param {View} view */
export function learnHabits(view) {
  const { last_bets: lastBets, players, bets } = view.console;
  for (const bet of lastBets.filter((last) => !bets.some(isAt(last)))) learnBet(view, bet);
  for (const { boxes, place, side_bets: chosen } of players) {
    for (const box of boxes) learnChoice(view, { box, place }, chosen);
  }
  for (const bet of bets) learnBet(view, bet);
}

/** @type {(view: View, bet: Server.BetView) => void} */
function learnBet(view, { box, place, side_bets: staked }) {
  const slot = { box, place };
  learnChoice(view, slot, Object.keys(staked));
  for (const [id, stake] of Object.entries(staked)) stakes.set(`${slotLabel(slot)} ${id}`, stake);
}

/**
 * A side bet keeps its key. A new one takes an empty key, or else one that is out of use.
 * @param {View} view
 */
function learnChoice(view, slot, ids) {
  for (const id of ids) {
    const chosen = choiceOf(view, slot);
    if (chosen.includes(id)) continue;
    const empty = chosen.indexOf(undefined);
    choose(slot, empty >= 0 ? empty : chosen.findIndex((other) => !ids.includes(other)), id);
  }
}
