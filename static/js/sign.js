// The sign for passers-by: game, limits and free seats. It may have a face in each of several
// languages, which it keeps drawn and shows in turn.

import { card } from "./table/cards.js";
import { element, setHidden, setText } from "./table/elements.js";
import { shortMoney } from "./table/formats.js";
import { most } from "./table/lengths.js";
import { sideLimits } from "./table/limits.js";
import { openTable } from "./table/screen.js";
import { lettersIn, listed, wordsIn } from "./table/words.js";

const MOST_NAMES = 4;
const TURN_MS = 8000;

const html = document.documentElement;

/** @param {ParentNode} root */
const turnOf = (root, language) => ({
  language,
  face: root.querySelector(".sign-face"),
  banners: root.querySelector(".link-banners"),
  word: wordsIn(root),
});

/** The one that is showing comes first. */
const turns = [
  turnOf(document, html.lang),
  ...[...document.querySelectorAll("template[data-turn]")].map((template) =>
    turnOf(document.importNode(template.content, true), template.lang),
  ),
];
let round = null;

function seat(box, isFree, word) {
  const state = element("small", {}, word(isFree ? "free" : "taken"));
  return element("li", { "data-free": isFree }, element("b", {}, String(box)), state);
}

/** @param {View} view */
function vacancy(view, word) {
  if (!view.is_open) return word("closed");
  const count = view.free_boxes.length;
  return count ? word("seats_free", { count }) : word("full");
}

/**
 * The side bets in words. Those with the same limits are listed together.
 * @param {View} view
 */
function sideBets(view, word) {
  const byLimits = new Map();
  for (const id of Object.keys(view.side_bets)) {
    const own = sideLimits(view, id);
    const limits = `${shortMoney(own.least)}–${shortMoney(own.most)}`;
    byLimits.set(limits, [...(byLimits.get(limits) ?? []), word(`name_of_${id}`)]);
  }
  return [...byLimits].map(([limits, names]) => {
    const many = word("side_bets", { count: names.length });
    return `${names.length > MOST_NAMES ? many : listed(names, word)} ${limits}`;
  });
}

/** The counts from which the style sheet works out how large a face can be. */
function countsOf(face) {
  const lettersOf = (selector) => lettersIn(face.querySelector(selector)?.textContent ?? "");
  const linesOf = (letters, ...selectors) =>
    selectors.reduce((sum, each) => sum + Math.ceil(lettersOf(each) / letters), 0);
  return {
    "title-lines": linesOf(18, "h2"),
    "upright-title-lines": linesOf(9, "h2"),
    "text-lines": linesOf(60, "#side-limits", "#behind") + linesOf(70, ".sign-legend"),
    "upright-text-lines":
      linesOf(28, "#side-limits", "#behind") + face.querySelectorAll(".sign-legend li").length,
    covers: Math.sign(lettersOf(".covers")),
    "least-letters": lettersOf("#least"),
    "most-letters": lettersOf("#most"),
  };
}

/** Every face has the size that suits the fullest, so that the figures do not grow and shrink. */
function sizeTheFaces() {
  const counts = turns.map(({ face }) => countsOf(face));
  for (const name of Object.keys(counts[0])) {
    const count = most(counts.map((each) => each[name]));
    for (const { face } of turns) face.style.setProperty(`--${name}`, count);
  }
}

/** @param {View} view */
function drawFace(view, { face, word }) {
  const { limits } = view;
  const part = (id) => face.querySelector(`#${id}`);
  setText(part("least"), shortMoney(limits.min_bet));
  setText(part("most"), shortMoney(limits.max_bet));
  const covers = part("most-covers");
  if (covers) setText(covers, word(limits.max_is_for_each_bet ? "for_each_bet" : "for_a_box"));
  setText(part("side-limits"), [...sideBets(view, word), word(`with_${view.kind}`)].join(" · "));
  setText(part("vacancy"), vacancy(view, word));
  // As seen from the players' side, where box 1 is at the right.
  const boxes = Array.from({ length: view.box_count }, (_, index) => view.box_count - index);
  const seats = boxes.map((box) => seat(box, view.free_boxes.includes(box), word));
  part("seats").replaceChildren(...seats);
  part("seats").hidden = !view.is_open;
}

function drawRound() {
  if (round) setText(document.querySelector(".screen-round"), turns[0].word("round", { round }));
}

/** @param {View} view */
function draw(view) {
  for (const turn of turns) drawFace(view, turn);
  sizeTheFaces();
  round = view.round;
  drawRound();
}

function showNextLanguage() {
  const [last, next] = turns;
  turns.push(turns.shift());
  html.lang = next.language;
  for (const banner of next.banners.children) {
    setHidden(banner, banner.dataset.whenLink !== html.dataset.link);
  }
  last.banners.replaceWith(next.banners);
  last.face.replaceWith(next.face);
  drawRound();
}

for (const { face } of turns) face.querySelector("#emblem").append(card("KH"), card("AS"));
if (turns.length > 1) setInterval(showNextLanguage, TURN_MS);
openTable(draw);
