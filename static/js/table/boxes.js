// The parts of the felt. Every total, amount and sentence comes from the server.
// All text is in a `line`, which measuring.js reads. `data-unless` names the form that drops a part.

import { FRONT, isShared } from "./bets.js";
import { card } from "./cards.js";
import { marker, pile, stake } from "./chips.js";
import { element } from "./elements.js";
import { shortAmount, signedAmount, toCents } from "./formats.js";
import { word } from "./words.js";

/** Parts that wrap as words do. */
function line(kind, parts, attributes = {}) {
  const spaced = parts.filter(Boolean).flatMap((part, index) => (index ? [" ", part] : part));
  return element("p", { class: `${kind} line`, ...attributes }, spaced);
}

function nthCard(code, nth) {
  const drawn = card(code);
  drawn.dataset.nth = nth;
  return drawn;
}

const fan = (cards, isSpread = false) =>
  element("div", { class: "fan", "data-spread": isSpread }, cards.map(nthCard));
const total = (text) => text && element("span", { class: "total" }, text);

/** "won", "lost" or "even". */
export const drift = (net) => ["lost", "even", "won"][Math.sign(toCents(net)) + 1];

const gain = (net) => toCents(net) !== 0 && element("b", { class: "gain" }, signedAmount(net));

/** @param {Server.Result} result */
function result({ outcome, text, net }) {
  const amount = gain(net);
  const sentence = element("span", { "data-unless": amount && "terse" }, text);
  return line("result", [sentence, amount], { "data-outcome": outcome, "data-drift": drift(net) });
}

const remark = (own) => (own.result ? result(own.result) : own.note && line("result", [own.note]));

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

// A bare 0 after a stake would read as part of it.
const gainAfterStake = (net) =>
  toCents(net) ? signed("gain", net) : element("b", { class: "gain" }, `±${signedAmount(net)}`);

/** A stake without its chip, for a shared box's narrow lines. */
const bareStake = (amount) => element("span", { class: "stake" }, shortAmount(amount));

function placed(place, content) {
  const label = word("place_number", { place });
  const number = element("b", { class: "place-number", role: "img", "aria-label": label }, place);
  return element("span", { "data-bet": place }, number, content);
}

/** A line for each bet on a shared box, after the number of its place. */
function byPlace(bets, partsOf) {
  const lines = bets.map((bet) => placed(bet.place, line("bet", partsOf(bet))));
  return element("div", { class: "by-place" }, lines);
}

/** What one of a shared box's bets has on a hand. In a bare box, the result stands for the stake. */
function shareOfHand(own) {
  const chips = [
    toCents(own?.stake) > 0 && bareStake(own.stake),
    ...(own?.markers ?? []).map(marker),
  ];
  if (own?.result)
    for (const each of chips.filter(Boolean)) each.setAttribute("data-unless", "bare");
  return [
    ...chips,
    own?.result && gainAfterStake(own.result.net),
    declined(own, ["not_doubled", "not_on_hand"]),
    own?.note && element("span", {}, own.note),
  ];
}

/** The sentence that a shared hand's bets have in common. Their amounts mostly say as much. */
function sharedResult({ outcome, text }) {
  const unless = !["dead", "surrender"].includes(outcome) && "terse";
  return line("result shared", [text], { "data-outcome": outcome, "data-unless": unless });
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
      line("hand-facts", facts),
      ...parts,
    );
  if (!isShared(bets)) {
    const refusals = stakes.map((own) => declined(own, ["declined_double", "declined_split"]));
    facts.push(...stakes.flatMap(chipsOf), ...refusals);
    return drawn(stakes.filter(Boolean).map(remark));
  }
  // A bet with a note has a sentence of its own. The others have the same one.
  const usual = stakes.find((own) => own && !own.note)?.result;
  return drawn(
    byPlace(bets, (bet) => shareOfHand(stakeOf(bet))),
    usual && sharedResult(usual),
  );
}

const wagerName = ({ name }) => element("span", { class: "wager-name" }, name);
const wagerStake = (wager) => element("span", { class: "wager-stake" }, shortAmount(wager.stake));
const winningLine = (wager) => toCents(wager.result?.net) > 0 && wager.result.text;
const wagerLine = (text, unless) => text && line("wager-line", [text], { "data-unless": unless });
const wagerAmount = (wager) =>
  toCents(wager.result?.net) ? signed("wager-gain", wager.result.net) : wagerStake(wager);

/** @param {Server.SideWager} wager */
function sideWager(wager) {
  return element(
    "li",
    { "data-wager": wager.id, "data-drift": wager.result && drift(wager.result.net) },
    line("wager", [wagerName(wager), wagerAmount(wager)]),
    wagerLine(winningLine(wager), "bare"),
  );
}

/** Wagers of one kind, each with its bet's place. */
function sharedSideWager(wagers) {
  const amounts = wagers.map((each) => placed(each.place, element("span", {}, wagerAmount(each))));
  return element(
    "li",
    { "data-wager": wagers[0].id },
    line("wager", [wagerName(wagers[0])]),
    line("by-place", amounts),
    [...new Set(wagers.map(winningLine))].map((text) => wagerLine(text, "terse")),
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

function circle(bets, isOwn) {
  const [first, second] = bets.map((bet) => bet.stakes[0].stake);
  const inside = first ? pile(first) : isOwn && element("b", {}, word("own_box"));
  const ring = element("span", { class: "circle" }, inside);
  const amounts = second
    ? byPlace(bets, (bet) => [bareStake(bet.stakes[0].stake)])
    : first && line("circle-amount", [shortAmount(first)]);
  return element("div", { class: "spot" }, ring, amounts);
}

function nets(bets) {
  const decided = bets.filter((bet) => bet.net != null);
  const lines = byPlace(decided, (bet) => [signed("net", bet.net)]);
  const caption = line("caption", [word("nets")], { "data-unless": "bare" });
  return decided.length > 0 && element("div", { class: "nets" }, caption, lines);
}

/**
 * A box with its hands, or else with the bets placed on it, or else empty.
 * @param {{number: number, hands?: Server.HandView[], bets: Server.PlaceView[],
 *   isSelected: boolean, isOwn: boolean}} parts
 */
export function box({ number, hands, bets, isSelected, isOwn }) {
  const alone = bets.length === 1 ? bets[0] : null;
  // Only its own player sees a bet behind without the front.
  const isOwnBehind = alone?.place > FRONT;
  const plate = line("plate", [
    element("span", { class: "box-number" }, word("box", { box: number })),
    isOwnBehind && element("span", { class: "own-behind" }, word("own_behind")),
    alone?.net != null && signed("net", alone.net),
  ]);
  const drawn = hands?.map((each, index) => hand(each, index + 1, bets));
  return element(
    "div",
    {
      class: "box",
      role: "group",
      "aria-label": word("box", { box: number }),
      "data-box": number,
      "data-empty": !hands && !bets.length,
      "data-dealt": Boolean(hands),
      "data-own": isOwn && !hands,
      "data-selected": isSelected,
      "data-active": hands?.some((each) => each.is_active),
    },
    element("div", { class: "box-head" }, plate),
    drawn ? element("div", { class: "hands" }, drawn) : circle(bets, isOwn),
    element("div", { class: "box-wagers" }, sideWagers(bets), !alone && nets(bets)),
  );
}

function captioned(name, caption, cards, { text = "", isActive = false } = {}) {
  const label = element("span", { class: "caption" }, caption);
  return element(
    "div",
    { class: `hand ${name}`, "data-place": name, "aria-current": isActive && "true" },
    // The dealer's cards lie apart until there are many.
    fan(cards, cards.length < 4),
    line("hand-facts", [label, total(text)]),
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
  ].filter(Boolean);
}
