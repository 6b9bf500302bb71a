// Amounts the way a dealer reads a stack: a digit is so many chips.

import { CHIPS, NOUGHTS } from "../../table/chips.js";
import { shortAmount, toCents, toDecimal } from "../../table/formats.js";
import { word } from "../../table/words.js";
import { key, open, typing } from "../keys.js";

// How many chips each digit, from 0 to 9, stands for on each page.
const FIRST = [null, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const TEN_MORE = [10, 11, 12, 13, 14, 15, 16, 17, 18, 19];
const LARGE = [200, 20, 40, 60, 80, 100, 25, 30, 35, 50];

const RED_CHIP = 500 * NOUGHTS;

/**
 * The chip that the keys count, in cents. It is the red one, so that a key keeps its meaning when
 * the minimum changes, unless the minimum is less than one of those or more than a digit's worth.
 * @param {View} view
 */
function countedChip(view, least) {
  const chips = CHIPS.filter((cents) => cents % toCents(view.limits.smallest_chip) === 0);
  if (least < RED_CHIP) return chips.findLast((cents) => cents <= least) ?? least;
  return chips.find((cents) => cents >= RED_CHIP && least <= 9 * cents) ?? least;
}

/**
 * The keys of a panel that asks for an amount.
 * @param {View} view
 * @param {{title: string, box: number, least: string, most: string, choose: (amount: string) => Act}} asked
 */
export function amountKeys(view, { title, box, least, most, choose }) {
  const chip = countedChip(view, toCents(least));
  const page = (counts) =>
    counts
      .map((count, digit) => ({ pad: String(digit), cents: count * chip }))
      .filter(({ cents }) => cents >= Math.max(1, toCents(least)) && cents <= toCents(most))
      .map(({ pad, cents }) => ({ pad, cents, value: toDecimal(cents) }));
  const keysOf = (amounts) =>
    amounts.map(({ pad, value }) => key(pad, shortAmount(value), choose(value), { isLarge: true }));
  const turnTo = (pad, amounts, extras) => {
    if (!amounts.length) return [];
    const sizes = amounts.map(({ cents }) => cents);
    const [from, to] = [Math.min, Math.max].map((end) => shortAmount(toDecimal(end(...sizes))));
    const mode = () => ({ title, box, keys: keysOf(amounts) });
    return key(pad, from === to ? from : word("range", { from, to }), open(mode), extras);
  };
  return [
    keysOf(page(FIRST)),
    turnTo("+", page(TEN_MORE)),
    turnTo("*", page(LARGE), { letter: "M" }),
    key("Enter", word("other_amount"), open(typing({ title, kind: "amount", submit: choose }))),
  ].flat();
}
