// What the dealer's hands must do, where every box has one bet. Sizes in ems follow
// console-board.css.

import { chip } from "../table/chips.js";
import { element } from "../table/elements.js";
import { chipAmount } from "../table/formats.js";
import { most, sum } from "../table/lengths.js";
import { word } from "../table/words.js";
import { textWidth } from "./sizing.js";

// Up to FEW tasks are whole sentences in a strip. More than MANY take the felt's place.
export const FEW = 4;
export const MANY = 14;

const LINE = 1.15;
const SMALL = 0.8;
const HEADLINE = 1.1;
const BOX_NUMBER = 1.85;
const CHIP = 1.9;
// Chips that are counted out in words wrap at this width.
const WIDEST_WORDS = 10.5;

/** @typedef {import("./sizing.js").Item} Item */

/** @type {(tasks: Server.Task[]) => Item[]} */
export function byBox(tasks) {
  const boxes = [...new Set(tasks.map((each) => each.box))];
  return boxes.map((box) => {
    const own = tasks.filter((each) => each.box === box).map((each) => task(each, tasks.length));
    const number = element("b", { class: "tasks-box", "aria-hidden": "true" }, String(box));
    const nodes = own.map((each) => each.node);
    return {
      node: element("li", { class: "tasks", "data-tasks": box }, number, nodes),
      wide: BOX_NUMBER + sum(own.map((each) => each.wide)),
      tall: most(own.map((each) => each.tall)),
    };
  });
}

/** @param {Server.Task} task */
export const wagerOf = ({ detail, total }) =>
  total ? word(detail ? "hand_has" : "has", { hand: detail, total }) : detail;

/** @type {(due: Server.Task, count: number) => Item} */
function task(due, count) {
  const { kind, text, short, chips, collect } = due;
  const about = wagerOf(due);
  const lines = [
    count <= FEW ? headline(text) : headline(short, text),
    about && smallPrint(about),
    chips.length > 0 && (count > MANY ? chipsInWords(chips) : chipsDrawn(chips)),
    collect && smallPrint(collect, { class: "task-collect" }),
  ].filter(Boolean);
  const nodes = lines.map((line) => line.node);
  return {
    node: element("div", { class: "task", "data-kind": kind }, nodes),
    wide: 1.1 + most(lines.map((line) => line.wide)),
    tall: 0.3 + sum(lines.map((line) => line.tall)),
  };
}

/** @type {(text: string, inFull?: string) => Item} */
const headline = (text, inFull) => ({
  node: element(
    "p",
    { class: "task-text" },
    element("b", { "aria-hidden": inFull && "true" }, text),
    inFull && element("span", { class: "for-readers" }, inFull),
  ),
  wide: HEADLINE * textWidth(text, "bold"),
  tall: HEADLINE * LINE,
});

/** @type {(text: string, attributes?: object) => Item} */
const smallPrint = (text, attributes = {}) => ({
  node: element("small", attributes, text),
  wide: SMALL * textWidth(text),
  tall: SMALL * LINE,
});

/** @type {(chips: Server.Stack[]) => Item} */
const chipsDrawn = (chips) => ({
  node: element("p", { class: "task-chips" }, chips.map(stack)),
  wide: sum(chips.map((each) => SMALL * textWidth(word("times", each), "bold") + CHIP + 0.5)),
  tall: CHIP + 0.2,
});

/** @type {(chips: Server.Stack[]) => Item} */
function chipsInWords(chips) {
  const lines = [0];
  for (const wide of chips.map(widthInWords)) {
    if (lines.at(-1) + wide > WIDEST_WORDS) lines.push(0);
    lines[lines.length - 1] += wide;
  }
  return {
    node: element("p", { class: "task-chips in-words" }, chips.map(stackInWords)),
    wide: lines.length > 1 ? WIDEST_WORDS : lines[0],
    tall: lines.length * SMALL * LINE,
  };
}

/** @param {Server.Stack} stack */
const inWords = (stack) => word("times", stack) + chipAmount(stack.chip);

/**
 * With the gap that follows it.
 * @param {Server.Stack} stack
 */
export const widthInWords = (stack) => SMALL * textWidth(inWords(stack), "bold") + 0.6;

export const stackInWords = (stack) => element("span", { class: "stack" }, inWords(stack));

const stack = ({ chip: value, count }) =>
  element("span", { class: "stack" }, word("times", { count }), chip(value));
