// Tells the player that a limit is near or reached. It is small, still and silent, and gives no figure.

import { byId, setAttribute, setHidden, setText } from "../table/elements.js";
import { openMenu } from "./menu.js";
import { seat } from "./seat.js";
import { keep, settings } from "./settings.js";

const notice = byId("limit-notice");
const [words, ok] = notice.querySelectorAll("button");

/** @param {View} view */
const subjectOf = ({ seat: { limit_notice: it } }) =>
  it ? `${it.near} ${it.limit} ${it.is_reached}` : "";

/**
 * Returns whether the notice is shown. It waits while the player has something to decide.
 * @param {View} view
 */
export function drawLimitNotice(view, { hasRoom }) {
  const subject = subjectOf(view);
  // A limit that recedes and comes back is news again.
  if (settings.readNotice && settings.readNotice !== subject) keep({ readNotice: "" });
  const isShown = subject !== settings.readNotice && hasRoom && !seat.isAsked;
  setAttribute(notice, "data-about", subject);
  setHidden(notice, !isShown);
  setText(words, isShown ? view.seat.limit_notice.text : "");
  return isShown;
}

words.addEventListener("click", () => openMenu("my-play"));
ok.addEventListener("click", () => {
  keep({ readNotice: subjectOf(seat.view) });
  seat.redraw();
});
