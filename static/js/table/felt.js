// Draws the felt for the seat, the console, the pit and the replay. It knows no rules.

import { textSizeFor } from "./arranging.js";
import { betsOn, inBrief, isShared, placedOn } from "./bets.js";
import { BoxRow } from "./box-row.js";
import { dealersSide } from "./boxes.js";
import { element, patchChildren } from "./elements.js";
import { Frame } from "./frame.js";

// In pixels.
const LEAST_TEXT = 12.1;
// The room for an ordinary box, in em of its cards. Leaving it keeps the cards a steady size.
const TABLE = { usual: { width: 7.3, height: 13 }, leastText: LEAST_TEXT };
const KINDS = {
  players: { ...TABLE, arc: 1 },
  dealer: { ...TABLE, arc: -1 },
  own: { usual: { width: 7.3, height: 9.4 }, leastText: LEAST_TEXT, arc: 0 },
  neighbours: { usual: { width: 5.9, height: 8.2 }, leastText: 7, arc: 0 },
};
// The dealer's hand in em of its cards, with its total under it or beside it.
const DEALERS_HEIGHT = { upright: 7.4, flat: 5.7 };
// Roughly the boxes' share of the felt's height, unless they are crowded.
const BOXES_SHARE = { table: 0.68, seat: 0.6 };

/** Neighbours keep to their own side of the seat, until there are more than three on it. */
function countOnLeft(neighbours, ownBox) {
  const beyond = neighbours.filter((number) => number > ownBox).length;
  return Math.min(Math.max(beyond, neighbours.length - 3), 3);
}

export class Felt {
  #element;
  #seenBy;
  #left;
  #right;
  #boxes;
  #dealer;
  #room = { width: 0, height: 0 };
  #cardSize = 16;
  #drawn = "";
  #dealersSide = "";
  #seen = null;

  /**
   * Fills `container`, which must have a height of its own. Box 1 is on the dealer's left, so it
   * is at the left when `seenBy` is "dealer", and at the right when it is "players".
   */
  constructor(container, { seenBy = "players" } = {}) {
    this.#element = container;
    this.#seenBy = seenBy;
    container.classList.add("felt");
    container.dataset.seenBy = seenBy;
    new ResizeObserver(([{ contentRect }]) => {
      this.#room = contentRect;
      this.#shareOutRoom();
    }).observe(container);
    const frame = (name) =>
      container.appendChild(
        element("div", { class: `frame felt-${name}` }, element("div", { class: "fitted" })),
      );
    this.#left = new BoxRow(frame("left"));
    this.#dealer = new Frame(frame("dealer"), () => this.#sizeDealer());
    this.#right = new BoxRow(frame("right"));
    this.#boxes = new BoxRow(frame("boxes"), (size) => {
      this.#cardSize = size;
      this.#sizeDealer();
    });
  }

  /**
   * `view` needs `felt`, and may have `box_count` and `side_bets` (names by id).
   * bets:     on the layout for the next round. Any bet sweeps a finished round away.
   * selected: a box to outline.
   * own:      the viewer's box, to mark while it is empty.
   * seat:     {large}, to draw the `large` boxes large and the rest beside the dealer.
   * @param {Partial<View>} view
   */
  draw(view, { bets = [], selected = null, own = null, seat = null } = {}) {
    const felt = view.felt?.is_over && bets.length ? null : view.felt;
    const drawn = JSON.stringify([felt, view.box_count, bets, selected, own, seat]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;

    const dealtTo = (number) => felt?.boxes.find((each) => each.box === number);
    const partsOf = (number) => {
      const dealt = dealtTo(number);
      return {
        number,
        hands: dealt?.hands,
        bets: dealt ? betsOn(dealt) : placedOn(number, bets, view.side_bets ?? {}),
        isSelected: number === selected,
        isOwn: number === own,
      };
    };
    const count = Math.max(view.box_count ?? 7, ...(felt?.boxes ?? []).map((each) => each.box));
    const numbers = Array.from({ length: count }, (_, index) => index + 1);
    if (this.#seenBy === "players") numbers.reverse();
    const large = numbers.filter((number) => !seat || seat.large.includes(number));
    const small = numbers.filter((number) => !large.includes(number) && dealtTo(number));
    const onLeft = large.length ? countOnLeft(small, large[0]) : small.length;
    const boxes = large.map(partsOf);
    const neighbours = small.map(partsOf).map((each) => ({ ...each, bets: inBrief(each.bets) }));

    // A page may give such a felt more room. It stays, so that the page does not jump each round.
    if (boxes.some((each) => isShared(each.bets))) {
      this.#element.toggleAttribute("data-shares-boxes", true);
    }
    this.#element.toggleAttribute("data-seat", Boolean(seat));
    this.#boxes.draw(boxes, KINDS[seat ? "own" : this.#seenBy]);
    this.#left.draw(neighbours.slice(0, onLeft), KINDS.neighbours);
    this.#right.draw(neighbours.slice(onLeft), KINDS.neighbours);
    this.#drawDealer(felt);
    this.#shareOutRoom();
    this.#dealInNewCards(felt);
  }

  /** @param {Server.Felt} felt */
  #drawDealer(felt) {
    const drawn = JSON.stringify([felt?.dealer, felt?.side_cards, felt?.is_void]);
    if (drawn !== this.#dealersSide) patchChildren(this.#dealer.content, dealersSide(felt));
    this.#dealersSide = drawn;
  }

  /** The dealer's cards are a little larger than the boxes', where there is room. */
  #sizeDealer() {
    const { content, room } = this.#dealer;
    if (!room.height) return;
    const wanted = Math.max(this.#cardSize * 1.25, 16);
    const isFlat = room.height / DEALERS_HEIGHT.upright < wanted * 0.87;
    const size = Math.min(wanted, room.height / DEALERS_HEIGHT[isFlat ? "flat" : "upright"]);
    const text = Math.max(textSizeFor(size, LEAST_TEXT), LEAST_TEXT);
    content.classList.toggle("is-flat", isFlat);
    content.style.setProperty("--card", `${(size / text).toFixed(3)}em`);
    this.#dealer.setTextSize(text);
  }

  /** When the boxes are hard to read, the dealer's cards and the neighbours give up some room. */
  #shareOutRoom() {
    const share = BOXES_SHARE[this.#element.hasAttribute("data-seat") ? "seat" : "table"];
    const room = { width: this.#room.width, height: this.#room.height * share };
    this.#element.toggleAttribute("data-crowded", this.#boxes.isCrampedIn(room));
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
