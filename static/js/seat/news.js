// What has become of a player's hands and bets behind, through no tap of their own. It gives no amounts.

import { FRONT } from "../table/bets.js";
import { word } from "../table/words.js";
import { isBehind, liveBets } from "./own_bets.js";
import { remark } from "./seat.js";

// The player is not being asked anything, and may be looking elsewhere.
const NEWS_MS = 8000;

/** @param {View} view */
export const sentBackInWords = (view) =>
  (view.seat.behind?.sent_back ?? []).map(({ box, why }) => word(`sent_back_${why}`, { box }));

/** @param {View} view */
export const responsesInWords = (view) =>
  (view.seat.behind?.paid_decisions ?? []).map(({ box, decision, response }) =>
    word(`${response}_${decision}`, { box }),
  );

/** @param {View} view */
export const stoodInWords = (view) => (view.seat.stood ?? []).map((hand) => word("stood", hand));

/** @param {View} view */
function movesInWords(before, view) {
  const was = liveBets(before).filter(isBehind);
  return liveBets(view)
    .map(({ box, place = FRONT }) => ({ box, place }))
    .filter(({ box, place }) => was.some((old) => old.box === box && old.place > place))
    .map((bet) => word(isBehind(bet) ? "moved_up" : "moved_to_front", bet));
}

/** @param {View} view */
export function remarkOnNews(before, view) {
  if (before.round !== view.round) return;
  const added = (inWords) => inWords(view).slice(inWords(before).length);
  const news = [...added(sentBackInWords), ...added(responsesInWords)];
  news.push(...movesInWords(before, view));
  const stood = added(stoodInWords);
  if (stood.length) news.push(...stood, word("to_play_on"));
  if (news.length) remark(news.join(" "), NEWS_MS);
}
