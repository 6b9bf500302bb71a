// The title gives its place to one notice at a time, where it covers no card and no button.

import { drawAdjustment } from "./adjustments.js";
import { drawLimitNotice } from "./limit_notice.js";

const title = document.querySelector(".screen-bar h1");

/** @param {View} view */
export function drawBar(view) {
  const showsAdjustment = drawAdjustment(view);
  const showsLimit = drawLimitNotice(view, { hasRoom: !showsAdjustment });
  title.toggleAttribute("data-gives-way", showsAdjustment || showsLimit);
}
