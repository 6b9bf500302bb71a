// Chooses the size of the cards, the boxes' columns and each box's form, without the browser.

import { sum } from "./lengths.js";
import { heightOfBox } from "./measuring.js";

// A box takes the first form that fits. felt-arrangements.css says what each word does.
function formOf(name) {
  const words = name.split(" ");
  const [terse, bare, aside, stacked, flat] = ["terse", "bare", "aside", "stacked", "flat"].map(
    (each) => words.includes(each),
  );
  return { terse, bare, aside, stacked, flat, classes: words.map((it) => `is-${it}`).join(" ") };
}

const SHAPES = ["aside", "upright", "stacked"];
const WHOLE_FORMS = SHAPES.map(formOf);
const TERSE_FORMS = ["terse", "terse bare"].flatMap((words) =>
  [...SHAPES, "stacked flat"].map((shape) => formOf(`${words} ${shape}`)),
);
const ALL_FORMS = [...WHOLE_FORMS, ...TERSE_FORMS];

// A card's em, over the text's. Cards shrink before the text goes below its least size.
const LARGEST_CARD = 1.25;
const SMALLEST_CARD = 0.8;
// In em of the text.
const COLUMN = { usual: 7, narrowest: 6, empty: 4.6, gap: 0.2 };
// More rows must make the cards this much larger to be worth it.
const WORTH_MORE_ROWS = 1.15;

/** The size of the text that goes with cards whose em is `size`. All are in pixels. */
export const textSizeFor = (size, leastText) =>
  Math.min(Math.max(size / LARGEST_CARD, leastText), size / SMALLEST_CARD);

/** Sizes to try, largest first. They lie far apart, so that cards seldom change their size. */
function* sizesFrom(largest, leastText) {
  for (let size = largest; size > leastText * 1.05; size *= 0.86) yield [size, WHOLE_FORMS];
  const least = Math.min(largest, leastText * 1.05);
  yield [least, WHOLE_FORMS];
  yield [least, ALL_FORMS];
  for (let size = leastText * SMALLEST_CARD; size > 0.5; size *= 0.96) yield [size, ALL_FORMS];
}

const isDealt = (boxes) => boxes.some((box) => box.hands.length);

/** Each column's width. In a single row, split boxes share the width that the others can spare. */
function columnsOf(boxes, across, width, card) {
  const room = width - COLUMN.gap * (across - 1);
  if (across < boxes.length) return Array(across).fill(room / across);
  const usual = boxes.map((box) => (box.isEmpty ? COLUMN.empty : COLUMN.usual) * Math.max(1, card));
  const splits = boxes.map((box) => Math.max(0, box.hands.length - 1));
  const forASplit = Math.min(Math.max(0, room - sum(usual)) / (sum(splits) || 1), COLUMN.usual);
  const shares = usual.map((least, index) =>
    isDealt(boxes) ? least + forASplit * splits[index] : 1,
  );
  return shares.map((share) => (share * room) / sum(shares));
}

/** The largest cards at which every box fits with `across` boxes to a row, if they beat `worthy`. */
function inRowsOf(across, boxes, room, { usual, leastText }, worthy) {
  const rows = Math.ceil(boxes.length / across);
  const largest = Math.max(
    leastText,
    Math.min(room.width / Math.max(2, across) / usual.width, room.height / rows / usual.height),
  );
  for (const [size, choices] of sizesFrom(largest, leastText)) {
    if (size <= worthy) break;
    const text = textSizeFor(size, leastText);
    const card = size / text;
    const columns = columnsOf(boxes, across, room.width / text, card);
    const height = (room.height / text - COLUMN.gap * (rows - 1)) / rows;
    const forms = [];
    let tallest = 0;
    for (const [index, box] of boxes.entries()) {
      const heightIn = (form) => heightOfBox(box, columns[index % across], card, form);
      const form = choices.find((each) => heightIn(each) <= height);
      if (!form) break;
      forms.push(form);
      tallest = Math.max(tallest, heightIn(form));
    }
    if (forms.length < boxes.length) continue;
    // A box is as tall as a usual one from the start, so that the row stays still as it fills.
    const rowHeight = isDealt(boxes) ? Math.min(height, usual.height * card) : 0;
    const spare = rows > 1 ? 0 : height - Math.max(tallest, rowHeight);
    const isCramped = forms.some((form) => form.terse) || size < leastText;
    return { size, text, card, columns, forms, rowHeight, spare, isCramped };
  }
  return null;
}

/**
 * How to lay `boxes` out in `room`, or null if there is no room. `size` and `text` are pixels, and
 * the other lengths are in em of the text.
 * @param boxes what `contentsOf` says of each
 * @param kind `usual` is the size of an ordinary box in em of its cards, and `leastText` is pixels
 */
export function arrange(boxes, room, kind) {
  if (!boxes.length || !room.width || !room.height) return null;
  const plans = [];
  for (const across of new Set([1, 2, 4].map((rows) => Math.ceil(boxes.length / rows)))) {
    const plan = inRowsOf(across, boxes, room, kind, (plans.at(-1)?.size ?? 0) * WORTH_MORE_ROWS);
    if (plan) plans.push(plan);
    // Boxes leave their places for more rows only when they would be hard to read.
    if (plan && room.width / across >= COLUMN.narrowest * kind.leastText) break;
  }
  return plans.at(-1) ?? null;
}
