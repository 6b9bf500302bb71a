// A frame of boxes. It rebuilds only a box that has changed, and touches only what differs in it.

import { arrange } from "./arranging.js";
import { box } from "./boxes.js";
import { element, patch, setAttribute } from "./elements.js";
import { Frame } from "./frame.js";
import { contentsOf } from "./measuring.js";

// In em: how much nearer to the dealer the end boxes are than the middle one.
const ARC = 1.6;

export class BoxRow {
  #frame;
  #kind;
  #cells = new Map();
  #onArranged;

  /** `onArranged` is told the em of the cards, in pixels. */
  constructor(frame, onArranged = (_size) => {}) {
    this.#frame = new Frame(frame, () => this.#arrange());
    this.#onArranged = onArranged;
  }

  /** `boxes` are what boxes.js draws. `kind` is as for `arrange`, and `arc` in it is 1, -1 or 0. */
  draw(boxes, kind) {
    const before = this.#cells;
    this.#cells = new Map(boxes.map((parts) => [parts.number, this.#cellFor(parts, before)]));
    const isSame = (cell, index) => cell === [...before.values()][index];
    const cells = [...this.#cells.values()];
    if (kind === this.#kind && cells.length === before.size && cells.every(isSame)) return;
    this.#kind = kind;

    const { content } = this.#frame;
    for (const [number, cell] of before) if (!this.#cells.has(number)) cell.element.remove();
    for (const [index, cell] of cells.entries()) {
      const there = content.children[index] ?? null;
      if (there !== cell.element) content.insertBefore(cell.element, there);
    }
    this.#arrange();
  }

  /** Whether the boxes would be hard to read in `room`. */
  isCrampedIn(room) {
    return Boolean(this.#planFor(room)?.isCramped);
  }

  #cellFor(parts, before) {
    const [cell, drawn] = [before.get(parts.number), JSON.stringify(parts)];
    if (cell?.drawn === drawn) return cell;
    const built = box(parts);
    const contents = contentsOf(built);
    if (cell) patch(cell.element.firstChild, built);
    return { drawn, contents, element: cell?.element ?? element("div", { class: "cell" }, built) };
  }

  #planFor(room) {
    const boxes = [...this.#cells.values()].map((cell) => cell.contents);
    return arrange(boxes, room, this.#kind);
  }

  #arrange() {
    const plan = this.#planFor(this.#frame.room);
    if (!plan) return;
    const { style, children } = this.#frame.content;
    style.setProperty("--card", `${plan.card.toFixed(3)}em`);
    style.gridTemplateColumns = plan.columns.map((width) => `${width.toFixed(2)}fr`).join(" ");
    style.gridAutoRows = `minmax(${plan.rowHeight.toFixed(2)}em, max-content)`;
    const arc = plan.spare >= ARC ? ARC * this.#kind.arc : 0;
    const middle = (children.length - 1) / 2;
    for (const [index, cell] of [...children].entries()) {
      setAttribute(cell, "class", `cell ${plan.forms[index].classes}`);
      const bend = middle ? 0.5 - ((index - middle) / middle) ** 2 : 0;
      cell.style.top = `${(bend * arc).toFixed(2)}em`;
    }
    this.#frame.setTextSize(plan.text);
    this.#onArranged(plan.size);
  }
}
