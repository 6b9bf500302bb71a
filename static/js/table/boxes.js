// The parts of the felt. Every total, amount and sentence comes from the server.

import { FRONT, isShared } from "./bets.js";
import { card } from "./cards.js";
import { marker, pile, stake } from "./chips.js";
import { element } from "./elements.js";
import { shortAmount, signedAmount, toCents } from "./formats.js";
import { word } from "./words.js";

function nthCard(code, nth) {
  const drawn = card(code);
  drawn.dataset.nth = nth;
  return drawn;
}

const fan = (cards) => element("div", { class: "fan" }, cards.map(nthCard));
const total = (text) => text && element("span", { class: "total" }, text);

/** "won", "lost" or "even". */
export const drift = (net) => ["lost", "even", "won"][Math.sign(toCents(net)) + 1];

const gain = (net) => toCents(net) !== 0 && element("b", { class: "gain" }, signedAmount(net));

/** @param {Server.Result} result */
function result({ outcome, text, net }) {
  const attributes = { class: "result", "data-outcome": outcome, "data-drift": drift(net) };
  return element("p", attributes, element("span", {}, text), " ", gain(net));
}

const remark = (own) =>
  own.result ? result(own.result) : own.note && element("p", { class: "result" }, own.note);

const chipsOf = (own) => [
  toCents(own?.stake) > 0 && stake(own.stake),
  ...(own?.markers ?? []).map(marker),
];

/** `own` is what a bet has on a hand, which is nothing if it declined the split. */
function declined(own, [double, split]) {
  const what = own ? own.declined_double && double : split;
  return what && element("span", { class: "declined" }, word(what));
}

const signed = (kind, net) =>
  element("b", { class: kind, "data-drift": drift(net) }, signedAmount(net));

/** A line for each bet on a shared box, after the number of its place. */
function byPlace(bets, partsOf) {
  const line = (bet) => {
    const label = word("place_number", { place: bet.place });
    const number = element(
      "b",
      { class: "place-number", role: "img", "aria-label": label },
      bet.place,
    );
    return element("span", { "data-bet": bet.place }, number, element("span", {}, partsOf(bet)));
  };
  return element("div", { class: "by-place" }, bets.map(line));
}

/** The cards, and what each of the bets has on them. */
function hand(shown, number, bets) {
  const stakeOf = (bet) => bet.stakes.find((each) => each.hand === number);
  const stakes = bets.map(stakeOf);
  const facts = [
    total(shown.total),
    shown.is_doubled && element("span", { class: "doubled" }, word("doubled")),
  ];
  const drawn = (...parts) =>
    element(
      "div",
      { class: "hand", "data-hand": number - 1, "aria-current": shown.is_active && "true" },
      fan(shown.cards),
      element("div", { class: "hand-facts" }, facts),
      ...parts,
    );
  if (!isShared(bets)) {
    const refusals = stakes.map((own) => declined(own, ["declined_double", "declined_split"]));
    facts.push(...stakes.flatMap(chipsOf), ...refusals);
    return drawn(stakes.filter(Boolean).map(remark));
  }
  const line = (own) => [
    ...chipsOf(own),
    own?.result && signed("gain", own.result.net),
    declined(own, ["not_doubled", "not_on_hand"]),
    own?.note && element("span", { class: "own-note" }, own.note),
  ];
  // A bet with a note has a sentence of its own. The others have the same one.
  const usual = stakes.find((own) => own && !own.note)?.result;
  return drawn(
    byPlace(bets, (bet) => line(stakeOf(bet))),
    usual && element("p", { class: "result shared", "data-outcome": usual.outcome }, usual.text),
  );
}

const wagerName = ({ name }) => element("span", { class: "wager-name" }, name);
const wagerStake = (wager) => element("span", { class: "wager-stake" }, shortAmount(wager.stake));
const winningLine = (wager) => toCents(wager.result?.net) > 0 && wager.result.text;
const wagerLine = (text) => text && element("span", { class: "wager-line" }, text);

/** @param {Server.SideWager} wager */
function sideWager(wager) {
  const outcome = wager.result;
  return element(
    "li",
    { "data-wager": wager.id, "data-drift": outcome && drift(outcome.net) },
    [wagerName(wager), " ", wagerStake(wager), " "],
    outcome && gain(outcome.net),
    wagerLine(winningLine(wager)),
  );
}

/** Wagers of one kind, each with its bet's place. */
function sharedSideWager(wagers) {
  const amount = (wager) =>
    toCents(wager.result?.net) ? signed("gain", wager.result.net) : wagerStake(wager);
  return element(
    "li",
    { "data-wager": wagers[0].id },
    wagerName(wagers[0]),
    byPlace(wagers, amount),
    [...new Set(wagers.map(winningLine))].map(wagerLine),
  );
}

function sideWagers(bets) {
  const wagers = bets.flatMap(({ place, side_wagers: own = [] }) =>
    own.map((wager) => ({ ...wager, place })),
  );
  const kinds = [...new Set(wagers.map((wager) => wager.id))];
  const ofKind = (id) => sharedSideWager(wagers.filter((wager) => wager.id === id));
  const items = isShared(bets) ? kinds.map(ofKind) : wagers.map(sideWager);
  return items.length > 0 && element("ul", { class: "side-wagers" }, items);
}

function circle(bets) {
  const [first, second] = bets.map((bet) => bet.stakes[0].stake);
  const ring = element("span", { class: "circle" }, first && pile(first));
  const amounts = second
    ? byPlace(bets, (bet) => stake(bet.stakes[0].stake))
    : first && element("b", { class: "circle-amount" }, shortAmount(first));
  return element("div", { class: "spot" }, ring, amounts);
}

function nets(bets) {
  const decided = bets.filter((bet) => bet.net != null);
  const lines = byPlace(decided, (bet) => signed("net", bet.net));
  const caption = element("span", { class: "caption" }, word("nets"));
  return decided.length > 0 && element("div", { class: "nets" }, caption, lines);
}

/**
 * A box with its hands, or else with the bets placed on it, or else empty.
 * @param {number} number
 * @param {{dealt?: Server.BoxView, bets: Server.PlaceView[], isSelected: boolean}} parts
 */
export function box(number, { dealt, bets, isSelected }) {
  const alone = bets.length === 1 ? bets[0] : null;
  // Only its own player sees a bet behind without the front.
  const isOwnBehind = alone?.place > FRONT;
  const hands = dealt?.hands.map((each, index) => hand(each, index + 1, bets));
  return element(
    "div",
    {
      class: "box",
      role: "group",
      "aria-label": word("box", { box: number }),
      "data-box": number,
      "data-empty": !dealt && !bets.length,
      "data-selected": isSelected,
      "data-active": dealt?.hands.some((each) => each.is_active),
    },
    hands ? element("div", { class: "hands" }, hands) : circle(bets),
    sideWagers(bets),
    !alone && nets(bets),
    element(
      "div",
      { class: "plate" },
      element("span", { class: "box-number" }, word("box", { box: number })),
      isOwnBehind && element("span", { class: "own-behind" }, word("own_behind")),
      alone?.net != null && signed("net", alone.net),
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
