// The felt as this seat sees it.

import { byId, setHidden } from "../table/elements.js";
import { Felt } from "../table/felt.js";
import { boxToInsure } from "./insurance.js";
import { ownBoxes } from "./own_bets.js";
import { seat } from "./seat.js";

const felt = new Felt(byId("felt"));

/** @param {View} view */
export function drawCloth(view) {
  const own = ownBoxes(view.felt);
  const { bets, boxes } = view.seat;
  const isInPlay = view.felt && !view.felt.is_over;
  if (seat.phase === "betting") {
    // The last hand moves up beside the dealer's, and leaves its place to the circles.
    const last = own.length ? { ...view.felt, boxes: own } : null;
    felt.draw({ ...view, felt: last }, { seat: { large: [] } });
  } else if (bets.length) {
    felt.draw(view, { bets, seat: { large: [...boxes, ...bets.map((bet) => bet.box)] } });
  } else if (own.length) {
    felt.draw(view, { seat: { large: own.map((each) => each.box) }, selected: boxToInsure(view) });
  } else {
    felt.draw({ ...view, felt: isInPlay ? view.felt : null }, { own: view.seat.box });
  }
  const hasCards = isInPlay || (own.length > 0 && (seat.phase === "betting" || !bets.length));
  setHidden(byId("legend"), hasCards);
  byId("felt").parentElement.toggleAttribute("data-legend", !hasCards);
}
