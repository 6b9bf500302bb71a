// A slot's bets as they stand.

import { shortAmount, toCents } from "../../table/formats.js";
import { isAt } from "../slots.js";

export const NO_BET = { bet: "0", side_bets: {}, for_dealer: "0" };

/** @param {View} view */
export const isBetting = (view) => ["shuffle", "burn", "bets"].includes(view.console.stage);
/** @type {(view: View, slot: Slot) => typeof NO_BET} */
export const betOn = (view, slot) => view.console.bets.find(isAt(slot)) ?? NO_BET;

/**
 * "25 + 5", or nothing if there is no bet.
 * @param {typeof NO_BET} stakes
 */
export const stakesOf = ({ bet, side_bets: sideBets }) =>
  [bet, ...Object.values(sideBets)].filter(toCents).map(shortAmount).join(" + ");
