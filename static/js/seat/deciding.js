// Hit, Stand, Double, Split and Surrender, the caution before a risky one, and the timer.

import { byId, setAttribute, setHidden, setText } from "../table/elements.js";
import { money, toCents, toDecimal } from "../table/formats.js";
import { word } from "../table/words.js";
import { AmountSlider } from "./amount_slider.js";
import { seat, send } from "./seat.js";
import { settings } from "./settings.js";

const HURRY_SECONDS = 5;
const buttons = [...byId("decisions").querySelectorAll("[data-decision]")];
const timer = byId("timer");
const slider = new AmountSlider(byId("doubling-part"));

/** The risky option being asked about, its amount, and the hand that it was chosen for. */
let caution = null;
/** The hand for which the amount of a double is being asked. */
let doubling = null;

/** @param {View} view */
const optionFor = (view, decision) =>
  view.turn?.decisions.find((option) => option.decision === decision);

/** @param {View} view */
function handInTurn({ round, turn, felt }) {
  const hands = felt?.boxes.find(({ box }) => box === turn?.box)?.hands;
  return JSON.stringify([round, turn?.box, turn?.hand, hands?.map((hand) => hand.cards)]);
}

/** A short balance may have cut a double's cost, so one that may be less says its amount. */
function decide(type, amount = null) {
  const { cost, may_be_less: mayBeLess } = optionFor(seat.view, type);
  const forLess = mayBeLess ? { amount: amount ?? cost } : {};
  return send({ type, seq: seat.view.seq, box: seat.view.turn.box, ...forLess });
}

/** Asks the amount of a double, starting at half, since the whole has a key of its own. */
function askHowMuch() {
  doubling = handInTurn(seat.view);
  const most = toCents(optionFor(seat.view, "double").cost);
  slider.draw(most, most / 2);
  seat.redraw();
}

/** @param {View} view */
function drawDoubling(view) {
  const option = optionFor(view, "double");
  if (seat.phase !== "deciding" || !option || doubling !== handInTurn(view)) doubling = null;
  setHidden(byId("double-for-less"), !option?.may_be_less);
  setHidden(byId("doubling"), !doubling);
  if (!doubling) return;
  slider.draw(toCents(option.cost));
  setText(byId("doubling-yes").querySelector("small"), money(toDecimal(slider.cents)));
}

function choose(decision, amount = null) {
  const option = optionFor(seat.view, decision);
  if (!option.caution || !settings.caution) return decide(decision, amount);
  doubling = null;
  caution = { option, amount, hand: handInTurn(seat.view) };
  seat.redraw();
  byId("caution-no").focus();
}

async function answerCaution(isSure) {
  if (isSure) await decide(caution.option.decision, caution.amount);
  caution = null;
  seat.redraw();
}

function drawTimer() {
  const deadline = seat.phase === "deciding" && seat.socket.isLive && seat.view.turn.decide_by;
  setHidden(timer, !deadline);
  if (!deadline) return;
  const left = Math.max(0, deadline - seat.socket.now());
  setText(timer, String(Math.ceil(left)));
  timer.style.setProperty("--left", left / seat.view.turn.seconds);
  timer.toggleAttribute("data-hurry", left <= HURRY_SECONDS);
}

/** @param {View} view */
export function drawDecisions(view) {
  if (seat.phase !== "deciding" || caution?.hand !== handInTurn(view)) caution = null;
  drawDoubling(view);
  setHidden(byId("decisions"), seat.phase !== "deciding" || Boolean(caution || doubling));
  setAttribute(byId("decisions"), "data-about", handInTurn(view));
  setHidden(byId("caution"), !caution);
  setText(byId("caution-question"), caution?.option.caution ?? "");
  for (const button of buttons) {
    const option = optionFor(view, button.dataset.decision);
    setHidden(button, !option);
    if (!option) continue;
    const { decision, is_free: isFree, cost } = option;
    button.toggleAttribute("data-free", isFree);
    setText(button.querySelector("span"), word(isFree ? `free_${decision}` : decision));
    setText(button.querySelector("small"), toCents(cost) > 0 ? money(cost) : "");
  }
  drawTimer();
}

for (const button of buttons) {
  button.addEventListener("click", () => choose(button.dataset.decision));
}
byId("double-for-less").addEventListener("click", askHowMuch);
byId("doubling-yes").addEventListener("click", () => choose("double", toDecimal(slider.cents)));
byId("doubling-no").addEventListener("click", () => {
  doubling = null;
  seat.redraw();
});
byId("caution-yes").addEventListener("click", () => answerCaution(true));
byId("caution-no").addEventListener("click", () => answerCaution(false));
setInterval(drawTimer, 200);
