// Mending the round in play, or the last one. The table decides what the dealer may do alone, and
// turns the rest into a request to the pit.

import { shortAmount } from "../../table/formats.js";
import { word } from "../../table/words.js";
import { key, open, send, typing, whichBox } from "../keys.js";
import { amountKeys } from "./amounts.js";
import { rankKeys } from "./cards.js";
import { decisionKeys } from "./decisions.js";
import { withRound } from "./fetching.js";
import { picking } from "./picking.js";
import { retellKey } from "./retelling.js";
import { everySideBet } from "./side-bets.js";
import { supervisorSigns } from "./staff.js";

const UNREAD = "??";
const REASONS = {
  card: ["reason_misread", "reason_miskeyed", "reason_missed"],
  money: ["reason_miskeyed", "reason_missed", "reason_outside_limits"],
  void: ["reason_malfunction", "reason_misdeal", "reason_dispute"],
};

/** @type {(latest: Server.LatestRound, edit: Server.Correct["edits"][0], reason: string) => Act} */
const correct = (latest, edit, reason) =>
  send({ type: "correct", round: latest.round, edits: [edit], reason });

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
      open(whichBox(word("box_or_bet"), (box) => open(rebuild(latest, box)))),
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
      open(whichBox(word("insurance"), (box) => open(reinsure(latest, box)), dealtBoxes(latest))),
    ),
    key("9", word("ask_for_void"), askWhy("void", voidFor)),
    latest.peek !== null && key("0", word("wrong_peek"), correctFor("card", latest, peek)),
  ];
  return { title: word("put_round_right", { round }), keys: keys.filter(Boolean) };
});

export const amendDecision = (action) => withRound((latest) => pickDecision(latest, action));

const dealtBoxes = (latest) => () => latest.bets.map((bet) => bet.box);

/** @param {Server.LatestRound} latest */
function pickDecision(latest, action) {
  const items = latest.script.decisions.map((each) => ({ ...each, label: word(each.value) }));
  return picking(items, ({ index, label, place }) => {
    const mend = (edit) =>
      correct(latest, { edit: "decision", index, ...edit }, word("reason_wrong_key"));
    const keys = decisionKeys((decision) => mend({ action, decision }));
    if (action === "change") keys.push(key(".", word("remove"), mend({ action: "remove" })));
    if (latest.doubles_for_less) {
      const forLess = (amount) => mend({ action, decision: "double", amount });
      keys.push(key("/", word("double_for_less"), askAmount(word("double_for_less"), forLess)));
    }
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
 * Adds a box, drops it, or corrects any of its stakes.
 * @type {(latest: Server.LatestRound, box: number) => Mode}
 */
const rebuild = (latest, box) => (view) => {
  const old = latest.bets.find((bet) => bet.box === box);
  const { min_bet: least, max_bet: most } = view.limits;
  const restake = (stakes) => correctFor("money", latest, { edit: "bet", ...old, ...stakes });
  const addOrDrop = (bet) => correct(latest, { edit: "bet", box, bet }, word("reason_wrong_boxes"));
  if (!old) {
    const title = word("add_box", { box });
    return { title, box, keys: amountKeys(view, { title, box, least, most, choose: addOrDrop }) };
  }
  const title = word("bet_was", { box, amount: shortAmount(old.bet) });
  const keys = [
    ...amountKeys(view, { title, box, least, most, choose: (bet) => restake({ bet }) }),
    key("0", word("drop_box"), addOrDrop("0")),
    key("/", word("side_bets"), open(restakeSideBet(old, restake))),
    key(
      ".",
      word("for_dealer"),
      askAmount(word("for_dealer"), (typed) => restake({ for_dealer: typed })),
    ),
  ];
  return { title, box, keys };
};

const askAmount = (title, submit) => open(typing({ title, kind: "amount", submit }));

const restakeSideBet = (old, restake) => (view) =>
  everySideBet(view, old.box, (pad, id, name) => {
    const submit = (typed) => restake({ side_bets: { ...old.side_bets, [id]: typed } });
    const note = old.side_bets[id] && shortAmount(old.side_bets[id]);
    return key(pad, name, askAmount(name, submit), { note });
  });

function reinsure(latest, box) {
  const mend = (cover) => correctFor("money", latest, { edit: "insurance", box, ...cover });
  return typing({
    title: word("insurance_on", { box }),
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
