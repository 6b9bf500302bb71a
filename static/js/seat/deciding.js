// Hit, Stand, Double, Split and Surrender, the caution before a risky one, and the timer.

import { byId, setText } from "../table/elements.js";
import { money, toCents } from "../table/formats.js";
import { word } from "../table/words.js";
import { seat, send } from "./seat.js";
import { settings } from "./settings.js";

const HURRY_SECONDS = 5;
const buttons = [...byId("decisions").children];

/** The risky option being asked about, and the hand that it was chosen for. */
let caution = null;

/** @param {View} view */
const optionFor = (view, decision) =>
  view.turn?.decisions.find((option) => option.decision === decision);

/** @param {View} view */
function handInTurn({ round, turn, felt }) {
  const hands = felt?.boxes.find(({ box }) => box === turn?.box)?.hands;
  return JSON.stringify([round, turn?.box, turn?.hand, hands?.map((hand) => hand.cards)]);
}

const decide = (type) => send({ type, seq: seat.view.seq, box: seat.view.turn.box });

function choose(decision) {
  const option = optionFor(seat.view, decision);
  if (!option.caution || !settings.caution) return decide(decision);
  caution = { option, hand: handInTurn(seat.view) };
  seat.redraw();
  byId("caution-no").focus();
}

async function answerCaution(isSure) {
  if (isSure) await decide(caution.option.decision);
  caution = null;
  seat.redraw();
}

function drawTimer() {
  const deadline = seat.phase === "deciding" && seat.socket.isLive && seat.view.turn.decide_by;
  const timer = byId("timer");
  timer.hidden = !deadline;
  if (!deadline) return;
  const left = Math.max(0, deadline - seat.socket.now());
  setText(timer, String(Math.ceil(left)));
  timer.style.setProperty("--left", left / seat.view.turn.seconds);
  timer.toggleAttribute("data-hurry", left <= HURRY_SECONDS);
}

/** @param {View} view */
export function drawDecisions(view) {
  if (seat.phase !== "deciding" || caution?.hand !== handInTurn(view)) caution = null;
  byId("decisions").hidden = seat.phase !== "deciding" || Boolean(caution);
  byId("decisions").dataset.about = handInTurn(view);
  byId("caution").hidden = !caution;
  setText(byId("caution-question"), caution?.option.caution ?? "");
  for (const button of buttons) {
    const option = optionFor(view, button.dataset.decision);
    button.hidden = !option;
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
byId("caution-yes").addEventListener("click", () => answerCaution(true));
byId("caution-no").addEventListener("click", () => answerCaution(false));
setInterval(drawTimer, 200);
