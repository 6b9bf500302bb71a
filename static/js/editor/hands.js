// One hand or row of cards: what it did, a key for each of its cards, and a card that it lacks.

import { key, open } from "../console/keys.js";
import { cardLabel } from "../console/modes/cards.js";
import { decisionKeys } from "../console/modes/decisions.js";
import { word } from "../table/words.js";
import { aBet } from "./bets.js";
import { aCard, missedCard } from "./cards.js";
import { cardsAt, handsOn, nameOf, onBox, whole } from "./lies.js";
import { paidForKeys } from "./paying-for.js";

// The digits below these are the decisions', as they are in play.
const CARD_PADS = "56789";

/**
 * A touch on a card chooses it, and one elsewhere on a hand chooses the hand.
 * @type {(editing: Editing) => Panel["keyAt"]}
 */
export const choosingByTouch =
  (editing) =>
  ({ card, ...lie }) => {
    // A touch may run ahead of the screen, and counts only as the card that was under it.
    if (card !== undefined && cardsAt(editing.shown, lie)[lie.nth] !== card) return undefined;
    const mode = (card === undefined ? aHand : aCard)(editing, lie);
    /** @param {Session} session */
    const choose = (session) => {
      editing.open(session);
      session.open(mode);
    };
    return key(null, JSON.stringify(lie), choose, { kind: "step" });
  };

/** @type {(editing: Editing, lie: Server.Lie, first?: number) => Mode} */
export function aHand(editing, lie, first = 0) {
  const { shown } = editing;
  const { row, box } = whole(lie);
  if (row === "box" && !handsOn(shown, box).length) return aBet(editing, { box, place: 1 });
  const own = { box: boxKeys, dealer: dealerKeys }[row]?.(editing, whole(lie)) ?? [];
  const missed = key("/", word("missed_card"), open(missedCard(editing, lie)));
  const keys = [...own, ...cardKeys(editing, lie, first), missed].filter(Boolean);
  const title = nameOf(shown, lie);
  const hint = word(row === "box" ? "hint_hand" : "hint_row");
  return editing.mode(lie, () => ({ title, hint, keys, keyAt: choosingByTouch(editing) }));
}

/** @type {(editing: Editing, lie: Server.Lie, first: number) => Key[]} */
function cardKeys(editing, lie, first) {
  const cards = cardsAt(editing.shown, lie).slice(first);
  const room = CARD_PADS.length - Number(cards.length > CARD_PADS.length);
  const keys = cards.slice(0, room).map((card, index) => {
    const act = open(aCard(editing, { ...lie, nth: first + index }));
    const label = card ? cardLabel(card) : word("face_down");
    return key(CARD_PADS[index], label, act, { isLarge: Boolean(card) });
  });
  if (cards.length <= room) return keys;
  return [
    ...keys,
    key(CARD_PADS[room], word("more_cards"), open(aHand(editing, lie, first + room))),
  ];
}

/** @type {(editing: Editing, lie: Server.Lie) => Key[]} */
function boxKeys(editing, { box, hand }) {
  const { shown } = editing;
  const played = shown.hands.find((each) => each.box === box && each.hand === hand);
  const did = (decision) => editing.say({ edit: "did", box, hand, decision });
  /** @type {(each: Key, decision: any) => Key} */
  const marked = (each, decision) => ({
    ...each,
    isIdle: !played.could_have.includes(decision),
    note: played.did === decision ? word("as_shown") : "",
  });
  const count = handsOn(shown, box).length;
  /** @param {Session} session */
  const next = (session) => {
    session.back();
    session.open(aHand(editing, onBox(box, (hand + 1) % count)));
  };
  return [
    ...decisionKeys(did).map((each) => marked(each, each.means)),
    { ...marked(key(".", word("undecided"), did(null)), null), note: "" },
    count > 1 && key("+", word("next_hand"), next, { kind: "step" }),
    key("*", word("its_bets"), open(aBet(editing, { box, place: 1 })), { letter: "M" }),
    ...paidForKeys(editing, played),
  ];
}

/** @param {Editing} editing */
function dealerKeys(editing) {
  const { peek, has_side_cards: hasSideCards } = editing.shown;
  const repeek = editing.say({ edit: "peek", blackjack: !peek });
  return [
    peek !== null && key("0", word(peek ? "peek_found_none" : "peek_found_one"), repeek),
    hasSideCards && key("+", word("side_cards"), open(aHand(editing, { row: "side" }))),
  ];
}
