// The board's tiles, for when there is nothing to pay. Sizes in ems follow console-board.css.

import { element } from "../table/elements.js";
import { most, sum } from "../table/lengths.js";
import { textWidth } from "./sizing.js";

/** @typedef {import("./sizing.js").Item} Item */

const LINE = 1.2;
const SIZES = { small: 0.8, b: 1, span: 0.85 };
const PADDING = { wide: 1.4, tall: 0.6 };
// A tile cuts longer lines short, and a wide one wraps them.
const WIDEST = { cut: 9, wrapped: 40 };
// Words do not fill a wrapped line.
const FILLED = 0.85;

/** @type {(caption: string, attributes: object, headline: string, ...more: string[]) => Item} */
export function tile(caption, attributes, headline, ...more) {
  const lines = [["small", caption], ["b", headline], ...more.map((text) => ["span", text])]
    .filter(([, text]) => text)
    .map(([tag, text]) => {
      const wide = SIZES[tag] * textWidth(text, tag === "b" ? "bold" : "normal");
      const count = attributes["data-wide"] ? Math.ceil(wide / WIDEST.wrapped / FILLED) : 1;
      return { node: element(tag, {}, text), wide, tall: SIZES[tag] * LINE * count };
    });
  const widest = attributes["data-wide"] ? WIDEST.wrapped : WIDEST.cut;
  const nodes = lines.map((line) => line.node);
  return {
    node: element("li", { class: "tile", ...attributes }, nodes),
    wide: Math.max(5, PADDING.wide + Math.min(widest, most(lines.map((line) => line.wide)))),
    tall: PADDING.tall + sum(lines.map((line) => line.tall)),
  };
}

/** @type {(choice: Choice, index: number) => Item} */
export function choice({ label, place, isChosen }, index) {
  const attributes = {
    class: "choice",
    type: "button",
    "data-press": `item ${index}`,
    "aria-pressed": `${isChosen}`,
  };
  const face = element("b", {}, label);
  const node = element("li", {}, element("button", attributes, face, element("small", {}, place)));
  const wide = Math.max(textWidth(label, "bold"), SIZES.small * textWidth(place, "bold"));
  return { node, wide: wide + 1, tall: 2.8 };
}
