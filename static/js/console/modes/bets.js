// A box's bets as they stand, and a change to part of them.

export const NO_BET = { bet: "0", side_bets: {}, for_dealer: "0" };

/** @param {View} view */
export const isBetting = (view) => ["shuffle", "burn", "bets"].includes(view.console.stage);
/** @param {View} view */
export const betOn = (view, box) => view.console.bets.find((bet) => bet.box === box) ?? NO_BET;

/** Changes part of a box's bets and keeps the rest. `changes` takes them as they now stand. */
export const amend = (box, round, changes) => (session) => {
  const bet = betOn(session.view, box);
  return session.send({ type: "bet", round, ...bet, box, ...changes(bet) });
};
