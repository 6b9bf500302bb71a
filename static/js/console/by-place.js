// The board where boxes have bets behind. Each place keeps a row or a column of its own, so no
// place's number ever stands beside an amount. A table's height is a count of its lines.
// Sizes in ems follow console-by-place.css.

import { element } from "../table/elements.js";
import { most, sum } from "../table/lengths.js";
import { word } from "../table/words.js";
import { textWidth } from "./sizing.js";
import { boxesOf, FRONT, isAt, placesOf, slotOf } from "./slots.js";
import { stackInWords, wagerOf, widthInWords } from "./tasks.js";

/** @typedef {import("./sizing.js").Table} Table */
/** @typedef {Placed & {name: string, text?: string, more?: string, isDone?: boolean}} Entry */

const LINE = 1.15;
const SPACING = 0.2;
const PADDING = 0.7;
const LEAST_NAME = 4.1;
const BOX_NUMBER = 1.2;

export const placeName = (place) => word(place === FRONT ? "front" : "place", { place });
const line = (attributes, ...parts) => element("p", attributes, parts.flat());
export const heading = (scope, text) => element("th", { scope }, text);
const distinct = (values) => [...new Set(values)];
export const headingWidth = (text) => 0.85 * textWidth(text, "bold");

/**
 * `columns` are the widths of what is in them.
 * @type {(columns: number[], lines: number, rows: number) => import("./sizing.js").Extent}
 */
export const extentOf = (columns, lines, rows) => ({
  wide: sum(columns) + columns.length * (PADDING + SPACING) + SPACING,
  tall: lines * LINE + (rows + 1) * SPACING,
});

/**
 * Who is where: a column for each box, as on the felt, and a row for each place.
 * @type {(view: View, entries: Entry[]) => Table}
 */
export function seating(view, entries) {
  const last = Math.max(...entries.map((each) => slotOf(each).place));
  const parts = ["name", "text", "more"].filter((part) => entries.some((each) => each[part]));
  const cell = (slot) => {
    const entry = entries.find(isAt(slot));
    const attributes = { "data-filled": Boolean(entry), "data-done": entry?.isDone };
    return element(
      "td",
      attributes,
      parts.map((part) => line({ class: `entry-${part}` }, entry?.[part])),
    );
  };
  const boxes = boxesOf(view);
  const rows = placesOf(view, last).map((place) =>
    element(
      "tr",
      {},
      heading("row", placeName(place)),
      boxes.map((box) => cell({ box, place })),
    ),
  );
  const head = element(
    "tr",
    {},
    element("td"),
    boxes.map((box) => heading("col", word("box", { box }))),
  );
  const widthOf = (entry) => Math.max(textWidth(entry.text, "bold"), textWidth(entry.more));
  const columns = [
    most(placesOf(view, last).map(placeName).map(headingWidth)),
    ...boxes.map((box) =>
      most([LEAST_NAME, ...entries.filter((each) => each.box === box).map(widthOf)]),
    ),
  ];
  const lines = 1 + rows.length * parts.length;
  return { rows: [head, ...rows], lines, ...extentOf(columns, lines, rows.length + 1) };
}

/**
 * A row for each box and a column for each place, so that it reads in the order of payment. Each
 * wager has a line across its box. Chips are counted out if that keeps within `room` lines.
 * @type {(view: View, tasks: Server.Task[], room: number) => Table}
 */
export function payments(view, tasks, room) {
  const last = Math.max(view.console.bets_per_box, ...tasks.map((task) => task.place));
  const places = placesOf(view, last).reverse();
  const groups = distinct(tasks.map((task) => task.box))
    .flatMap((box) => rowsIn(tasks.filter((task) => task.box === box)))
    .map((group) => ({
      group,
      wagers: wagersIn(group),
      hasHead: group.some((task) => task.whose || task.is_earlier || alsoCollects(task)),
    }));
  const wagers = groups.flatMap((each) => each.wagers);
  const plain = 1 + wagers.length + groups.filter((each) => each.hasHead).length;
  const paid = wagers.filter(hasChips).length;
  const showsChips = plain + paid <= room;
  const head = element(
    "tr",
    {},
    heading("col", word("box_heading")),
    element("td"),
    places.map((place) => heading("col", placeName(place))),
  );
  const rows = groups.map((each) => boxRow(each, places, showsChips));
  const labels = tasks.flatMap((task) => [wagerOf(task), task.is_earlier && word("earlier_round")]);
  const columns = [
    Math.max(BOX_NUMBER, headingWidth(word("box_heading"))),
    most(labels.map((text) => textWidth(text))),
    ...places.map((place) =>
      placeWidth(
        tasks.filter((task) => task.place === place),
        showsChips,
      ),
    ),
  ];
  const lines = plain + (showsChips ? paid : 0);
  return { rows: [head, ...rows], lines, ...extentOf(columns, lines, rows.length + 1) };
}

/** @type {(tasks: Server.Task[], showsChips: boolean) => number} */
function placeWidth(tasks, showsChips) {
  const badge = 0.8 * textWidth(word("collect", { markers: 0 }), "bold") + 0.9;
  return most([
    7 - PADDING,
    ...tasks.map((task) => textWidth(inBrief(task), "bold")),
    ...(showsChips ? tasks.map((task) => sum(task.chips.map(widthInWords))) : []),
    tasks.some(alsoCollects) ? LEAST_NAME + badge : 0,
  ]);
}

/**
 * One box's rows. What earlier rounds left goes apart, and no place of a row is two people's.
 * @type {(tasks: Server.Task[]) => Server.Task[][]}
 */
function rowsIn(tasks) {
  const rows = [];
  for (const task of tasks) {
    const agrees = (other) =>
      other.is_earlier === task.is_earlier &&
      (other.place !== task.place || other.whose === task.whose);
    const row = rows.find((each) => each.every(agrees));
    if (row) row.push(task);
    else rows.push([task]);
  }
  return rows.sort((one, other) => Number(one[0].is_earlier) - Number(other[0].is_earlier));
}

/**
 * Whether markers go with its chips. At a balance table, collecting is the whole task.
 * @param {Server.Task} task
 */
const alsoCollects = (task) => task.markers > 0 && task.kind !== "marker";

/** @param {Server.Task[]} wager */
const hasChips = (wager) => wager.some((task) => task.chips.length);

/**
 * The tasks that share a line, one for each place at most. The front is on every hand, so it leads.
 * @type {(tasks: Server.Task[]) => Server.Task[][]}
 */
function wagersIn(tasks) {
  const wagers = [];
  for (const task of [...tasks].sort((one, other) => one.place - other.place)) {
    const isItsLine = (wager) =>
      wagerOf(wager[0]) === wagerOf(task) && wager.every(({ place }) => place !== task.place);
    const wager = wagers.find(isItsLine);
    if (wager) wager.push(task);
    else wagers.push([task]);
  }
  return wagers;
}

function boxRow({ group, wagers, hasHead }, places, showsChips) {
  const column = (attributes, head, lineFor, chipsFor = (_wager) => []) =>
    element(
      "td",
      attributes,
      hasHead && line({ class: "entry-head" }, head),
      wagers.flatMap((wager) => [
        lineFor(wager),
        showsChips && hasChips(wager) && line({ class: "counted" }, chipsFor(wager)),
      ]),
    );
  const cell = (place) => {
    const isOwn = (task) => task.place === place;
    return column(
      { "data-pays": place, "data-filled": group.some(isOwn) },
      headOf(group.filter(isOwn)),
      (wager) => taskLine(wager.find(isOwn)),
      (wager) => wager.find(isOwn)?.chips.map(stackInWords) ?? [],
    );
  };
  const { box, is_earlier: isEarlier } = group[0];
  return element(
    "tr",
    { "data-tasks": box },
    element("th", { scope: "row", class: "box-paid" }, String(box)),
    column({ class: "wagers" }, isEarlier ? word("earlier_round") : [], (wager) =>
      line({}, wagerOf(wager[0])),
    ),
    places.map(cell),
  );
}

/**
 * Whose bet it is, and the markers to collect from all its hands.
 * @param {Server.Task[]} tasks
 */
function headOf(tasks) {
  const markers = tasks.filter(alsoCollects).reduce((sum, task) => sum + task.markers, 0);
  const badge = { class: "to-collect", "aria-hidden": "true" };
  return [
    tasks.length > 0 && element("span", { class: "entry-name" }, tasks[0].whose),
    markers > 0 && element("small", badge, word("collect", { markers })),
  ];
}

/** @param {Server.Task} task */
const inBrief = (task) =>
  task.markers && !alsoCollects(task) ? word("collect", task) : task.short;

/** @param {Server.Task} [task] */
function taskLine(task) {
  if (!task) return line({});
  const { kind, text, collect } = task;
  const inFull = [text, wagerOf(task), collect].filter(Boolean).join(". ");
  return line(
    { class: "task", "data-kind": kind },
    element("span", { class: "for-readers" }, inFull),
    element("b", { class: "task-text", "aria-hidden": "true" }, inBrief(task)),
  );
}
