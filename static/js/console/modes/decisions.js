import { word } from "../../table/words.js";
import { key } from "../keys.js";

/** @typedef {Server.Option["decision"]} Decision */

/**
 * In the order of their digits: no card, one card, twice the bet, and so on.
 * @type {Decision[]}
 */
const DECISIONS = ["stand", "hit", "double", "split", "surrender"];
const LETTERS = "SHDPR";

/** @param {(decision: Decision) => Act} choose */
export const decisionKeys = (choose) =>
  DECISIONS.map((means, digit) =>
    key(String(digit), word(means), choose(means), {
      letter: LETTERS[digit],
      means,
      kind: "decision",
    }),
  );
