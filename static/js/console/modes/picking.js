// Choosing one of a list on the board, by arrows or by touch.

import { word } from "../../table/words.js";
import { key } from "../keys.js";

/**
 * The keys that move through a list of `count`, from the one that is `chosen`.
 * @type {(count: number, chosen: number, choose: (index: number) => void) => Key[]}
 */
function listKeys(count, chosen, choose) {
  const step = (pad, label, index, extras) => {
    const act = () => choose(Math.max(0, Math.min(count - 1, index)));
    return key(pad, label, act, { kind: "step", ...extras });
  };
  const steps = [
    step("*", word("earlier"), chosen - 1, { letter: "M", alias: "ArrowLeft" }),
    step("+", word("later"), chosen + 1, { alias: "ArrowRight" }),
    step("8", word("five_earlier"), chosen - 5),
    step("9", word("five_later"), chosen + 5),
  ];
  const taps = Array.from({ length: count }, (_, index) =>
    step(null, "", index, { alias: `item ${index}` }),
  );
  return [...steps.slice(0, count > 5 ? 4 : 2), ...taps];
}

/**
 * A mode with one of `items` chosen: the last, to begin with.
 * @template {Omit<Choice, "isChosen">} Item
 * @param {Item[]} items
 * @param {(item: Item) => Panel} panelFor
 * @param {string} whenEmpty
 * @returns {Mode}
 */
export function picking(items, panelFor, whenEmpty) {
  let chosen = items.length - 1;
  const choose = (index) => {
    chosen = index;
  };
  return () => {
    if (!items.length) return { title: whenEmpty, keys: [] };
    const { title, keys } = panelFor(items[chosen]);
    const list = items.map((item, index) => ({ ...item, isChosen: index === chosen }));
    return { title, list, keys: [...keys, ...listKeys(items.length, chosen, choose)] };
  };
}
