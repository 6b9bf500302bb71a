// What the dealer's hands must do, where every box has one bet.

import { chip } from "../table/chips.js";
import { element } from "../table/elements.js";
import { chipAmount } from "../table/formats.js";
import { word } from "../table/words.js";

// Up to FEW tasks are whole sentences in a strip. More than MANY take the felt's place.
export const FEW = 4;
export const MANY = 14;

/** @param {Server.Task[]} tasks */
export function byBox(tasks) {
  const boxes = [...new Set(tasks.map((each) => each.box))];
  return boxes.map((box) =>
    element(
      "li",
      { class: "tasks", "data-tasks": box },
      element("b", { class: "tasks-box", "aria-hidden": "true" }, String(box)),
      tasks.filter((each) => each.box === box).map((each) => task(each, tasks.length)),
    ),
  );
}

/** @param {Server.Task} task */
export const wagerOf = ({ detail, total }) =>
  total ? word(detail ? "hand_has" : "has", { hand: detail, total }) : detail;

/** @param {Server.Task} due */
function task(due, count) {
  const { kind, text, short, chips, collect } = due;
  const about = wagerOf(due);
  const headline =
    count <= FEW
      ? [element("b", {}, text)]
      : [
          element("b", { "aria-hidden": "true" }, short),
          element("span", { class: "for-readers" }, text),
        ];
  return element(
    "div",
    { class: "task", "data-kind": kind },
    element("p", { class: "task-text" }, headline),
    about && element("small", {}, about),
    chips.length > 0 &&
      element("p", { class: "task-chips" }, chips.map(count > MANY ? stackInWords : stack)),
    collect && element("small", { class: "task-collect" }, collect),
  );
}

export const stackInWords = ({ chip: value, count }) =>
  element("span", { class: "stack" }, word("times", { count }), chipAmount(value));

const stack = ({ chip: value, count }) =>
  element("span", { class: "stack" }, word("times", { count }), chip(value));
