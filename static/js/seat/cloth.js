// The felt as this seat sees it, and the words beneath it when there is nothing to press.

import { byId, element } from "../table/elements.js";
import { Felt } from "../table/felt.js";
import { fit } from "../table/fitting.js";
import { word } from "../table/words.js";
import { boxToInsure } from "./insurance.js";
import { responsesInWords, sentBackInWords } from "./news.js";
import { outcomeInWords, outcomeOf } from "./outcome.js";
import { boxesBehind, ownBoxes } from "./own_bets.js";
import { hasBalance } from "./phase.js";
import { seat } from "./seat.js";
import { isOwnTurn, statusOf } from "./status.js";

const felt = new Felt(byId("felt"));
const [lastResult, announcement] = ["last-result", "announcement"].map(byId);

// However long the words or large the amounts, they stay in their place.
function fitWords() {
  const largest = Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
  for (const frame of [lastResult, announcement]) {
    fit(frame, { largest, arrangements: ["line", "wrapped"] });
  }
}

function write(frame, words) {
  frame.hidden = !words;
  frame.replaceChildren(words ? element("div", { class: "fitted" }, words) : "");
}

// The buttons that share the announcement's place may leave it only after it has been written.
const resizing = new ResizeObserver(fitWords);
for (const frame of [lastResult, announcement]) resizing.observe(frame);

/** @param {View} view */
function drawFelt(view) {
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
    felt.draw({ ...view, felt: isInPlay ? view.felt : null });
  }
  const hasCards = isInPlay || (own.length > 0 && (seat.phase === "betting" || !bets.length));
  byId("legend").hidden = hasCards;
}

/**
 * A headline, and perhaps a line under it.
 * @param {View} view
 */
function announcementOf(view) {
  const { box, played_from_seat: claimant } = view.seat;
  if (!view.is_open) return [word("closed")];
  if (box > view.box_count) return [word("not_in_use")];
  if (claimant) return [word("claimed", { box, seat: claimant }), word("ask_to_sit")];
  if (view.kind === "credit" && !hasBalance(view)) return [word("seat_free"), word("buy_in")];
  if (view.kind === "chip" && isOwnTurn(view)) return [statusOf(view), word("signal")];
  if (view.kind === "chip" && view.awaiting === "bets") return [statusOf(view), word("with_chips")];
  const isSittingOut = view.felt && !view.felt.is_over && !ownBoxes(view.felt).length;
  const lines = isSittingOut ? [word("next_round")] : followingOf(view);
  return [statusOf(view), [...sentBackInWords(view), ...lines].join(" ")];
}

/**
 * How the last paid decision went for a bet behind. Until there is one, how it will go: the dealer
 * may have keyed the bet, and its player not have seen the choice.
 * @param {View} view
 */
function followingOf(view) {
  const responses = responsesInWords(view);
  if (responses.length) return responses.slice(-1);
  const choices = boxesBehind(view).length ? Object.entries(view.seat.behind?.follows ?? {}) : [];
  return choices.map(([what, is]) => word(`${is ? "follows" : "declines"}_${what}`));
}

/** @param {View} view */
function wordsUnderTheFelt(view, outcome) {
  if (seat.phase === "result") return outcomeInWords(outcome);
  if (seat.phase !== "watching") return null;
  const [headline, detail] = announcementOf(view);
  return element("p", {}, element("strong", {}, headline), detail && element("span", {}, detail));
}

/** @param {View} view */
function wordsOnTheLastRound(view, outcome) {
  if (!outcome || seat.phase !== "betting") return null;
  const words = outcomeInWords(outcome);
  words.prepend(element("small", {}, word("round", { round: view.felt.round })));
  return words;
}

/** @param {View} view */
export function drawCloth(view) {
  const outcome = outcomeOf(view.felt);
  drawFelt(view);
  write(announcement, wordsUnderTheFelt(view, outcome));
  write(lastResult, wordsOnTheLastRound(view, outcome));
  fitWords();
}
