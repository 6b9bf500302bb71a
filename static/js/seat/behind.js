// Betting behind: a key for each box, and the choice of whether to follow.

import { byId, element, setHidden, setText } from "../table/elements.js";
import { money, shortAmount } from "../table/formats.js";
import { word } from "../table/words.js";
import { betOn } from "./betting.js";
import { boxesBehind } from "./own_bets.js";
import { seat, send } from "./seat.js";

const ROOM_FOR_FIGURES = 6;
const keys = byId("box-keys");
const switches = [...document.querySelectorAll("[data-follow]")];

let chosen = null;

/**
 * The other player's box whose circle stands in for the seat's own, if any.
 * @param {View} view
 */
export function boxBehind(view) {
  const isStillOthers = chosen <= view.box_count && !view.seat.boxes.includes(chosen);
  if (seat.phase !== "betting" || !view.seat.behind || !isStillOthers) chosen = null;
  return chosen;
}

/** @param {View} view */
export const isOpenBehind = (view, box) => view.seat.behind.open_boxes.includes(box);

/** @param {View} view */
function drawKey(key, view, box) {
  const isOwn = view.seat.boxes.includes(box);
  const stake = betOn(view, box)?.bet;
  const whenEmpty = isOwn ? word("yours") : isOpenBehind(view, box) ? word("behind") : "–";
  const [name, figure] = key.children;
  key.dataset.keyFor = box;
  key.disabled = !isOwn && !isOpenBehind(view, box);
  key.ariaCurrent = chosen ? chosen === box : isOwn;
  key.ariaLabel = word(isOwn ? "own_box_key" : "behind_key", { box, amount: money(stake) });
  key.toggleAttribute("data-staked", Boolean(stake));
  key.toggleAttribute("data-long", shortAmount(stake).length > ROOM_FOR_FIGURES);
  setText(name, word("box", { box }));
  setText(figure, stake ? shortAmount(stake) : whenEmpty);
}

/**
 * Every box keeps its key, so that a neighbour's bet moves nothing under a finger.
 * @param {View} view
 */
function drawKeys(view) {
  setHidden(keys, seat.phase !== "betting" || !view.seat.behind);
  keys.parentElement.toggleAttribute("data-box-keys", !keys.hidden);
  if (keys.hidden) return;
  if (keys.children.length !== view.box_count) {
    const key = () => element("button", {}, element("span"), element("b"));
    keys.replaceChildren(...Array.from({ length: view.box_count }, key));
  }
  for (const [index, key] of [...keys.children].entries()) {
    drawKey(key, view, view.box_count - index);
  }
}

/** @param {View} view */
export function drawBehind(view) {
  const follows = view.seat.behind?.follows ?? {};
  setHidden(byId("following"), !boxBehind(view) || !Object.keys(follows).length);
  drawKeys(view);
  for (const each of switches) {
    const isInUse = each.closest("#following") || boxesBehind(view).length > 0;
    setHidden(each, !(isInUse && each.dataset.follow in follows));
    each.ariaChecked = String(Boolean(follows[each.dataset.follow]));
  }
}

keys.addEventListener("click", ({ target }) => {
  const key = target.closest("button");
  if (!key) return;
  chosen = Number(key.dataset.keyFor);
  seat.redraw();
});
for (const each of switches) {
  each.addEventListener("click", () => {
    const wanted = { [each.dataset.follow]: each.ariaChecked !== "true" };
    send(() => {
      const follows = { double: true, split: true, ...seat.view.seat.behind?.follows, ...wanted };
      return { type: "follow", doubles: follows.double, splits: follows.split };
    });
  });
}
