// A slot's bets as they stand, and a change to part of them.

import { isAt } from "../slots.js";

export const NO_BET = { bet: "0", side_bets: {}, for_dealer: "0" };

/** @param {View} view */
export const isBetting = (view) => ["shuffle", "burn", "bets"].includes(view.console.stage);
/** @type {(view: View, slot: Slot) => typeof NO_BET} */
export const betOn = (view, slot) => view.console.bets.find(isAt(slot)) ?? NO_BET;

/**
 * Changes part of a slot's bets and keeps the rest. `changes` takes them as they now stand.
 * @type {(slot: Keyed, round: number, changes: (bet: typeof NO_BET) => Partial<typeof NO_BET>) => Act}
 */
export const amend = (slot, round, changes) => (session) => {
  const bet = betOn(session.view, slot);
  return session.send({ type: "bet", round, ...bet, ...slot, ...changes(bet) });
};
