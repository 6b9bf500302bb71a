// Keying in a card: its rank, then its suit.

import { word } from "../../table/words.js";
import { key, open } from "../keys.js";

const RANKS = { 1: "A", 0: "T", ".": "J", "*": "Q", "+": "K" };
const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };

/** "TS" is "10♠". */
export const cardLabel = (card) => card[0].replace("T", "10") + SUITS[card[1]];

/**
 * The card that a key of the pad and then `second` would be, taken for a rank and a suit.
 * @type {(first: string, second: Key) => string | undefined}
 */
export function cardSpelled(first, { pad, letter }) {
  const suit = Object.keys(SUITS).find((it, index) => it === letter || `${index + 1}` === pad);
  return suit && (RANKS[first] ?? first) + suit;
}

const rankName = (rank) => (/\d/.test(rank) ? rank : word(`rank_${rank}`));

/** @type {(rank: string, choose: (card: string) => Act) => Mode} */
export const whichSuit = (rank, choose) => () => ({
  title: word("which_suit", { rank: rankName(rank) }),
  keys: Object.keys(SUITS).map((suit, index) =>
    key(String(index + 1), cardLabel(rank + suit), choose(rank + suit), {
      letter: suit,
      kind: "suit",
      isLarge: true,
    }),
  ),
});

/**
 * A key for each rank. `choose` gives the act for a card's code, such as "TS".
 * @param {(card: string) => Act} choose
 */
export const rankKeys = (choose) =>
  [..."0123456789.*+"].map((pad) => {
    const letter = RANKS[pad];
    const rank = letter ?? pad;
    const act = open(whichSuit(rank, choose));
    return key(pad, rankName(rank), act, { letter, kind: "rank", isLarge: !letter });
  });

/** A practice table's `.` draws until a card is keyed in, and is then the jack until the next draw. */
export let isDrawing = true;

/** @type {(card: string) => Act} */
export const deal = (card) => (session) => {
  isDrawing = false;
  return session.send({ type: "card", card });
};

/** @param {Partial<Key>} [extras] */
export function drawKey(extras) {
  const draw = (session) => {
    isDrawing = true;
    return session.send({ type: "practice_card" });
  };
  return key(".", word("draw"), draw, { letter: "Space", kind: "step", ...extras });
}
