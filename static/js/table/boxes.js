// The parts of the felt. Every total, amount and sentence comes from the server.

import { card } from "./cards.js";
import { marker, pile, stake } from "./chips.js";
import { element } from "./elements.js";
import { shortAmount, signedAmount, toCents } from "./formats.js";
import { word } from "./words.js";

const fan = (cards) => element("div", { class: "fan" }, cards.map(card));
const total = (text) => text && element("span", { class: "total" }, text);

/** "won", "lost" or "even". */
export const drift = (net) => ["lost", "even", "won"][Math.sign(toCents(net)) + 1];

const gain = (net) => toCents(net) !== 0 && element("b", { class: "gain" }, signedAmount(net));

/** @param {Server.Result} result */
function result({ outcome, text, net }) {
  const attributes = { class: "result", "data-outcome": outcome, "data-drift": drift(net) };
  return element("p", attributes, element("span", {}, text), " ", gain(net));
}

/** @param {Server.HandView} shown */
function hand(shown, index) {
  return element(
    "div",
    { class: "hand", "data-hand": index + 1, "aria-current": shown.is_active && "true" },
    fan(shown.cards),
    element(
      "div",
      { class: "hand-facts" },
      total(shown.total),
      shown.is_doubled && element("span", { class: "doubled" }, word("doubled")),
      toCents(shown.stake) > 0 && stake(shown.stake),
      (shown.markers ?? []).map(marker),
    ),
    shown.result
      ? result(shown.result)
      : shown.note && element("p", { class: "result" }, shown.note),
  );
}

/** @param {Server.SideWager} wager */
function sideWager(wager) {
  const outcome = wager.result;
  const isWon = outcome && drift(outcome.net) === "won";
  return element(
    "li",
    { "data-wager": wager.id, "data-drift": outcome && drift(outcome.net) },
    element("span", { class: "wager-name" }, wager.name),
    " ",
    element("span", { class: "wager-stake" }, shortAmount(wager.stake)),
    " ",
    outcome && gain(outcome.net),
    isWon && element("span", { class: "wager-line" }, outcome.text),
  );
}

/** @param {Server.BetView} bet */
function wagersOfBet(bet, names) {
  const wagers = Object.entries(bet.side_bets ?? {}).map(([id, staked]) => ({
    id,
    name: names[id] ?? id,
    stake: staked,
  }));
  const forDealer = { id: "for_dealer", name: word("for_dealer"), stake: bet.for_dealer };
  return toCents(bet.for_dealer) ? [...wagers, forDealer] : wagers;
}

function circle(bet) {
  const amount = bet && element("b", { class: "circle-amount" }, shortAmount(bet.bet));
  const ring = element("span", { class: "circle" }, bet && pile(bet.bet));
  return element("div", { class: "spot" }, ring, amount);
}

/**
 * A box with its hands, or else with its bet, or else empty.
 * @param {number} number
 * @param {{dealt?: Server.BoxView, bet?: Server.BetView, names: object, isSelected: boolean}} parts
 */
export function box(number, { dealt, bet, names, isSelected }) {
  const wagers = dealt?.side_wagers ?? (bet ? wagersOfBet(bet, names) : []);
  const net = dealt?.net;
  return element(
    "div",
    {
      class: "box",
      role: "group",
      "aria-label": word("box", { box: number }),
      "data-box": number,
      "data-empty": !dealt && !bet,
      "data-selected": isSelected,
      "data-active": dealt?.hands.some((each) => each.is_active),
    },
    dealt ? element("div", { class: "hands" }, dealt.hands.map(hand)) : circle(bet),
    wagers.length > 0 && element("ul", { class: "side-wagers" }, wagers.map(sideWager)),
    element(
      "div",
      { class: "plate" },
      element("span", { class: "box-number" }, word("box", { box: number })),
      net != null && element("b", { class: "net", "data-drift": drift(net) }, signedAmount(net)),
    ),
  );
}

function captioned(name, caption, cards, { text = "", isActive = false } = {}) {
  const label = element("span", { class: "caption" }, caption);
  return element(
    "div",
    { class: `hand ${name}`, "data-place": name, "aria-current": isActive && "true" },
    fan(cards),
    element("div", { class: "hand-facts" }, label, total(text)),
  );
}

/** @param {Server.Felt} felt */
export function dealersSide(felt) {
  const dealer = felt?.dealer ?? {
    cards: [],
    total: "",
    has_face_down_card: false,
    is_active: false,
  };
  const cards = dealer.has_face_down_card ? [...dealer.cards, null] : dealer.cards;
  return [
    captioned("dealer", word("dealer"), cards, { text: dealer.total, isActive: dealer.is_active }),
    felt?.side_cards.length > 0 && captioned("side-cards", word("side_cards"), felt.side_cards),
    felt?.is_void && element("strong", { class: "void-stamp" }, word("void")),
  ];
}
