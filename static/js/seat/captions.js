// The words under the felt, and the last round's result in its corner. The style sheet sizes them
// from their length, so nothing is measured.

import { byId, element, setHidden } from "../table/elements.js";
import { lettersIn, word } from "../table/words.js";
import { announcementOf } from "./announcement.js";
import { outcomeInWords, outcomeOf } from "./outcome.js";
import { seat } from "./seat.js";

/** More letters than this are set smaller. */
const LETTERS_AT_FULL_SIZE = 100;
const CORNER = { lines: 5, letters: 27 };
const [lastResult, announcement] = ["last-result", "announcement"].map(byId);

function write(frame, words) {
  setHidden(frame, !words);
  if (words ? words.isEqualNode(frame.firstChild) : !frame.firstChild) return;
  frame.replaceChildren(...(words ? [words] : []));
  if (!words) return;
  const shrink = Math.min(1, Math.sqrt(LETTERS_AT_FULL_SIZE / lettersIn(words.textContent)));
  frame.style.setProperty("--shrink", shrink.toFixed(2));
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

function fitsTheCorner(words) {
  const lengths = [...words.querySelectorAll("strong, .parts > span, .sum")].map((each) =>
    lettersIn(each.textContent),
  );
  const lines = lengths.reduce((sum, each) => sum + Math.ceil(each / CORNER.letters), 0);
  return lines <= CORNER.lines;
}

/** @param {View} view */
export function drawCaptions(view) {
  const outcome = outcomeOf(view.felt);
  const last = wordsOnTheLastRound(view, outcome);
  write(announcement, wordsUnderTheFelt(view, outcome));
  write(lastResult, last);
  // A longer result takes the place of the last round's cards, rather than be too small to read.
  lastResult.parentElement.toggleAttribute("data-long-result", !!last && !fitsTheCorner(last));
}
