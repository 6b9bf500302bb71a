// Keying in a card: its rank, then its suit. A mode of its own, as S, H and D are also decisions.

import { word } from "../../table/words.js";
import { key, open, send } from "../keys.js";

const RANKS = { 1: "A", 0: "T", ".": "J", "*": "Q", "+": "K" };
const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };

const rankName = (rank) => (/\d/.test(rank) ? rank : word(`rank_${rank}`));

/** A mode that asks for a card. `choose` gives the act for its code, such as "TS". */
export function whichCard(title, choose, more = () => []) {
  const whichSuit = (rank) => () => ({
    title: word("which_suit", { rank: rankName(rank) }),
    keys: Object.entries(SUITS).map(([suit, sign], index) =>
      key(String(index + 1), `${rank === "T" ? 10 : rank}${sign}`, choose(rank + suit), {
        letter: suit,
        isLarge: true,
      }),
    ),
  });
  const rankKey = (pad) => {
    const rank = RANKS[pad] ?? pad;
    const letter = RANKS[pad];
    return key(pad, rankName(rank), open(whichSuit(rank)), { letter, isLarge: !letter });
  };
  return (view) => ({ title, keys: [...[..."0123456789.*+"].map(rankKey), ...more(view)] });
}

/** With no reader at work, the mode stays open for as long as face-up cards are due. */
export function keyACard() {
  const deal = (card) => async (session) => {
    if (!(await session.send({ type: "card", card }))) return;
    const { awaiting, console: table } = session.view;
    const isDue = ["card", "side_card"].includes(awaiting) && table.stage !== "hole";
    if (isDue && !table.has_shoe_reader) session.open(keyACard());
  };
  // The key that opens the mode is harmless inside it, so a habit of pressing it does no damage.
  const stay = key(null, "", () => {}, { alias: "/" });
  const draw = key(null, word("draw"), send({ type: "practice_card" }), { letter: "Space" });
  return whichCard(word("key_a_card_title"), deal, (view) =>
    view.console.is_practice ? [stay, draw] : [stay],
  );
}
