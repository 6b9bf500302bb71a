// Draws the felt for the seat, the console, the pit and the replay. It knows no rules.

import { betsOn, isShared, placedOn } from "./bets.js";
import { box, dealersSide } from "./boxes.js";
import { sharedLayout } from "./crowding.js";
import { element } from "./elements.js";
import { fit } from "./fitting.js";

// Ways to lay the boxes out, plainest first. felt-arrangements.css says what each word does.
const ARRANGEMENTS = {
  table: [
    ...["arc", "narrow", "stacked", "rows-of-4", "narrow stacked", "stacked rows-of-4"],
    ...[
      "stacked rows-of-2",
      "terse narrow stacked",
      "terse stacked",
      "terse stacked rows-of-4",
      "terse stacked flat rows-of-4",
    ],
  ],
  own: [
    ...["row", "aside", "flat aside", "stacked", "stacked flat", "rows-of-2", "aside rows-of-1"],
    ...[
      "narrow",
      "narrow stacked",
      "terse",
      "terse narrow stacked",
      "terse stacked",
      "terse stacked flat",
      "terse rows-of-1",
    ],
  ],
  neighbours: ["row", "rows-of-2", "terse", "terse stacked", "terse rows-of-2", "terse rows-of-1"],
  dealer: ["row", "flat"],
};
// An ordinary box before scaling, in pixels. Leaving room for one keeps cards a steady size.
const USUAL_BOX = { width: 124, height: 196 };
const USUAL_HAND_HEIGHT = 122;
const DEALERS_HEIGHT = 92;
// In pixels. Cards shrink before a figure goes below this.
const LEAST_TEXT = 12.1;
// At this scale, the dense arrangement's 20px figures are easy to read.
const DENSE_SCALE = 0.6;

/** Neighbours keep to their own side of the seat, until there are more than three on it. */
function countOnLeft(neighbours, ownBox) {
  const beyond = neighbours.filter((number) => number > ownBox).length;
  return Math.min(Math.max(beyond, neighbours.length - 3), 3);
}

export class Felt {
  #element;
  #seenBy;
  #frames;
  #drawn = "";
  #seen = null;
  #betsByBox = [];

  /**
   * Fills `container`, which must have a height of its own. Box 1 is on the dealer's left, so it
   * is at the left when `seenBy` is "dealer", and at the right when it is "players".
   */
  constructor(container, { seenBy = "players" } = {}) {
    this.#element = container;
    this.#seenBy = seenBy;
    const frame = (name) => [name, element("div", { class: `frame felt-${name}` })];
    this.#frames = Object.fromEntries(["left", "dealer", "right", "boxes"].map(frame));
    container.classList.add("felt");
    container.dataset.seenBy = seenBy;
    container.append(...Object.values(this.#frames));
    const resizing = new ResizeObserver(() => this.#fit());
    for (const each of Object.values(this.#frames)) resizing.observe(each);
  }

  /**
   * `view` needs `felt`, and may have `box_count` and `side_bets` (names by id).
   * bets:     on the layout for the next round. Any bet sweeps a finished round away.
   * selected: a box to outline.
   * seat:     {large}, to draw the `large` boxes large and the rest beside the dealer.
   * @param {Partial<View>} view
   */
  draw(view, { bets = [], selected = null, seat = null } = {}) {
    const felt = view.felt?.is_over && bets.length ? null : view.felt;
    const drawn = JSON.stringify([felt, view.box_count, bets, selected, seat]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;

    const dealtTo = (number) => felt?.boxes.find((each) => each.box === number);
    const betsOf = (number) =>
      dealtTo(number) ? betsOn(dealtTo(number)) : placedOn(number, bets, view.side_bets ?? {});
    const drawBox = (number) =>
      box(number, {
        dealt: dealtTo(number),
        bets: betsOf(number),
        isSelected: number === selected,
      });
    const count = Math.max(view.box_count ?? 7, ...(felt?.boxes ?? []).map((each) => each.box));
    const numbers = Array.from({ length: count }, (_, index) => index + 1);
    if (this.#seenBy === "players") numbers.reverse();
    const large = numbers.filter((number) => !seat || seat.large.includes(number));
    const small = numbers.filter((number) => !large.includes(number) && dealtTo(number));
    const onLeft = large.length ? countOnLeft(small, large[0]) : small.length;

    this.#betsByBox = large.map(betsOf);
    // A page may give such a felt more room. It stays, so that the page does not jump each round.
    if (this.#betsByBox.some(isShared)) this.#element.toggleAttribute("data-shares-boxes", true);
    this.#element.toggleAttribute("data-seat", Boolean(seat));
    this.#fill("boxes", large.map(drawBox));
    this.#fill("left", small.slice(0, onLeft).map(drawBox));
    this.#fill("right", small.slice(onLeft).map(drawBox));
    this.#fill("dealer", dealersSide(felt));
    this.#bendIntoAnArc();
    this.#fit();
    this.#dealInNewCards(felt);
  }

  #fill(name, parts) {
    this.#frames[name].replaceChildren(element("div", { class: "fitted" }, parts));
  }

  #bendIntoAnArc() {
    const boxes = [...this.#frames.boxes.firstElementChild.children];
    const middle = (boxes.length - 1) / 2;
    for (const [index, each] of boxes.entries()) {
      each.style.setProperty("--bend", middle && ((index - middle) / middle) ** 2);
    }
  }

  #fitBoxes(isCrowded, only = null) {
    this.#element.toggleAttribute("data-crowded", isCrowded);
    const { boxes } = this.#frames;
    const { clientWidth: width, clientHeight: height } = boxes;
    const count = boxes.firstElementChild?.children.length ?? 0;
    const isSeat = this.#element.hasAttribute("data-seat");
    const across = Math.max(2, width > height * 1.5 ? count : Math.min(count, 4));
    return fit(boxes, {
      largest: Math.min(
        width / (across * USUAL_BOX.width),
        height / (isSeat ? USUAL_HAND_HEIGHT * 1.1 : USUAL_BOX.height),
      ),
      arrangements: only ? [only] : ARRANGEMENTS[isSeat ? "own" : "table"],
      leastText: LEAST_TEXT,
    });
  }

  /** When the boxes are hard to read, the dealer's cards and the neighbours give up some room. */
  #fitUnshared() {
    const roomy = this.#fitBoxes(false);
    return roomy.isCramped ? this.#fitBoxes(true) : roomy;
  }

  #fitShared() {
    const { boxes } = this.#frames;
    const { roomy, dense, column } = sharedLayout(this.#betsByBox, this.#element);
    const usual = roomy && this.#fitBoxes(false, roomy);
    if (usual && !usual.isCramped) return usual;

    this.#element.toggleAttribute("data-crowded", true);
    this.#element.toggleAttribute("data-dense", true);
    const fitWith = (ems) => {
      boxes.style.setProperty("--column", String(ems));
      return fit(boxes, { largest: 1, arrangements: [dense] });
    };
    const fitted = fitWith(column);
    // Smaller text leaves room for longer lines, and they win back some of its size.
    const shortfall = DENSE_SCALE / fitted.scale;
    return fitted.scale && shortfall > 1.1 ? fitWith(column * Math.sqrt(shortfall)) : fitted;
  }

  #fit() {
    const { left, dealer, right } = this.#frames;
    this.#element.toggleAttribute("data-dense", false);
    const { scale } = this.#betsByBox.some(isShared) ? this.#fitShared() : this.#fitUnshared();
    fit(dealer, {
      largest: Math.min(dealer.clientHeight / DEALERS_HEIGHT, Math.max(scale * 1.25, 1)),
      arrangements: ARRANGEMENTS.dealer,
      leastText: LEAST_TEXT,
    });
    for (const side of [left, right]) {
      const largest = side.clientHeight / (USUAL_HAND_HEIGHT * 1.2);
      fit(side, { largest, arrangements: ARRANGEMENTS.neighbours });
    }
  }

  /** A card slides in only once, and a split or a reload moves none. */
  #dealInNewCards(felt) {
    const seen = new Set();
    for (const card of this.#element.querySelectorAll("[data-card]")) {
      const { box: number, place } = card.closest("[data-box], [data-place]").dataset;
      let key = `${felt.round} ${number ?? place} ${card.dataset.card}`;
      while (seen.has(key)) key += "+";
      seen.add(key);
      card.classList.toggle("is-new", this.#seen?.has(key) === false);
    }
    this.#seen = seen;
  }
}
