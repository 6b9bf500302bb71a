import { word } from "../../table/words.js";
import { key } from "../keys.js";

// In the order of their digits: no card, one card, twice the bet, and so on.
const LETTERS = { stand: "S", hit: "H", double: "D", split: "P", surrender: "R" };

/** `choose` gives the act for a decision. */
export const decisionKeys = (choose) =>
  Object.entries(LETTERS).map(([decision, letter], digit) =>
    key(String(digit), word(decision), choose(decision), { letter, decision }),
  );
