// After a bare call, one more press may say what it is for.

import { word } from "../../table/words.js";
import { key, send } from "../keys.js";

/** No other key has these letters, so a decision that is typed ahead is never taken for one. */
const PURPOSES = /** @type {const} */ ([
  ["dispute", "G"],
  ["correction", "O"],
  ["buy_in", "V"],
  ["fill", "I"],
  ["break", "Z"],
]);

/** @param {View} view */
export function purposeKeys({ console: { call, call_purpose: said } }) {
  if (call !== "waiting" || said) return [];
  return PURPOSES.map(([purpose, letter]) =>
    key(null, word(`call_for_${purpose}`), send({ type: "call", purpose }), {
      letter,
      isSuggested: true,
    }),
  );
}
