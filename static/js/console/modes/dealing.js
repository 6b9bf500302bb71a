// The keys in force when no mode is open. They follow from the round alone.

import { word } from "../../table/words.js";
import { callKey, key, open, send, whichBox } from "../keys.js";
import { withAnswers } from "./answering.js";
import { sameBets, wasACardKeys } from "./bet-changes.js";
import { isBetting } from "./bets.js";
import { betKeys } from "./betting.js";
import { buyIn } from "./buying-in.js";
import { purposeKeys } from "./calling.js";
import { deal, drawKey, isDrawing, rankKeys } from "./cards.js";
import { decisionKeys } from "./decisions.js";
import { declining, followersNote, mayBeDeclined } from "./declining.js";
import { doubleForLessKeys } from "./doubling.js";
import { orAFirstCard } from "./first-card.js";
import { insuranceKeys } from "./insuring.js";
import { menu, shuffleKey } from "./menu.js";
import { unlessForAPlace } from "./places.js";
import { amendLastDecision, putRight } from "./putting-right.js";
import { isNewlyPaired, rulingKeys, tapIn } from "./staff.js";

/** @type {Mode} */
export function dealing(view) {
  if (isNewlyPaired(view)) return { title: word("newly_paired"), keys: [tapInKey()] };
  if (view.awaiting === "rated") return onRatedPlay(view);
  return isKeyingCards(view) ? keyingCards(view) : usualKeys(view);
}

/**
 * The supervisor keeps the record, so the console only calls the pit and takes a new dealer.
 * @type {Mode}
 */
function onRatedPlay(view) {
  const relieve = { ...tapInKey(), isSuggested: !view.dealer_name };
  return { title: word("rated_play"), keys: [relieve, callKey(false), ...purposeKeys(view)] };
}

/**
 * With no reader at work, a face-up card that is due needs no `/`.
 * @param {View} view
 */
function isKeyingCards({ awaiting, console: table }) {
  if (table.has_shoe_reader || ["check", "supervisor"].includes(awaiting)) return false;
  return table.stage === "turn"
    ? table.hole_is_unread
    : ["card", "side_card"].includes(table.stage);
}

/**
 * Rank keys cover the usual keys, except Stand, which a dealer may press from habit.
 * @type {Mode}
 */
function keyingCards(view) {
  const usual = usualKeys(view).keys.map((each) => ({ ...each, isSuggested: false }));
  const [ten, ...ranks] = rankKeys(deal);
  const stand = usual.find((each) => each.means === "stand");
  const keys = [
    ...(view.console.is_practice
      ? [{ ...drawKey({ isSuggested: true }), pad: isDrawing ? "." : null }]
      : []),
    { ...stand, note: word("ten_is") },
    { ...ten, pad: null },
    ...ranks,
    ...usual,
    otherKeys(),
  ];
  return { title: word("key_a_card_title"), hint: word("hint_card"), keys };
}

/** The key that reaches the usual keys while the ranks cover them. */
const otherKeys = () =>
  key("Enter", word("other_keys"), (session) => {
    session.close();
    session.open(usualKeys);
  });

/** @type {Mode} */
function keyACard(view) {
  // The key that opens the mode is harmless inside it.
  const stay = key(null, "", () => {}, { alias: "/" });
  const draw = view.console.is_practice ? [{ ...drawKey(), pad: null }] : [];
  const others = isKeyingCards(view) ? [otherKeys()] : wasACardKeys(view);
  return { title: word("key_a_card_title"), keys: [...rankKeys(deal), stay, ...draw, ...others] };
}

/** @type {Mode} */
function usualKeys(view) {
  let keys = [...tapInKeys(view), ...stageKeys(view), ...everydayKeys(view)];
  if (view.awaiting === "supervisor") keys = rulingKeys(view);
  if (view.awaiting === "check") keys = withAnswers(view, keys);
  // A keypad's refusal comes as a notice.
  const needsThePit =
    view.awaiting === "supervisor" || view.console.notices.includes(view.console.takes_the_pit);
  const call = callKey(needsThePit && view.is_open && !view.console.call);
  const more = key("*", word("menu"), open(menu), { letter: "M" });
  // These are in the menu too, which is the number pad's way to them.
  const byLetter = [
    { ...shuffleKey(view), pad: null },
    key(null, word("put_right"), putRight, { letter: "F" }),
    ...purposeKeys(view),
  ];
  const title = word(isBetting(view) ? "between_rounds" : "in_play");
  const hints = [`hint_${view.awaiting}`, ...(keys.some((it) => it.place) ? ["hint_behind"] : [])];
  const hint =
    ["bets", "insurance"].includes(view.awaiting) && hints.map((name) => word(name)).join(" ");
  return { title, hint, keys: [...keys, call, more, ...byLetter].flatMap(orAFirstCard(view)) };
}

/**
 * No round can start without a dealer, so Enter asks for one.
 * @param {View} view
 */
const tapInKeys = (view) => (isBetting(view) && !view.dealer_name ? [tapInKey()] : []);

const tapInKey = () => key("Enter", word("tap_in"), open(tapIn()), { isSuggested: true });

/** @param {View} view */
function everydayKeys(view) {
  const { stage, is_practice: isPractice, has_shoe_reader: hasReader, bets } = view.console;
  const isCardDue =
    ["burn", "card", "hole", "side_card"].includes(stage) || (stage === "bets" && bets.length > 0);
  const keys = [
    key("/", word("key_a_card"), open(keyACard), {
      isSuggested: isCardDue && !hasReader && !isPractice,
    }),
    key("-", word("undo"), send({ type: "undo", ...moment(view) }), { letter: "U" }),
    key("8", word("cut_card"), send({ type: "cut_card" }), { letter: "K" }),
  ];
  // On hard 17 or more, which is when a hit carries a caution, the hit must be keyed first.
  const hit = view.turn?.decisions.find((option) => option.decision === "hit");
  const drawsAHit = hit && !hit.caution && view.kind !== "credit";
  if (!isPractice || !(isCardDue || drawsAHit)) return keys;
  const pad = isBetting(view) ? unlessForAPlace(view, ".") : ".";
  return [drawKey({ pad, isSuggested: isCardDue }), ...keys];
}

/**
 * What a command is checked against: the round while players' bets keep moving `seq`, else `seq`.
 * @param {View} view
 */
function moment(view) {
  const isShared =
    view.kind === "credit" && (isBetting(view) || view.console.stage === "insurance");
  const isSensed = view.console.has_bet_sensors && isBetting(view);
  return isShared || isSensed ? { round: view.round } : { seq: view.seq };
}

/** @param {View} view */
function stageKeys(view) {
  const next = (name, isSuggested = true) =>
    key("Enter", word(name), send({ type: "next", ...moment(view) }), { letter: "N", isSuggested });
  const { stage, is_practice: isPractice, hole_is_unread: isUnread } = view.console;
  const earlyBets = bettingKeys(view).map((each) => ({ ...each, isSuggested: false }));
  switch (stage) {
    case "shuffle":
      return [{ ...shuffleKey(view), pad: "+", isSuggested: true }, ...earlyBets];
    case "burn":
      return [next("burned_unread", !isPractice), ...earlyBets];
    case "bets":
      return [...bettingKeys(view), next("close_bets", view.kind === "credit")];
    case "insurance":
      return [...insuranceKeys(view), next("close_insurance")];
    case "peek":
      return peekKeys(view);
    case "hole":
      return [
        ...playingKeys(view),
        next("hole_unread", !isPractice && !view.console.has_shoe_reader),
      ];
    case "turn":
      return [...playingKeys(view), isUnread ? keyTheHoleCard() : next("turned")];
    case "pay":
      return [...playingKeys(view), next(view.kind === "credit" ? "cleared" : "paid")];
    default:
      return playingKeys(view);
  }
}

/** @param {View} view */
function bettingKeys(view) {
  const { bets, last_bets: lastBets, is_practice: isPractice } = view.console;
  const boxes = betKeys(view);
  if (view.kind === "credit") return [...boxes, key("+", word("buy_in"), open(buyIn()))];
  const same = key("+", word("same_bets"), sameBets(view.round), {
    letter: "B",
    isSuggested: !bets.length && lastBets.length > 0,
    isIdle: !lastBets.length,
  });
  const placeSamples = send({ type: "practice_bets", round: view.round });
  const sample = key(unlessForAPlace(view, "0"), word("sample_bets"), placeSamples, {
    letter: "A",
    isSuggested: !bets.length,
  });
  return isPractice ? [...boxes, sample, same] : [...boxes, same];
}

/** @param {View} view */
function peekKeys(view) {
  const report = (blackjack) => send({ type: "peek", seq: view.seq, blackjack });
  return [
    key("0", word("no_blackjack"), report(false), { isSuggested: true }),
    key("+", word("blackjack"), report(true), { letter: "Y", isSuggested: true }),
  ];
}

const keyTheHoleCard = () =>
  key("Enter", word("key_the_hole_card"), open(keyACard), { letter: "N", isSuggested: true });

/**
 * Decisions stay live after the last hand, since a Double may come just after its card.
 * @param {View} view
 */
function playingKeys(view) {
  const decisions = decisionKeys((type) => decide(view, type)).map((each) => {
    const option = view.turn?.decisions.find(({ decision }) => decision === each.means);
    const label = option?.is_free ? word(`free_${each.means}`) : each.label;
    const note = followersNote(view, each.means);
    return { ...each, label, note, isSuggested: Boolean(option), isIdle: !option };
  });
  const isIdle = !view.console.decisions.length;
  return [
    ...decisions,
    ...doubleForLessKeys(view),
    key("5", word("change_decision"), amendLastDecision("change"), { isIdle }),
    key("6", word("insert_decision"), amendLastDecision("insert"), { isIdle }),
    key("7", word("put_right"), putRight, { letter: "F" }),
    ...exceptionKeys(view),
  ];
}

/**
 * One key for both things that the table assumes. A box's digit or a place's key says which.
 * @param {View} view
 */
function exceptionKeys(view) {
  const hasStood = view.console.stood.length > 0 && view.awaiting !== "check";
  const plus = (label, mode) => [key("+", word(label), open(mode), { letter: "B" })];
  if (!mayBeDeclined(view)) return hasStood ? plus("plays_on", playingOn) : [];
  const stoodKeys = playingOn(view).keys.map((each) => ({ ...each, note: word("plays_on") }));
  return hasStood
    ? plus("declines_or_plays_on", declining(view, stoodKeys))
    : plus("does_not_follow", declining(view, []));
}

/**
 * A hand that has just stood by itself wants a card after all.
 * @type {Mode}
 */
function playingOn(now) {
  /** @type {(box: number) => Mode} */
  const instead = (box) => (view) => ({
    title: word("instead_of_standing", { box }),
    box,
    keys: decisionKeys((type) => send({ type, box, round: view.round })).slice(1),
  });
  const stood = (view) => [...new Set(view.console.stood)];
  return whichBox(word("plays_on"), (box) => open(instead(box)), stood)(now);
}

/** @type {(view: View, type: import("./decisions.js").Decision) => Act} */
const decide = (view, type) => async (session) => {
  // Where a player may decide too, the dealer answers only the moment that they knew of.
  const when = view.console.seats_decide ? { seq: session.seqSeen } : { round: view.round };
  const isTaken = await session.send({ type, ...when });
  const isIgnored = isTaken && session.view.console.plays === view.console.plays;
  if (isIgnored) session.tell(word("stand_ignored"), "warning");
};
