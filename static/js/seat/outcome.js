// A player's result, added up from the server's figures for each wager.

import { drift } from "../table/boxes.js";
import { element } from "../table/elements.js";
import { money, signedMoney, toCents, toDecimal } from "../table/formats.js";
import { word } from "../table/words.js";
import { dealtBets } from "./own_bets.js";

export const sumOf = (amounts) => toDecimal(amounts.reduce((sum, each) => sum + toCents(each), 0));

/** The player's wagers on a felt, which leaves out bets for the dealer. */
export const wagersOn = (felt) =>
  dealtBets(felt).flatMap(({ stakes, side_wagers: sides = [] }) => [
    ...stakes,
    ...sides.filter((wager) => wager.id !== "for_dealer"),
  ]);

const netOf = (wagers) => sumOf(wagers.map((wager) => wager.result.net));

/** "Any Pair −$5.00", or nothing for wagers that cost and won nothing. */
const partOf = (name, wagers) =>
  toCents(netOf(wagers)) ? [`${name} ${signedMoney(netOf(wagers))}`] : [];

/** Hands that ended in different ways each carry their own words, and are added up here. */
function partsOfHands(hands) {
  const reasons = new Set(hands.map((hand) => hand.result.text));
  if (reasons.size === 1) return [...reasons];
  const those = (way) => hands.filter((hand) => drift(hand.result.net) === way);
  return ["won", "lost"].flatMap((way) => partOf(word(`hands_${way}`), those(way)));
}

function partsOfSideWagers(wagers) {
  const names = new Set(wagers.map((wager) => wager.name).filter(Boolean));
  return [...names].flatMap((name) =>
    partOf(
      name,
      wagers.filter((wager) => wager.name === name),
    ),
  );
}

/**
 * Null until every wager of the player's is decided.
 * @param {Server.Felt} felt
 */
export function outcomeOf(felt) {
  const wagers = wagersOn(felt);
  if (!wagers.length || !wagers.every((wager) => wager.result)) return null;
  const hands = dealtBets(felt).flatMap((bet) => bet.stakes);
  return {
    staked: sumOf(wagers.map((wager) => wager.stake)),
    returned: sumOf(wagers.map((wager) => wager.result.returned)),
    net: netOf(wagers),
    hasAWin: wagers.some((wager) => drift(wager.result.net) === "won"),
    reason:
      hands.every((hand) => hand.result.text === hands[0].result.text) && hands[0].result.text,
    parts: [...partsOfHands(hands), ...partsOfSideWagers(wagers)],
  };
}

export function sumInWords({ staked, returned, net }) {
  const amounts = { stake: money(staked), returned: money(returned), winnings: money(net) };
  return word(drift(net) === "won" ? "stake_plus_winnings" : "stake_and_return", amounts);
}

/** The result in a few words. A loss gives no amount, since neighbours can see the screen. */
export function headlineOf({ net, hasAWin, reason }) {
  if (drift(net) === "won") return word("you_win", { amount: money(net) });
  if (reason && !hasAWin) return reason;
  if (drift(net) === "even") return word("you_are_even");
  return word(hasAWin ? "mixed" : "no_win");
}

export function outcomeInWords(outcome) {
  const headline = headlineOf(outcome);
  const reasons = outcome.parts.filter((each) => each !== headline);
  return element(
    "p",
    { class: "outcome", "data-drift": drift(outcome.net) },
    element("strong", {}, headline),
    reasons.length > 0 &&
      element(
        "span",
        { class: "parts" },
        reasons.flatMap((each, index) => [index > 0 && " · ", element("span", {}, each)]),
      ),
    element("span", { class: "sum" }, sumInWords(outcome)),
  );
}
