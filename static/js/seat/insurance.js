// Insurance, asked for each of the player's bets in turn.

import { byId, setAttribute, setHidden, setText } from "../table/elements.js";
import { money, toCents, toDecimal } from "../table/formats.js";
import { word } from "../table/words.js";
import { AmountSlider } from "./amount_slider.js";
import { sumOf } from "./outcome.js";
import { isBehind } from "./own_bets.js";
import { insuranceOffers } from "./phase.js";
import { seat, send } from "./seat.js";

const slider = new AmountSlider(byId("insurance-part"));

/** Boxes that have been answered, and that the player wants to be asked about again. */
let reopened = [];
let asked = null;

/** @param {View} view */
const openOffer = (view) =>
  insuranceOffers(view).find((offer) => !offer.is_answered || reopened.includes(offer.box));

/** @param {View} view */
export const boxToInsure = (view) => openOffer(view)?.box ?? null;

const amountFor = (offer) => (offer.is_partial ? slider.cents : toCents(offer.full));

/** @param {View} view */
function drawOffer(view, offer) {
  const unit = toCents(view.limits.smallest_chip);
  const atHand = toCents(view.seat.balance) + toCents(offer.taken);
  const most = Math.max(unit, Math.min(toCents(offer.full), atHand - (atHand % unit)));
  slider.draw(most, asked !== offer.box && most);
  const cents = amountFor(offer);
  const amount = money(toDecimal(cents));

  const question = isBehind(offer) ? "insure_behind" : "insure_box";
  setText(byId("insurance-question"), word(question, { box: offer.box }));
  setText(byId("insurance-terms"), word(cents > atHand ? "cannot_afford" : "insurance_terms"));
  setText(byId("insure-yes").querySelector("small"), amount);
  // Even money takes the slider's room, and needs no balance.
  setHidden(slider.root, !offer.is_partial || most === unit || offer.offers_even_money);
  setHidden(byId("even-money"), !offer.offers_even_money);
  byId("insure-yes").disabled = cents > atHand;
}

/** @param {View} view */
export function drawInsurance(view) {
  const isOpen = seat.phase === "insuring";
  if (!isOpen) reopened = [];
  const offer = isOpen ? openOffer(view) : null;
  setHidden(byId("insurance"), !offer);
  setHidden(byId("insured"), !isOpen || Boolean(offer));
  setAttribute(byId("insurance"), "data-about", offer?.box);
  if (offer) drawOffer(view, offer);
  asked = offer?.box;
  const taken = sumOf(insuranceOffers(view).map((each) => each.taken));
  const isEven = insuranceOffers(view).some((each) => each.took_even_money);
  const answer = toCents(taken) ? "insured_for" : isEven ? "took_even_money" : "not_insured";
  setText(byId("insured-for"), word(answer, { amount: money(taken) }));
}

/** @param {(offer: Server.InsuranceOffer) => {amount?: string, even_money?: boolean}} cover */
async function answer(cover) {
  const offer = openOffer(seat.view);
  const { box, place } = offer;
  if (await send({ type: "insure", round: seat.view.round, box, place, ...cover(offer) })) {
    reopened = reopened.filter((each) => each !== box);
    seat.redraw();
  }
}

function askAgain() {
  reopened = insuranceOffers(seat.view).map((offer) => offer.box);
  seat.redraw();
}

byId("insure-yes").addEventListener("click", () =>
  answer((offer) => ({ amount: toDecimal(amountFor(offer)) })),
);
byId("insure-no").addEventListener("click", () => answer(() => ({ amount: "0" })));
byId("even-money").addEventListener("click", () => answer(() => ({ even_money: true })));
byId("insure-again").addEventListener("click", askAgain);
