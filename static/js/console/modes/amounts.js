// Amounts the way a dealer reads a stack: a digit is so many chips of the table's minimum.

import { shortAmount, toCents, toDecimal } from "../../table/formats.js";
import { word } from "../../table/words.js";
import { key, open, typing } from "../keys.js";

// How many of the minimum each digit, from 0 to 9, stands for on each page.
const FIRST = [null, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const TEN_MORE = [10, 11, 12, 13, 14, 15, 16, 17, 18, 19];
const LARGE = [200, 20, 40, 60, 80, 100, 25, 30, 35, 50];

/** The keys of a panel that asks for an amount. `choose` gives the act for one. */
export function amountKeys({ title, box, least, most, choose }) {
  const page = (counts) =>
    counts
      .map((count, digit) => ({ pad: String(digit), cents: count * toCents(least) }))
      .filter(({ cents }) => cents > 0 && cents <= toCents(most))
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
