// The bets that a screen may see on a box, front first, in one shape before and after the deal.

import { toCents } from "./formats.js";
import { word } from "./words.js";

export const FRONT = 1;

export const isShared = (bets) => bets.length > 1;

/**
 * @param {Server.BoxView} dealt
 * @returns {Server.PlaceView[]}
 */
export function betsOn({ hands, side_wagers, net, behind = [] }) {
  if (!("stake" in hands[0])) return behind;
  const stakes = hands.map(({ stake, markers, result, note }, index) => ({
    hand: index + 1,
    stake,
    markers,
    result,
    note,
  }));
  return [{ place: FRONT, stakes, side_wagers, net }, ...behind];
}

/** @param {Server.BetView} bet */
function wagersOfBet(bet, names) {
  const wagers = Object.entries(bet.side_bets ?? {}).map(([id, staked]) => ({
    id,
    name: names[id] ?? id,
    stake: staked,
  }));
  const forDealer = { id: "for_dealer", name: word("for_dealer"), stake: bet.for_dealer };
  return toCents(bet.for_dealer) ? [...wagers, forDealer] : wagers;
}

/**
 * @param {Server.BetView[]} bets
 * @returns {Server.PlaceView[]}
 */
export const placedOn = (box, bets, names) =>
  bets
    .filter((bet) => bet.box === box)
    .map((bet) => ({
      place: bet.place ?? FRONT,
      stakes: [{ hand: 1, stake: bet.bet }],
      side_wagers: wagersOfBet(bet, names),
    }))
    .sort((a, b) => a.place - b.place);

/**
 * Only the markers and the net, for a box that is too small for sentences.
 * @param {Server.PlaceView[]} bets
 * @returns {Server.PlaceView[]}
 */
export const inBrief = (bets) =>
  bets.map(({ place, stakes, net }) => ({
    place,
    stakes: stakes.map(({ hand, markers }) => ({ hand, stake: "0", markers })),
    net,
  }));
