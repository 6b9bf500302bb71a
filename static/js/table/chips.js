// Chips and Free Bet markers. Sizes are in em, so the font size around one sets its size.

import { element } from "./elements.js";
import { chipAmount, shortAmount, toCents, toDecimal } from "./formats.js";
import { word } from "./words.js";

/**
 * The casino's chips, in cents, smallest first.
 * @type {number[]}
 */
export const CHIPS = JSON.parse(document.getElementById("casino-chips").textContent).sort(
  (a, b) => a - b,
);

// The usual colours, from each value upwards. Where money has more noughts, so do these.
/** @type {[number, string][]} */
const COLOURS = [
  [500_000, "brown"],
  [100_000, "gold"],
  [50_000, "purple"],
  [10_000, "black"],
  [5000, "orange"],
  [2000, "green"],
  [1000, "blue"],
  [500, "red"],
  [100, "white"],
  [0, "pink"],
];
export const NOUGHTS = 10 ** Math.max(0, Math.floor(Math.log10(CHIPS[0] ?? 1)) - 2);

const colourOf = (cents) => COLOURS.find(([from]) => cents >= from * NOUGHTS)[1];

/** One chip with its value on its face: chip("25.00"). */
export function chip(value) {
  const label = chipAmount(value);
  return element(
    "span",
    { class: "chip", "data-colour": colourOf(toCents(value)), "data-length": label.length },
    element("b", {}, label),
  );
}

/** The fewest chips that make an amount, largest at the bottom. For the eye, not for counting. */
export function pile(value, tallest = 6) {
  const chips = [];
  let left = toCents(value);
  for (const cents of CHIPS.toReversed()) {
    for (; left >= cents && chips.length < tallest; left -= cents) chips.push(cents);
  }
  if (!chips.length) chips.push(left);
  return element(
    "span",
    { class: "pile", "aria-hidden": "true" },
    chips.map((cents) => chip(toDecimal(cents))),
  );
}

/** An amount with a small chip beside it. */
export function stake(value) {
  const largest = CHIPS.findLast((cents) => cents <= toCents(value)) ?? 0;
  const token = element("span", { class: "chip", "data-colour": colourOf(largest) });
  return element("span", { class: "stake" }, token, shortAmount(value));
}

export function marker({ reason, worth }) {
  const label = word(`marker_${reason}`, { worth: shortAmount(worth) });
  return element(
    "span",
    { class: "marker", role: "img", "aria-label": label, title: label, "data-marker": reason },
    element("small", {}, word("marker")),
    shortAmount(worth),
  );
}
