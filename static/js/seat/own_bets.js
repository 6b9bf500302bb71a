// Which bets are this player's. The server gives stakes for no others.

import { betsOn, FRONT } from "../table/bets.js";

/** @param {{place?: number}} bet */
export const isBehind = (bet) => bet.place > FRONT;

/**
 * Those that the player has a bet on, in front or behind.
 * @param {Server.Felt} felt
 */
export const ownBoxes = (felt) => felt?.boxes.filter((box) => betsOn(box).length > 0) ?? [];

/** @param {Server.Felt} felt */
export const dealtBets = (felt) =>
  ownBoxes(felt).flatMap((box) => betsOn(box).map((bet) => ({ ...bet, box: box.box })));

/**
 * In the round in play, or else down for the next.
 * @param {View} view
 * @returns {{box: number, place?: number}[]}
 */
export const liveBets = ({ felt, seat }) => (felt && !felt.is_over ? dealtBets(felt) : seat.bets);

/** @param {View} view */
export const boxesBehind = (view) =>
  liveBets(view)
    .filter(isBehind)
    .map((bet) => bet.box);
