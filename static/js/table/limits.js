// A side bet takes the table's limits, unless its rule set gives it its own.

/** @param {View} view */
export const sideLimits = ({ limits }, _id) => ({
  least: limits.min_side_bet,
  most: limits.max_side_bet,
});
