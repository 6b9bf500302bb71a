// The table's limits hold, unless a side bet has its own or a player has kept an older minimum.

/** @param {View} view */
export const betLimits = ({ limits }, box) => ({
  least: limits.kept_minimums?.[box] ?? limits.min_bet,
  most: limits.max_bet,
});

/** @param {View} view */
export function sideLimits({ limits }, id) {
  const [least, most] = limits.side_bets?.[id] ?? [limits.min_side_bet, limits.max_side_bet];
  return { least, most };
}

/**
 * From the least that any side bet takes to the most.
 * @param {View} view
 */
export function widestSideLimits(view) {
  const all = Object.keys(view.side_bets).map((id) => sideLimits(view, id));
  const inOrder = (end) => all.map((each) => each[end]).sort((a, b) => Number(a) - Number(b));
  return all.length
    ? { least: inOrder("least")[0], most: inOrder("most").at(-1) }
    : sideLimits(view);
}
