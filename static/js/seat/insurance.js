// Insurance, asked for each of the player's boxes in turn.

import { byId, setText } from "../table/elements.js";
import { money, toCents, toDecimal } from "../table/formats.js";
import { word } from "../table/words.js";
import { sumOf } from "./outcome.js";
import { insuranceOffers } from "./phase.js";
import { seat, send } from "./seat.js";

const slider = byId("insure-amount");

/** Boxes that have been answered, and that the player wants to be asked about again. */
let reopened = [];
let asked = null;

/** @param {View} view */
const openOffer = (view) =>
  insuranceOffers(view).find((offer) => !offer.is_answered || reopened.includes(offer.box));

/** @param {View} view */
export const boxToInsure = (view) => openOffer(view)?.box ?? null;

const amountFor = (offer) => (offer.is_partial ? slider.valueAsNumber : toCents(offer.full));

/** @param {View} view */
function drawOffer(view, offer) {
  const unit = toCents(view.limits.smallest_chip);
  const atHand = toCents(view.seat.balance) + toCents(offer.taken);
  const most = Math.max(unit, Math.min(toCents(offer.full), atHand - (atHand % unit)));
  Object.assign(slider, { min: unit, max: most, step: unit });
  if (asked !== offer.box) slider.value = most;
  const cents = amountFor(offer);
  const amount = money(toDecimal(cents));

  setText(byId("insurance-question"), word("insure_box", { box: offer.box }));
  setText(byId("insurance-terms"), word(cents > atHand ? "cannot_afford" : "insurance_terms"));
  setText(byId("insure-yes").querySelector("small"), amount);
  slider.ariaValueText = amount;
  byId("insurance-part").hidden = !offer.is_partial || most === unit;
  byId("insure-less").disabled = cents <= unit;
  byId("insure-more").disabled = cents >= most;
  byId("insure-yes").disabled = cents > atHand;
}

/** @param {View} view */
export function drawInsurance(view) {
  const isOpen = seat.phase === "insuring";
  if (!isOpen) reopened = [];
  const offer = isOpen ? openOffer(view) : null;
  byId("insurance").hidden = !offer;
  byId("insured").hidden = !isOpen || Boolean(offer);
  byId("insurance").dataset.about = offer?.box;
  if (offer) drawOffer(view, offer);
  asked = offer?.box;
  const taken = sumOf(insuranceOffers(view).map((each) => each.taken));
  const answer = toCents(taken) ? "insured_for" : "not_insured";
  setText(byId("insured-for"), word(answer, { amount: money(taken) }));
}

async function answer(isYes) {
  const offer = openOffer(seat.view);
  const amount = toDecimal(isYes ? amountFor(offer) : 0);
  if (await send({ type: "insure", round: seat.view.round, box: offer.box, amount })) {
    reopened = reopened.filter((box) => box !== offer.box);
    seat.redraw();
  }
}

function askAgain() {
  reopened = insuranceOffers(seat.view).map((offer) => offer.box);
  seat.redraw();
}

function nudge(steps) {
  slider.stepUp(steps);
  seat.redraw();
}

byId("insure-yes").addEventListener("click", () => answer(true));
byId("insure-no").addEventListener("click", () => answer(false));
byId("insure-again").addEventListener("click", askAgain);
byId("insure-less").addEventListener("click", () => nudge(-1));
byId("insure-more").addEventListener("click", () => nudge(1));
slider.addEventListener("input", () => seat.redraw());
