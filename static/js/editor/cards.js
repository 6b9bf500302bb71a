// One card: another in its place, no card at all, or the hand on which it really lies.

import { boxKey, key, open } from "../console/keys.js";
import { cardLabel, rankKeys } from "../console/modes/cards.js";
import { decisionKeys } from "../console/modes/decisions.js";
import { word } from "../table/words.js";
import { cardsAt, handOf, handsOn, isSameHand, nameOf, onBox, whole } from "./lies.js";

const UNREAD = "??";

/** @type {(shown: Server.EditorView, at: Server.Lie) => {card: string, hand: string}} */
function described(shown, at) {
  const card = cardsAt(shown, at)[at.nth];
  return { card: card ? cardLabel(card) : word("face_down"), hand: nameOf(shown, at) };
}

/** @type {(editing: Editing, at: Server.Lie) => Mode} */
export const aCard = (editing, at) =>
  editing.mode(at, () => ({
    title: word("card_on", described(editing.shown, at)),
    hint: word("hint_card_chosen"),
    keys: [
      ...rankKeys((card) => editing.say({ edit: "change_card", at, card })),
      key("/", word("move_or_add"), open(whereItLies(editing, at))),
      key("Enter", word("take_out"), editing.say({ edit: "take_out", at }), { letter: "X" }),
    ],
    keyAt: movingByTouch(editing, at),
  }));

/** @type {(editing: Editing, to: Server.Lie) => Mode} */
export function missedCard(editing, to) {
  const add = (card) => editing.say({ edit: "add_card", to, card });
  const unread = whole(to).row === "dealer" ? [key("Enter", word("hole_unread"), add(UNREAD))] : [];
  const title = word("missed_card_on", { hand: nameOf(editing.shown, to) });
  return editing.mode(to, () => ({ title, keys: [...rankKeys(add), ...unread] }));
}

/** @type {(editing: Editing, at: Server.Lie, to: Server.Lie) => Act} */
const move = (editing, at, to) => editing.say({ edit: "move_card", at, to });

/**
 * A touch on another hand moves the card there. One on a card beside it chooses that instead, since
 * fanned cards are easy to miss.
 * @type {(editing: Editing, at: Server.Lie) => Panel["keyAt"]}
 */
const movingByTouch =
  (editing, at) =>
  ({ card, ...to }) => {
    /** @param {Session} session */
    const instead = (session) => {
      editing.open(session);
      session.open(aCard(editing, card === undefined ? at : to));
    };
    const act = isSameHand(at, to) ? instead : move(editing, at, handOf(to));
    return key(null, JSON.stringify(to), act, { kind: "step" });
  };

/** @type {(editing: Editing, at: Server.Lie) => Mode} */
function whereItLies(editing, at) {
  const { shown } = editing;
  const { row, nth } = whole(at);
  const toBox = ({ box, hands }) =>
    hands.length > 1 || box === at.box
      ? open(whichHand(editing, at, box))
      : move(editing, at, onBox(box));
  const toRow = (pad, to) =>
    to !== row && key(pad, nameOf(shown, { row: to }), move(editing, at, { row: to }));
  const unread = editing.say({ edit: "change_card", at, card: UNREAD });
  const keys = [
    ...shown.felt.boxes.map((each) => boxKey(each.box, toBox(each))),
    toRow("0", "dealer"),
    toRow(".", "loose"),
    shown.has_side_cards && toRow("8", "side"),
    nth > 0 && key("*", word("one_earlier"), move(editing, at, { ...at, nth: nth - 1 })),
    key("/", word("missed_after"), open(missedCard(editing, { ...at, nth: nth + 1 }))),
    row === "box" && key("9", word("then_did"), open(decidedAfter(editing, at))),
    key("+", word("missed_before"), open(missedCard(editing, at))),
    row === "dealer" && nth === 1 && key("Enter", word("hole_unread"), unread),
  ];
  return editing.mode(at, () => ({
    title: word("where_is", described(shown, at)),
    keys: keys.filter(Boolean),
    keyAt: movingByTouch(editing, at),
  }));
}

/** @type {(editing: Editing, at: Server.Lie, box: number) => Mode} */
function whichHand(editing, at, box) {
  const hands = handsOn(editing.shown, box);
  const to = (hand) => move(editing, at, onBox(box, hand));
  const keys = [
    ...hands.map((_cards, hand) =>
      key(String(hand + 1), word("hand", { hand: hand + 1 }), to(hand)),
    ),
    key("+", word("new_split_hand"), to(hands.length)),
  ];
  const title = word("which_hand", { box });
  return editing.mode(at, () => ({ title, keys, keyAt: movingByTouch(editing, at) }));
}

/**
 * A hand's own keys say its last decision. This says the one that it made on a given card.
 * @type {(editing: Editing, at: Server.Lie) => Mode}
 */
function decidedAfter(editing, at) {
  const { box, hand, nth } = whole(at);
  const did = (decision) => editing.say({ edit: "did", box, hand, nth, decision });
  const keys = [...decisionKeys(did), key(".", word("undecided"), did(null))];
  const title = word("did_after", described(editing.shown, at));
  return editing.mode(at, () => ({ title, keys }));
}
