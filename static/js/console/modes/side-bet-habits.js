// Players keep to their side bets, so each box's are remembered, each with a key of its own.

import { sideLimits } from "../../table/limits.js";

const choices = new Map();
const stakes = new Map();
let latestStake = null;

/**
 * The ids on a box's side-bet keys, in order. A place that has none yet is undefined.
 * @param {View} view
 */
export function choiceOf(view, box) {
  const offered = Object.keys(view.side_bets);
  const most = Math.min(view.console.side_bets_per_player, offered.length);
  if (offered.length === most) return offered;
  const chosen = choices.get(box) ?? [];
  return Array.from({ length: most }, (_, place) => offered.find((id) => id === chosen[place]));
}

export function choose(box, place, id) {
  const chosen = choices.get(box) ?? [];
  chosen[place] = id;
  choices.set(box, chosen);
}

/** @param {View} view */
export function usualStake(view, box, id) {
  const { least, most } = sideLimits(view, id);
  const isWithin = (stake) => Number(stake) >= Number(least) && Number(stake) <= Number(most);
  return [stakes.get(`${box} ${id}`), latestStake].find(isWithin) ?? least;
}

export function noteKeyedStake(stake) {
  latestStake = stake;
}

/** @param {View} view */
export function learnHabits(view) {
  const { last_bets: lastBets, players, bets } = view.console;
  const isKeyed = (box) => bets.some((bet) => bet.box === box);
  for (const bet of lastBets.filter(({ box }) => !isKeyed(box))) learnBet(view, bet);
  for (const player of players) {
    for (const box of player.boxes) learnChoice(view, box, player.side_bets);
  }
  for (const bet of bets) learnBet(view, bet);
}

/** @param {View} view */
function learnBet(view, { box, side_bets: staked }) {
  learnChoice(view, box, Object.keys(staked));
  for (const [id, stake] of Object.entries(staked)) stakes.set(`${box} ${id}`, stake);
}

/**
 * A side bet keeps its key. A new one takes an empty key, or else one that is out of use.
 * @param {View} view
 */
function learnChoice(view, box, ids) {
  for (const id of ids) {
    const chosen = choiceOf(view, box);
    if (chosen.includes(id)) continue;
    const empty = chosen.indexOf(undefined);
    choose(box, empty >= 0 ? empty : chosen.findIndex((other) => !ids.includes(other)), id);
  }
}
