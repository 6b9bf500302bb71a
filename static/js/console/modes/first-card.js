// With no reader, `8`, `9` and `K` may begin a first card that is keyed without its `/`. They are
// also the cut card and the call, so the next key says which was meant.

import { word } from "../../table/words.js";
import { during, key, open } from "../keys.js";
import { isCardNext } from "./bet-changes.js";
import { deal, whichSuit } from "./cards.js";

const RANKS = ["8", "9", "K"];

/** @param {View} view */
const isFirstCardDue = (view) =>
  isCardNext(view) &&
  !["check", "supervisor"].includes(view.awaiting) &&
  (view.console.stage === "burn" || view.console.bets.length > 0);

/** @type {(usual: Key, rank: string) => Act} */
function askWhich(usual, rank) {
  const meant = key("Enter", usual.label, usual.act, { letter: "N", isSuggested: true });
  return open(
    during(isFirstCardDue, (view) => {
      const { title, keys } = whichSuit(rank, deal)(view);
      return { title, hint: word("hint_or_a_suit"), keys: [meant, ...keys] };
    }),
  );
}

/**
 * A key's letter may be another rank than its place on the pad, or none.
 * @type {(view: View) => (usual: Key) => Key | Key[]}
 */
export const orAFirstCard = (view) => (usual) => {
  if (!RANKS.includes(usual.pad) || !isFirstCardDue(view)) return usual;
  /** @type {(name: string) => Key} */
  const named = (name) =>
    RANKS.includes(name) ? { ...usual, act: askWhich(usual, name), kind: "rank" } : usual;
  const byLetter = { ...named(usual.letter), pad: null, label: "", isSuggested: false };
  return [byLetter, named(usual.pad)];
};
