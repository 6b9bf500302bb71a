// What was paid and taken earlier in the round. It has a band of its own under the board, with a
// column for each box, so that it is never read as something still to do.

import { element } from "../table/elements.js";
import { most, sum } from "../table/lengths.js";
import { word } from "../table/words.js";
import { extentOf, heading, headingWidth, placeName } from "./by-place.js";
import { textWidth } from "./sizing.js";
import { isAt, isBehind } from "./slots.js";

// Beside the names of the places, more columns than this leave no room for a reason.
const MOST_BOXES_WITH_REASONS = 5;

const rising = (values) => [...new Set(values)].sort((one, other) => one - other);

/** @type {(settled: Server.Settled[]) => import("./sizing.js").Table} */
export function settledTable(settled) {
  const boxes = rising(settled.map((each) => each.box));
  const places = rising(settled.map((each) => each.place));
  const at = (box, place) => settled.filter(isAt({ box, place }));
  const names = [word("settled"), ...(settled.some(isBehind) ? places.map(placeName) : [""])];
  const showsWhy = places.length === 1 || boxes.length <= MOST_BOXES_WITH_REASONS;
  const entry = ({ text, why }) =>
    element("p", {}, element("span", {}, text), showsWhy && element("small", {}, why));
  const head = element(
    "tr",
    {},
    heading("col", names[0]),
    boxes.map((box) => heading("col", word("box", { box }))),
  );
  const rows = places.map((place, index) =>
    element(
      "tr",
      {},
      names[index + 1] ? heading("row", names[index + 1]) : element("td"),
      boxes.map((box) => element("td", { "data-settled": box }, at(box, place).map(entry))),
    ),
  );
  const lines = 1 + sum(places.map((place) => most(boxes.map((box) => at(box, place).length))));
  const widthOf = (box) =>
    most(settled.filter((each) => each.box === box).map((each) => textWidth(each.text)));
  const columns = [most(names.map(headingWidth)), ...boxes.map(widthOf)];
  return { rows: [head, ...rows], lines, ...extentOf(columns, lines, rows.length + 1) };
}
