// Mending the round in play, or the last one. The table decides what the dealer may do alone, and
// turns the rest into a request to the pit.

import { shortAmount } from "../../table/formats.js";
import { word } from "../../table/words.js";
import { withDeclines } from "../following.js";
import { key, open, send, typing, whichBox } from "../keys.js";
import { everySlot, isAt, isBehind, slotLabel, slotOf } from "../slots.js";
import { amountKeys } from "./amounts.js";
import { NO_BET } from "./bets.js";
import { rankKeys } from "./cards.js";
import { decisionKeys } from "./decisions.js";
import { decliningEarlier } from "./declining.js";
import { withRound } from "./fetching.js";
import { picking } from "./picking.js";
import { whichSeat, whichSlot } from "./places.js";
import { retellKey } from "./retelling.js";
import { everySideBet } from "./side-bets.js";
import { supervisorSigns } from "./staff.js";

const UNREAD = "??";
const REASONS = {
  card: ["reason_misread", "reason_miskeyed", "reason_missed"],
  money: ["reason_miskeyed", "reason_missed", "reason_outside_limits"],
  void: ["reason_malfunction", "reason_misdeal", "reason_dispute"],
};

/** @typedef {Server.Correct["edits"][0]} Edit */

/** @type {(latest: Server.LatestRound, edits: Edit | Edit[], reason: string) => Act} */
const correct = (latest, edits, reason) =>
  send({ type: "correct", round: latest.round, edits: [edits].flat(), reason });

function askWhy(kind, submit) {
  const other = typing({ title: word("reason"), kind: "text", submit });
  const keys = REASONS[kind].map((name, index) =>
    key(String(index + 1), word(name), submit(word(name))),
  );
  return open(() => ({
    title: word("why"),
    keys: [...keys, key("Enter", word("other_reason"), open(other))],
  }));
}

const correctFor = (kind, latest, edit) => askWhy(kind, (reason) => correct(latest, edit, reason));

export const putRight = withRound((latest) => (view) => {
  const now = { seq: view.seq };
  const signed = supervisorSigns(word("sign_to_discard"), { type: "discard" });
  const discard = key(
    "6",
    word("discard"),
    view.console.held_has_decided ? open(signed) : send({ type: "discard", ...now }),
  );
  if (!latest) return { title: word("put_right"), keys: [discard] };
  const { round } = latest;
  const isInPlay = round === view.round;
  const voidFor = (reason) => send({ type: "void", round, reason });
  const peek = { edit: "peek", blackjack: !latest.peek };
  const keys = [
    key("1", word("change_decision"), open(pickDecision(latest, "change"))),
    key("2", word("insert_decision"), open(pickDecision(latest, "insert"))),
    key("3", word("wrong_card"), open(pickCard(latest))),
    key(
      "4",
      word("box_or_bet"),
      open(whichSlot(word("box_or_bet"), (slot) => open(rebuild(latest, slot)), openSlots(latest))),
    ),
    key(
      "5",
      word("dead_box"),
      open(whichBox(word("dead_box"), (box) => open(skipped(latest, box)), dealtBoxes(latest))),
    ),
    discard,
    retellKey("Enter"),
    isInPlay && key("7", word("ran_out"), send({ type: "shuffle", ran_out: true, ...now })),
    key(
      "8",
      word("wrong_insurance"),
      open(
        whichSlot(word("insurance"), (slot) => open(reinsure(latest, slot)), dealtSlots(latest)),
      ),
    ),
    key("9", word("ask_for_void"), askWhy("void", voidFor)),
    latest.peek !== null && key("0", word("wrong_peek"), correctFor("card", latest, peek)),
  ];
  return { title: word("put_round_right", { round }), keys: keys.filter(Boolean) };
});

export const amendDecision = (action) => withRound((latest) => pickDecision(latest, action));

const dealtSlots = (latest) => () => latest.bets.map(slotOf);
const dealtBoxes = (latest) => () => [...new Set(latest.bets.map((bet) => bet.box))];
const openSlots = (latest) => (view) =>
  everySlot(view, latest.bets_per_box).filter(
    (slot) => !isBehind(slot) || dealtBoxes(latest)().includes(slot.box),
  );

/** @param {Server.LatestRound} latest */
function pickDecision(latest, action) {
  const items = latest.script.decisions.map((each) => {
    const made = each.paid.find(({ decision }) => decision === each.value);
    return { ...each, made, label: withDeclines(each.value, made?.declined) };
  });
  return picking(items, ({ index, label, place, paid, made }) => {
    const mend = (edit) => {
      // Whoever would not pay for the one will not pay for the other.
      const kept = action === "change" && paid.find(({ decision }) => decision === edit.decision);
      const declined = kept ? kept.declined : [];
      return correct(
        latest,
        { edit: "decision", index, declined, ...edit },
        word("reason_wrong_key"),
      );
    };
    const keys = decisionKeys((decision) => mend({ action, decision }));
    if (action === "change") keys.push(key(".", word("remove"), mend({ action: "remove" })));
    if (latest.doubles_for_less) {
      const forLess = (amount) => mend({ action, decision: "double", amount });
      keys.push(key("/", word("double_for_less"), askAmount(word("double_for_less"), forLess)));
    }
    if (made) keys.push(key("7", word("who_declines"), open(decliningEarlier(latest.round, made))));
    const title = word(`${action}_which`, { decision: label, place });
    return { title, keys: [...keys, retellKey("Enter")] };
  });
}

/** @param {Server.LatestRound} latest */
function pickCard(latest) {
  const { cards, side_cards: sideCards } = latest.script;
  const from = (deck, isSide) => deck.map((each) => ({ ...each, isSide }));
  const items = [...from(sideCards, true), ...from(cards, false)];
  return picking(items, ({ index, place, isSide }) => {
    const mend = (edit) =>
      correctFor("card", latest, { edit: "card", index, side_deck: isSide, ...edit });
    const ask = (action) => {
      const unread = key("Enter", word("hole_unread"), mend({ action, card: UNREAD }));
      const keys = [...rankKeys((card) => mend({ action, card })), unread];
      return open(() => ({ title: word("right_card"), keys }));
    };
    const keys = [
      key("1", word("change_card"), ask("change")),
      key("2", word("insert_card"), ask("insert")),
      key("3", word("remove"), mend({ action: "remove" })),
    ];
    return { title: word("card_to", { place }), keys };
  });
}

/**
 * Adds a bet, drops it, or corrects any of its stakes, or whose it is.
 * @type {(latest: Server.LatestRound, slot: Keyed) => Mode}
 */
const rebuild = (latest, slot) => (view) => {
  const [old, { box }] = [latest.bets.find(isAt(slot)), slot];
  const { min_bet: least, max_bet: most } = view.limits;
  const restake = (stakes) =>
    correctFor("money", latest, { edit: "bet", ...old, ...slot, ...stakes });
  /** @type {(bet: string, slots: Slot[]) => Act} */
  const addOrDrop = (bet, slots) =>
    correct(
      latest,
      slots.map((each) => ({ edit: "bet", ...each, bet })),
      word("reason_wrong_boxes"),
    );
  const seatKey = (choose) => key(".", word("seated_player"), open(whichSeat(choose)));
  if (!old) {
    const seat = slot.seat && word("seat", { box: slot.seat });
    const title = [seat, word("add_box", { box: slotLabel(slot) })].filter(Boolean).join(" · ");
    const add = (bet) => (isBehind(slot) ? restake({ bet }) : addOrDrop(bet, [slot]));
    const keys = amountKeys(view, { title, box, least, most, choose: add });
    if (isBehind(slot)) keys.push(seatKey((seat) => open(rebuild(latest, { ...slot, seat }))));
    return { title, box, keys };
  }
  const onBox = latest.bets.filter((bet) => bet.box === box).map(slotOf);
  const dropBox = (pad) => key(pad, word("drop_box"), addOrDrop("0", onBox));
  const dropBet = key("2", word("drop_bet"), restake(NO_BET));
  const whatToDrop = () => ({ title: word("drop_what"), box, keys: [dropBox("1"), dropBet] });
  const forDealer = askAmount(word("for_dealer"), (typed) => restake({ for_dealer: typed }));
  const title = word("bet_was", { box: slotLabel(slot), amount: shortAmount(old.bet) });
  const keys = [
    ...amountKeys(view, { title, box, least, most, choose: (bet) => restake({ bet }) }),
    onBox.length > 1 ? key("0", word("drop_box_or_bet"), open(whatToDrop)) : dropBox("0"),
    key("/", word("side_bets"), open(restakeSideBet(old, restake))),
    isBehind(slot) ? seatKey((seat) => restake({ seat })) : key(".", word("for_dealer"), forDealer),
  ];
  return { title, box, keys };
};

const askAmount = (title, submit) => open(typing({ title, kind: "amount", submit }));

const restakeSideBet = (old, restake) => (view) =>
  everySideBet(view, old, (pad, id, name) => {
    const submit = (typed) => restake({ side_bets: { ...old.side_bets, [id]: typed } });
    const note = old.side_bets[id] && shortAmount(old.side_bets[id]);
    return key(pad, name, askAmount(name, submit), { note });
  });

function reinsure(latest, slot) {
  const mend = (cover) => correctFor("money", latest, { edit: "insurance", ...slot, ...cover });
  return typing({
    title: word("insurance_on", { box: slotLabel(slot) }),
    kind: "amount",
    submit: (amount) => mend({ amount }),
    more: () => [key("+", word("even_money"), mend({ even_money: true }))],
  });
}

const skipped = (latest, box) => () => {
  const mark = (missed) =>
    correct(latest, { edit: "skipped", box, skipped: missed }, word("reason_skipped"));
  const keys = ["first", "second", "both"].map((missed, index) =>
    key(String(index + 1), word(`missed_${missed}`), mark(missed)),
  );
  if (latest.dead_boxes.includes(box)) keys.push(key("0", word("missed_none"), mark(null)));
  return { title: word("which_missed", { box }), box, keys };
};
