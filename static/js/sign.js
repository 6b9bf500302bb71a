// The sign for passers-by: game, limits and free seats.

import { card } from "./table/cards.js";
import { byId, element, setText } from "./table/elements.js";
import { shortMoney } from "./table/formats.js";
import { sideLimits } from "./table/limits.js";
import { openTable } from "./table/screen.js";
import { word } from "./table/words.js";

const MOST_NAMES = 4;

const face = document.querySelector(".sign-face");

function seat(box, isFree) {
  const state = element("small", {}, word(isFree ? "free" : "taken"));
  return element("li", { "data-free": isFree }, element("b", {}, String(box)), state);
}

/** @param {View} view */
function vacancy(view) {
  if (!view.is_open) return word("closed");
  const count = view.free_boxes.length;
  return count ? word("seats_free", { count }) : word("full");
}

/**
 * The side bets in words. Those with the same limits are listed together.
 * @param {View} view
 */
function sideBets(view) {
  const byLimits = new Map();
  for (const [id, name] of Object.entries(view.side_bets)) {
    const { least, most } = sideLimits(view, id);
    const limits = `${shortMoney(least)}–${shortMoney(most)}`;
    byLimits.set(limits, [...(byLimits.get(limits) ?? []), name]);
  }
  return [...byLimits].map(([limits, names]) => {
    const many = word("side_bets", { count: names.length });
    return `${names.length > MOST_NAMES ? many : names.join(", ")} ${limits}`;
  });
}

const lettersIn = (selector) => face.querySelector(selector)?.textContent.length ?? 0;

/** Gives the style sheet the counts from which it works out how large the face can be. */
function sizeTheFace() {
  const linesOf = (letters, ...selectors) =>
    selectors.reduce((sum, each) => sum + Math.ceil(lettersIn(each) / letters), 0);
  const counts = {
    "title-lines": linesOf(18, "h2"),
    "upright-title-lines": linesOf(9, "h2"),
    "text-lines": linesOf(60, "#side-limits", "#behind") + linesOf(70, ".sign-legend"),
    "upright-text-lines":
      linesOf(28, "#side-limits", "#behind") + face.querySelectorAll(".sign-legend li").length,
    covers: Math.sign(lettersIn(".covers")),
    "least-letters": lettersIn("#least"),
    "most-letters": lettersIn("#most"),
  };
  for (const [name, count] of Object.entries(counts)) face.style.setProperty(`--${name}`, count);
}

/** @param {View} view */
function draw(view) {
  const { limits } = view;
  setText(byId("least"), shortMoney(limits.min_bet));
  setText(byId("most"), shortMoney(limits.max_bet));
  const covers = byId("most-covers");
  if (covers) setText(covers, word(limits.max_is_for_each_bet ? "for_each_bet" : "for_a_box"));
  setText(byId("side-limits"), [...sideBets(view), word(`with_${view.kind}`)].join(" · "));
  setText(byId("vacancy"), vacancy(view));
  // As seen from the players' side, where box 1 is at the right.
  const boxes = Array.from({ length: view.box_count }, (_, index) => view.box_count - index);
  byId("seats").replaceChildren(...boxes.map((box) => seat(box, view.free_boxes.includes(box))));
  byId("seats").hidden = !view.is_open;
  sizeTheFace();
}

byId("emblem").append(card("KH"), card("AS"));
openTable(draw);
