// A part of the board. Its contents say how many ems they need, and it works out the arrangement
// and the type size from that, so the browser is never asked to lay anything out on trial.

import { element } from "../table/elements.js";
import { sum, widthInEm } from "../table/lengths.js";
import { word } from "../table/words.js";

/** @typedef {{wide: number, tall: number}} Extent In ems. */
/** @typedef {Extent & {node: HTMLElement}} Item */
/** @typedef {Extent & {rows: HTMLElement[], lines: number}} Table */
/** @typedef {{name: string, items?: Item[], table?: Table}} Contents */

// How many items may go side by side. A later choice must be this much larger to be worth it.
const ACROSS = [7, 4, 3, 2, 1, 10];
const WORTH_REARRANGING = 1.15;
const GAP = 0.25;
// Small letters are rounded to whole pixels, which makes a line a little wider than it measures.
const ROUNDING = 1.04;

/** A line's width in ems. */
export const textWidth = (text, weight) => widthInEm(text, weight) * ROUNDING;

export class SizedList {
  #frame;
  #largest;
  /** @type {Contents} */
  #contents = null;
  #shape = "";
  /** The frame's size in pixels, as last seen in each shape. */
  #rooms = new Map();
  #observer;

  /** `largest` is the largest type size, in pixels. */
  constructor(frame, largest) {
    this.#frame = frame;
    this.#largest = largest;
    this.#observer = new ResizeObserver(([{ contentRect }]) => {
      this.#rooms.set(this.#shape, contentRect).set("latest", contentRect);
      this.#size();
    });
  }

  /**
   * `shape` names whatever decides the frame's height.
   * @type {(contents: Contents | null, shape: string) => void}
   */
  draw(contents, shape) {
    this.#contents = contents;
    if (shape !== this.#shape) {
      // This shape's size may be out of date. Observing afresh reports it even if nothing moves.
      this.#observer.disconnect();
      this.#observer.observe(this.#frame);
    }
    this.#shape = shape;
    if (!contents) return this.#frame.replaceChildren();
    const { name, items, table } = contents;
    const drawn = this.#frame.firstElementChild;
    if (drawn?.dataset.board !== name || drawn.matches("table") !== Boolean(table)) {
      const attributes = { "aria-label": word(name), "data-board": name };
      this.#frame.replaceChildren(
        table ? element("table", attributes, element("tbody")) : element("ul", attributes),
      );
    }
    const list = this.#frame.firstElementChild;
    patch(table ? list.firstElementChild : list, table?.rows ?? items.map((each) => each.node));
    this.#size();
  }

  #size() {
    const room = this.#rooms.get(this.#shape) ?? this.#rooms.get("latest");
    if (!this.#contents || !room?.height) return;
    const { items, table } = this.#contents;
    /** @param {Extent} extent */
    const typeFor = ({ wide, tall }) =>
      Math.min(this.#largest, room.width / wide, room.height / tall);
    let best = { across: 1, type: table ? typeFor(table) : 0 };
    for (const count of table ? [] : ACROSS) {
      const across = Math.min(count, items.length);
      const type = typeFor(gridOf(items, across));
      if (type > best.type * WORTH_REARRANGING) best = { across, type };
    }
    const { style } = this.#frame.firstElementChild;
    // Few sizes, so that the browser has each one's letters ready.
    style.fontSize = `${Math.floor(best.type * 2) / 2}px`;
    style.gridTemplateColumns = `repeat(${best.across}, auto)`;
  }
}

/** @type {(items: Item[], across: number) => Extent} */
function gridOf(items, across) {
  const [columns, rows] = [[], []];
  items.forEach(({ wide, tall }, index) => {
    const [column, row] = [index % across, Math.floor(index / across)];
    columns[column] = Math.max(columns[column] ?? 0, wide + GAP);
    rows[row] = Math.max(rows[row] ?? 0, tall + GAP);
  });
  return { wide: sum(columns) - GAP, tall: sum(rows) - GAP };
}

/** Leaves alone the children that have not changed. */
function patch(parent, children) {
  const drawn = [...parent.children];
  children.forEach((child, index) => {
    if (!drawn[index]) parent.append(child);
    else if (!drawn[index].isEqualNode(child)) drawn[index].replaceWith(child);
  });
  for (const spare of drawn.slice(children.length)) spare.remove();
}
