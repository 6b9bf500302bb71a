// Works out, from counts alone, whether the bets on shared boxes need the dense arrangement.

import { isShared } from "./bets.js";
import { shortAmount } from "./formats.js";

// In pixels, at the smallest size that is easy to read.
const TEXT = 12;
const LINE = 15;
const DIGIT = 8;
const CARDS = 68;
const EMPTY_BOX = 56;
const LEAST_BOX = 72;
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
  if (!bets.length) return { hands: 1, width: EMPTY_BOX, hand: 0, rest: 0 };
  const stakes = bets.flatMap((bet) => bet.stakes);
  const wagers = bets.flatMap((bet) => bet.side_wagers ?? []);
  const kinds = new Set(wagers.map((wager) => wager.id)).size;
  const nets = bets.filter((bet) => bet.net).length;
  return {
    hands: bets[0].stakes.length,
    width: Math.max(LEAST_BOX, ...stakes.map(lineWidth)),
    hand: CARDS + LINE * (bets.length + (stakes.some((own) => own.result) ? 2 : 0)),
    rest: LINE * (2 + kinds + wagers.length + nets),
  };
}

/**
 * The arrangement, and each box's width in em.
 * Null if no box is shared, or if there is room for the usual arrangements.
 * @param {Server.PlaceView[][]} betsByBox
 * @param {Element} felt
 */
export function denseLayout(betsByBox, felt) {
  if (!betsByBox.some(isShared)) return null;
  const { clientWidth: width, clientHeight: height } = felt;
  const sizes = betsByBox.map(sizeOf);
  const fits = (widthOf, heightOf) =>
    sum(sizes.map(widthOf)) <= width && Math.max(...sizes.map(heightOf)) <= height * SHARE;
  const fitsSideBySide = fits(
    (box) => box.hands * box.width,
    (box) => box.hand + box.rest,
  );
  const fitsStacked = fits(
    (box) => box.width,
    (box) => box.hands * box.hand + box.rest,
  );
  if (fitsSideBySide || fitsStacked) return null;

  const isInRows = width / sizes.length < LEAST_COLUMN;
  const column = width / (isInRows ? 4 : sizes.length) / TEXT;
  const isNarrow = sum(sizes.map((box) => box.width)) > width * (isInRows ? 2 : 1);
  const words = ["dense terse stacked", isNarrow && "narrow", isInRows && "rows-of-4"];
  return { arrangement: words.filter(Boolean).join(" "), column };
}
