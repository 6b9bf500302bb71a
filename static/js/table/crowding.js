// Chooses how to lay out shared boxes from counts alone. Trying each way would take too long.

import { shortAmount } from "./formats.js";

// In pixels, at the smallest size that is easy to read.
const TEXT = 12;
const LINE = 15;
const DIGIT = 8;
const CARDS = 68;
const EMPTY_BOX = 56;
const LEAST_BOX = 72;
const SENTENCE = 135;
const WRAPPED_SENTENCE = 100;
// The boxes' share of the felt's height.
const SHARE = 0.7;
// With less width than this for each, the boxes go in two rows.
const LEAST_COLUMN = 70;

const sum = (numbers) => numbers.reduce((all, each) => all + each, 0);

/** @param {Server.StakeView} own */
function lineWidth({ stake, markers = [], result }) {
  const amounts = [Number(stake) ? stake : null, ...markers.map((each) => each.worth), result?.net];
  const digits = amounts.filter(Boolean).map((each) => shortAmount(each).length + 0.7);
  return (3 + sum(digits)) * DIGIT;
}

/** @param {Server.PlaceView[]} bets */
function sizeOf(bets) {
  if (!bets.length) return { hands: 1, width: EMPTY_BOX, hand: 0, rest: 0, hasResult: false };
  const stakes = bets.flatMap((bet) => bet.stakes);
  const wagers = bets.flatMap((bet) => bet.side_wagers ?? []);
  const kinds = new Set(wagers.map((wager) => wager.id)).size;
  const nets = bets.filter((bet) => bet.net).length;
  const hasResult = stakes.some((own) => own.result);
  return {
    hands: bets[0].stakes.length,
    width: Math.max(LEAST_BOX, ...stakes.map(lineWidth)),
    hand: CARDS + LINE * (bets.length + (hasResult ? 2 : 0)),
    rest: LINE * (2 + kinds + wagers.length + nets),
    hasResult,
  };
}

/**
 * `roomy` is the plainest of the usual arrangements that is likely to fit, if any is. `dense`
 * always fits, with each box `column` em wide.
 * @param {Server.PlaceView[][]} betsByBox
 * @param {Element} felt
 */
export function sharedLayout(betsByBox, { clientWidth: width, clientHeight: height }) {
  const sizes = betsByBox.map(sizeOf);
  const fits = (arrangement) => {
    const isStacked = arrangement.includes("stacked");
    const sentence = arrangement.includes("narrow") ? WRAPPED_SENTENCE : SENTENCE;
    const widthOf = (box) =>
      (isStacked ? 1 : box.hands) * Math.max(box.width, box.hasResult ? sentence : 0);
    const heightOf = (box) => (isStacked ? box.hands : 1) * box.hand + box.rest;
    return sum(sizes.map(widthOf)) <= width && Math.max(...sizes.map(heightOf)) <= height * SHARE;
  };
  const isInRows = width / sizes.length < LEAST_COLUMN;
  const isNarrow = sum(sizes.map((box) => box.width)) > width * (isInRows ? 2 : 1);
  const words = ["dense terse stacked", isNarrow && "narrow", isInRows && "rows-of-4"];
  return {
    roomy: ["arc", "narrow", "narrow stacked"].find(fits),
    dense: words.filter(Boolean).join(" "),
    column: width / (isInRows ? 4 : sizes.length) / TEXT,
  };
}
