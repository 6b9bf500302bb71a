// The felt as this seat sees it, and the words beneath it when there is nothing to press.

import { byId, element } from "../table/elements.js";
import { Felt } from "../table/felt.js";
import { fit } from "../table/fitting.js";
import { word } from "../table/words.js";
import { outcomeInWords, outcomeOf, ownBoxes } from "./outcome.js";
import { hasBalance } from "./phase.js";
import { seat } from "./seat.js";
import { isOwnTurn, statusOf } from "./status.js";

const felt = new Felt(byId("felt"));
const lastResult = byId("last-result");
const fitLastResult = () => fit(lastResult, { largest: lastResult.clientHeight / 110 });
new ResizeObserver(fitLastResult).observe(lastResult);

function drawFelt(view) {
  const own = ownBoxes(view.felt);
  const { bets, boxes } = view.seat;
  const isInPlay = view.felt && !view.felt.is_over;
  if (seat.phase === "betting") {
    // The last hand moves up beside the dealer's, and leaves its place to the circles.
    const last = own.length ? { ...view.felt, boxes: own } : null;
    felt.draw({ ...view, felt: last }, { seat: { large: [] } });
  } else if (bets.length) {
    felt.draw(view, { bets, seat: { large: boxes } });
  } else if (own.length) {
    felt.draw(view, { seat: { large: own.map((each) => each.box) } });
  } else {
    felt.draw({ ...view, felt: isInPlay ? view.felt : null });
  }
  const hasCards = isInPlay || (own.length > 0 && (seat.phase === "betting" || !bets.length));
  byId("legend").hidden = hasCards;
}

/** A headline, and perhaps a line under it. */
function announcementOf(view) {
  const { box, played_from_seat: claimant } = view.seat;
  if (!view.is_open) return [word("closed")];
  if (claimant) return [word("claimed", { box, seat: claimant }), word("ask_to_sit")];
  if (view.kind === "credit" && !hasBalance(view)) return [word("seat_free"), word("buy_in")];
  if (view.kind === "chip" && isOwnTurn(view)) return [statusOf(view), word("signal")];
  if (view.kind === "chip" && view.awaiting === "bets") return [statusOf(view), word("with_chips")];
  const isSittingOut = view.felt && !view.felt.is_over && !ownBoxes(view.felt).length;
  return [statusOf(view), isSittingOut && word("next_round")];
}

function announce(view, outcome) {
  const announcement = byId("announcement");
  announcement.hidden = !["result", "watching"].includes(seat.phase);
  const [headline, detail] = announcementOf(view);
  const words =
    seat.phase === "result"
      ? outcomeInWords(outcome)
      : element("p", {}, element("strong", {}, headline), detail && element("span", {}, detail));
  announcement.replaceChildren(announcement.hidden ? "" : words);
}

export function drawCloth(view) {
  const outcome = outcomeOf(view.felt);
  drawFelt(view);
  announce(view, outcome);
  lastResult.hidden = !(outcome && seat.phase === "betting");
  if (lastResult.hidden) return lastResult.replaceChildren();
  const round = element("small", {}, word("round", { round: view.felt.round }));
  const words = outcomeInWords(outcome);
  words.prepend(round);
  lastResult.replaceChildren(element("div", { class: "fitted" }, words));
  fitLastResult();
}
