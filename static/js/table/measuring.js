// How tall a box comes out in a given width, by arithmetic on its words and cards.
// Lengths are in em, and follow felt.css. Where one is too small, the frame shrinks its content.

import { most, sum, widthInEm } from "./lengths.js";

const CARD = { width: 3.5, height: 4.9, corner: 1.5, cornerHeight: 2.8 };
const CIRCLE = 4.6;
const GAP = 0.2;
const SPACE = 0.35;
// The hands' share of a box that has its side bets beside them.
const HANDS_SHARE = 0.62;
// With less room than this, a form would be hard to read even if it fitted.
const LEAST_ROOM = { aside: 17, handBesideAnother: 4.8, chipsBesideCards: 5 };
// A long hand's cards may shrink to this share of their size.
const LEAST_CARD = { whole: 0.7, corner: 0.55 };

// The height of a line of each kind: as usual, and in a terse box.
const LINES = {
  plate: [1.4, 1.2],
  "hand-facts": [1.75, 1.35],
  result: [1.25, 1.2],
  "circle-amount": [1.5, 1.5],
  other: [1.15, 1.1],
};
// The pieces that never break: the size of their type, and what they have around their text.
const PIECES = {
  "box-number": { around: 0.8 },
  "own-behind": { around: 0.8 },
  total: { size: 1.2, around: 0.75 },
  net: { size: 1.1 },
  declined: {},
  stake: { around: 1.4 },
  marker: { around: 0.7 },
  gain: { around: 0.6 },
  "circle-amount": { size: 1.25 },
};
const PLACE_NUMBER = 1.3;
const MARKER_CAPTION = 3.4;

const textWidth = (text, isBold) => widthInEm(text, isBold ? "bold" : "normal");

/** The words and pieces of a line, each with its width and the form that leaves it out. */
function piecesOf(node, isBold, unless = null) {
  if (node.nodeType === Node.TEXT_NODE) {
    const words = node.data.split(" ").filter(Boolean);
    return words.map((text) => ({ width: textWidth(text, isBold), unless }));
  }
  const leftOut = node.dataset.unless ?? unless;
  const kind = node.classList[0];
  if (node.dataset.bet) {
    return [{ width: PLACE_NUMBER + textWidth(node.lastChild.textContent, false) }];
  }
  if (!PIECES[kind]) {
    const isLight = kind === "wager-name";
    return [...node.childNodes].flatMap((child) => piecesOf(child, isBold && !isLight, leftOut));
  }
  const { size = 1, around = 0 } = isBold ? PIECES[kind] : { around: kind === "marker" ? 0.3 : 0 };
  const width = size * textWidth(node.lastChild.data, isBold) + around;
  return [{ width, unless: leftOut, least: isBold && kind === "marker" ? MARKER_CAPTION : 0 }];
}

function linesOf(part) {
  return [...(part?.querySelectorAll(".line") ?? [])].map((line) => ({
    heights: LINES[line.classList[0]] ?? LINES.other,
    pieces: piecesOf(line, !line.closest(".by-place")),
    indent: line.parentElement.dataset.bet ? PLACE_NUMBER : 0,
    isBesideCards: !line.matches(".by-place *, .shared"),
  }));
}

/** What the arithmetic needs to know of a box that boxes.js has built. */
export function contentsOf(box) {
  const hands = [...box.querySelectorAll(".hand")];
  return {
    isEmpty: "empty" in box.dataset,
    plate: linesOf(box.querySelector(".box-head")),
    hands: hands.map((hand) => ({
      cards: Math.max(1, hand.firstChild.childElementCount),
      lines: linesOf(hand),
    })),
    spot: linesOf(box.querySelector(".spot")),
    wagers: [...box.querySelectorAll(".side-wagers li, .nets")].map(linesOf),
  };
}

function pieceWidth({ width, unless, least = 0 }, form) {
  if (unless && form[unless]) return 0;
  return form.terse ? width : Math.max(width, least);
}

/** Infinity if a piece is wider than the room. */
function heightOfLines(lines, room, form) {
  let height = 0;
  for (const { pieces, indent, heights } of lines) {
    let left = 0;
    for (const piece of pieces) {
      const width = pieceWidth(piece, form);
      if (!width) continue;
      if (width > room - indent) return Infinity;
      if (width > left) {
        height += heights[form.terse ? 1 : 0];
        left = room - indent;
      }
      left -= width + SPACE;
    }
  }
  return height;
}

function heightOfHand({ cards, lines }, outerRoom, card, form) {
  const padding = form.terse ? 0.3 : 0.5;
  const room = outerRoom - padding;
  const fanWidth = card * (CARD.corner * cards + (form.terse ? 0 : CARD.width - CARD.corner));
  const fanHeight = card * (form.terse ? CARD.cornerHeight : CARD.height) + 0.1;
  const beside = form.flat ? lines.filter((line) => line.isBesideCards) : [];
  const below = form.flat ? lines.filter((line) => !line.isBesideCards) : lines;
  const pieces = beside.flatMap((line) => line.pieces.map((piece) => pieceWidth(piece, form)));
  const leastForFacts = below.length ? 0 : LEAST_ROOM.chipsBesideCards;
  const forFacts = form.flat ? Math.max(leastForFacts, ...pieces) + GAP : 0;
  const forFan = Math.min(fanWidth, room - forFacts);
  if (forFan < fanWidth * LEAST_CARD[form.terse && !form.flat ? "corner" : "whole"])
    return Infinity;
  const top = Math.max(fanHeight, heightOfLines(beside, room - forFan - GAP + 0.001, form));
  return padding + top + heightOfLines(below, room, form);
}

function heightOfHands({ hands, spot }, room, card, form) {
  if (!hands.length) {
    return CIRCLE * card > room ? Infinity : CIRCLE * card + heightOfLines(spot, room, form);
  }
  const each = form.stacked ? room : room / hands.length;
  if (each < Math.min(room, LEAST_ROOM.handBesideAnother)) return Infinity;
  const heights = hands.map((hand) => heightOfHand(hand, each, card, form));
  return form.stacked ? sum(heights) : most(heights);
}

/**
 * The height of a box in one of the forms of felt-arrangements.css, or Infinity if it is too wide.
 * `card` is the em of its cards.
 */
export function heightOfBox(contents, room, card, form) {
  if (form.aside && (room < LEAST_ROOM.aside || !contents.wagers.length)) return Infinity;
  const forHands = form.aside ? room * HANDS_SHARE : room;
  const forWagers = (form.aside ? room - forHands - 0.6 : room) - (form.terse ? 0.2 : 0.6);
  const hands = heightOfHands(contents, forHands, card, form);
  if (hands === Infinity) return Infinity;
  const around = form.terse ? 0.15 : 0.35;
  const wagers = sum(
    contents.wagers.map((lines) => heightOfLines(lines, forWagers, form) + around),
  );
  const body = form.aside ? Math.max(hands, wagers) : hands + wagers;
  return heightOfLines(contents.plate, room, form) + body + GAP * 2;
}
