// A limit's figure in words: an amount of money, or a length of time.

import { shortMoney } from "../table/formats.js";
import { word } from "../table/words.js";

export function duration(length) {
  const [hours, minutes] = [Math.floor(length / 60), length % 60];
  return word(hours ? (minutes ? "hours_minutes" : "hours") : "minutes", { hours, minutes });
}

/** @param {{is_time: boolean}} limit */
export const figureOf = (limit, figure) =>
  limit.is_time ? duration(Number(figure)) : shortMoney(figure);

/** @param {{limit: string}} limit */
export const nameOf = ({ limit }) => word(`limit_${limit}`);
