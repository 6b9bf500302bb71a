// A player's result, added up from the server's figures for each wager.

import { drift } from "../table/boxes.js";
import { element } from "../table/elements.js";
import { money, signedMoney, toCents, toDecimal } from "../table/formats.js";
import { word } from "../table/words.js";

/**
 * The server gives stakes only on this player's boxes.
 * @param {Server.Felt} felt
 */
export const ownBoxes = (felt) => felt?.boxes.filter((box) => "stake" in box.hands[0]) ?? [];

export const sumOf = (amounts) => toDecimal(amounts.reduce((sum, each) => sum + toCents(each), 0));

/** What a bet for the dealer wins is not the player's. */
export const wagersOn = (boxes) =>
  boxes
    .flatMap((box) => [...box.hands, ...(box.side_wagers ?? [])])
    .filter((wager) => wager.id !== "for_dealer");

function sideWinsOf(wagers) {
  const won = wagers.filter((wager) => wager.name && drift(wager.result.net) === "won");
  return [...new Set(wagers.map((wager) => wager.name))].flatMap((name) => {
    const gains = won.filter((wager) => wager.name === name).map((wager) => wager.result.net);
    return gains.length ? [`${name} ${signedMoney(sumOf(gains))}`] : [];
  });
}

/**
 * Null until every wager of the player's is decided.
 * @param {Server.Felt} felt
 */
export function outcomeOf(felt) {
  const boxes = ownBoxes(felt);
  const wagers = wagersOn(boxes);
  if (!wagers.length || !wagers.every((wager) => wager.result)) return null;
  const reasons = new Set(boxes.flatMap((box) => box.hands.map((hand) => hand.result.text)));
  return {
    staked: sumOf(wagers.map((wager) => wager.stake)),
    returned: sumOf(wagers.map((wager) => wager.result.returned)),
    net: sumOf(wagers.map((wager) => wager.result.net)),
    // Hands that ended in different ways each carry their own words.
    reason: reasons.size === 1 ? [...reasons][0] : "",
    sideWins: sideWinsOf(wagers),
  };
}

export function sumInWords({ staked, returned, net }) {
  const amounts = { stake: money(staked), returned: money(returned), winnings: money(net) };
  return word(drift(net) === "won" ? "stake_plus_winnings" : "stake_and_return", amounts);
}

/** A loss is put quietly, since the neighbours can see the screen too. */
export function headlineOf({ net, reason }) {
  if (drift(net) === "won") return word("you_win", { amount: money(net) });
  return reason || word(drift(net) === "lost" ? "no_win" : "you_are_even");
}

export function outcomeInWords(outcome) {
  const headline = headlineOf(outcome);
  const reasons = [outcome.reason, ...outcome.sideWins].filter((each) => each && each !== headline);
  return element(
    "p",
    { class: "outcome", "data-drift": drift(outcome.net) },
    element("strong", {}, headline),
    reasons.length > 0 && element("span", {}, reasons.join(" · ")),
    element("span", {}, sumInWords(outcome)),
  );
}
