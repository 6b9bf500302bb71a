// The betting circles: the seat's own box and up to two neighbours, each with its side bets.
// While the player bets behind another box, that box's circle takes their place.

import { pile } from "../table/chips.js";
import { byId, element, setAttribute, setHidden } from "../table/elements.js";
import { money, shortAmount } from "../table/formats.js";
import { word } from "../table/words.js";
import { boxBehind, isOpenBehind } from "./behind.js";
import { addChip, betOn, withdrawBehind } from "./betting.js";
import { seat, send } from "./seat.js";
import { openSideBets, sideBetsOf } from "./side_bets.js";

const ROOM_FOR_FIGURES = 6;
const places = [...byId("circles").querySelectorAll(":scope > .place")];

/**
 * The nearest free boxes are shown from the start, so that claiming one moves no circle.
 * @param {View} view
 */
function boxesInReach(view) {
  const { box: home, boxes } = view.seat;
  const reach = [...boxes];
  while (reach.length < places.length) {
    const [nearest] = [Math.min(...reach) - 1, Math.max(...reach) + 1]
      .filter((box) => view.free_boxes.includes(box))
      .sort((a, b) => Math.abs(a - home) - Math.abs(b - home));
    if (!nearest) break;
    reach.push(nearest);
  }
  // Box 1 is on the dealer's left, which is the players' right.
  return reach.sort((a, b) => b - a);
}

function drawSpot(spot, { stake, whenEmpty, caption, label }) {
  const [ring, under] = spot.children;
  if (!setAttribute(spot, "data-drawn", [stake, whenEmpty, caption, label])) return;
  ring.replaceChildren(stake ? pile(stake) : whenEmpty);
  under.replaceChildren(element("span", {}, caption));
  // A side bet's amount lies on its circle, which leaves the circle room to be large.
  const holder = spot.matches(".side-spot") ? ring : under;
  if (stake) holder.append(element("b", { class: "spot-amount" }, shortAmount(stake)));
  // The style sheet shrinks a name until no word of it need break.
  under.style.setProperty("--letters", Math.max(...caption.split(/\s/).map((each) => each.length)));
  spot.toggleAttribute("data-long", shortAmount(stake).length > ROOM_FOR_FIGURES);
  spot.ariaLabel = label;
}

/** @param {View} view */
function drawSideSpot(spot, view, box, sideBet) {
  const name = view.side_bets[sideBet];
  const stake = betOn(view, box)?.side_bets[sideBet];
  spot.dataset.sideBet = sideBet ?? "";
  drawSpot(spot, {
    stake,
    whenEmpty: sideBet ? "" : "+",
    caption: name ?? word("side_bet"),
    label: sideBet
      ? word("side_bet_on_box", { side_bet: name, box, amount: money(stake) })
      : word("choose_side_bet"),
  });
}

/** @param {View} view */
function termsInFront(view, box) {
  const { box: home, boxes, bets, claimable_boxes: claimable = [] } = view.seat;
  const isOwn = boxes.includes(box);
  // Giving up a box gives up the one beyond it too.
  const hasBetHereOrBeyond = bets.some(
    (bet) => boxes.includes(bet.box) && (bet.box - box) * (box - home) >= 0,
  );
  return {
    isOwn,
    takesBet: isOwn || claimable.includes(box),
    mayLeave: isOwn && box !== home && !hasBetHereOrBeyond,
    words: {
      name: "box",
      empty: isOwn ? "tap_to_bet" : "add_box",
      bet: "bet_on_box",
      leave: "release_box",
    },
  };
}

/** @param {View} view */
function termsBehind(view, box) {
  const isOpen = isOpenBehind(view, box);
  return {
    isOwn: isOpen,
    takesBet: isOpen,
    mayLeave: Boolean(betOn(view, box)),
    words: {
      name: "behind_box",
      empty: isOpen ? "tap_to_bet" : "not_open",
      bet: "bet_behind_box",
      leave: "withdraw_behind",
    },
  };
}

/** @param {View} view */
function drawPlace(place, view, box) {
  const termsOf = boxBehind(view) ? termsBehind : termsInFront;
  const { isOwn, takesBet, mayLeave, words } = termsOf(view, box);
  const stake = betOn(view, box)?.bet;
  place.dataset.place = box;
  place.ariaLabel = word(words.name, { box });
  place.toggleAttribute("data-own", isOwn);

  const main = place.querySelector(".main-spot");
  main.disabled = !takesBet;
  drawSpot(main, {
    stake,
    // Nobody is invited to bet past a limit.
    whenEmpty: view.seat.limit_notice?.must_stop ? "" : word(words.empty),
    caption: word(words.name, { box }),
    label: word(words.bet, { box, amount: money(stake) }),
  });
  for (const [index, spot] of place.querySelectorAll(".side-spot").entries()) {
    setHidden(spot, !isOwn);
    drawSideSpot(spot, view, box, sideBetsOf(view)[index]);
  }
  const release = place.querySelector(".release");
  setHidden(release, !mayLeave);
  release.ariaLabel = word(words.leave, { box });
}

/** @param {View} view */
export function drawCircles(view) {
  setHidden(byId("circles"), seat.phase !== "betting");
  if (seat.phase !== "betting") return;
  const behind = boxBehind(view);
  const boxes = behind ? [behind] : boxesInReach(view);
  byId("circles").toggleAttribute("data-behind", Boolean(behind));
  // A neighbour who comes or goes moves the circles.
  setAttribute(byId("circles"), "data-about", boxes);
  for (const [index, place] of places.entries()) {
    setHidden(place, index >= boxes.length);
    if (!place.hidden) drawPlace(place, view, boxes[index]);
  }
}

byId("circles").addEventListener("click", ({ target }) => {
  const button = target.closest(".place button");
  if (!button) return;
  const box = Number(button.closest(".place").dataset.place);
  const { sideBet } = button.dataset;
  const goesBehind = Boolean(boxBehind(seat.view));
  if (sideBet === "") openSideBets();
  else if (!button.matches(".release")) addChip(box, sideBet, goesBehind);
  else if (goesBehind) withdrawBehind(box);
  else send({ type: "release_box", box });
});
