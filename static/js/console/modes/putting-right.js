// Mending the round in play, or the last one. The table decides what the dealer may do alone, and
// turns the rest into a request to the pit.

import { shortAmount } from "../../table/formats.js";
import { word } from "../../table/words.js";
import { key, open, send, typing, whichBox } from "../keys.js";
import { amountKeys } from "./amounts.js";
import { rankKeys } from "./cards.js";
import { decisionKeys } from "./decisions.js";

const { roundUrl } = document.querySelector(".console").dataset;
const REASONS = {
  card: ["reason_misread", "reason_miskeyed", "reason_missed"],
  money: ["reason_miskeyed", "reason_missed", "reason_outside_limits"],
  void: ["reason_malfunction", "reason_misdeal", "reason_dispute"],
};
const PATIENCE_MS = 5000;

/**
 * An act that fetches the latest round, and then opens a mode for it.
 * @type {(modeFor: (latest: Server.LatestRound | null) => Mode) => Act}
 */
const withRound = (modeFor) => async (session) => {
  const asking = fetch(roundUrl, { signal: AbortSignal.timeout(PATIENCE_MS) });
  const latest = await asking.then((answer) => answer.json()).catch(() => undefined);
  if (latest === undefined) session.refuse(word("not_sent"));
  else session.open(modeFor(latest));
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
  const discard = key("6", word("discard"), send({ type: "discard", ...now }));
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

/** A mode with one of `items` chosen: the last, to begin with. */
function picking(items, panelFor) {
  let chosen = items.length - 1;
  const moveTo = (index) => () => {
    chosen = Math.max(0, Math.min(items.length - 1, index));
  };
  return () => {
    if (!items.length) return { title: word("nothing_to_pick"), keys: [] };
    const { title, keys } = panelFor(items[chosen]);
    const step = (pad, label, index, extras) =>
      key(pad, label, moveTo(index), { kind: "step", ...extras });
    const steps = [
      step("*", word("earlier"), chosen - 1, { letter: "M", alias: "ArrowLeft" }),
      step("+", word("later"), chosen + 1, { alias: "ArrowRight" }),
      step("8", word("five_earlier"), chosen - 5),
      step("9", word("five_later"), chosen + 5),
    ];
    const taps = items.map((_, index) => step(null, "", index, { alias: `item ${index}` }));
    const list = items.map((item, index) => ({ ...item, isChosen: index === chosen }));
    return { title, list, keys: [...keys, ...steps.slice(0, items.length > 5 ? 4 : 2), ...taps] };
  };
}

/** @param {Server.LatestRound} latest */
function pickDecision(latest, action) {
  const items = latest.script.decisions.map((each) => ({ ...each, label: word(each.value) }));
  return picking(items, ({ index, label, place }) => {
    const mend = (edit) =>
      correct(latest, { edit: "decision", index, ...edit }, word("reason_wrong_key"));
    const keys = decisionKeys((decision) => mend({ action, decision }));
    if (action === "change") keys.push(key(".", word("remove"), mend({ action: "remove" })));
    return { title: word(`${action}_which`, { decision: label, place }), keys };
  });
}

/** @param {Server.LatestRound} latest */
function pickCard(latest) {
  const { cards, side_cards: sideCards } = latest.script;
  const items = [...sideCards.map((each) => ({ ...each, isSide: true })), ...cards];
  return picking(items, ({ index, place, isSide = false }) => {
    const mend = (edit) =>
      correctFor("card", latest, { edit: "card", index, side_deck: isSide, ...edit });
    const ask = (action) =>
      open(() => ({ title: word("right_card"), keys: rankKeys((card) => mend({ action, card })) }));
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

const restakeSideBet = (old, restake) => (view) => ({
  title: word("which_side_bet", old),
  box: old.box,
  keys: Object.entries(view.side_bets).map(([id, name], index) => {
    const submit = (typed) => restake({ side_bets: { ...old.side_bets, [id]: typed } });
    const note = old.side_bets[id] && shortAmount(old.side_bets[id]);
    return key(String((index + 1) % 10), name, askAmount(name, submit), { note });
  }),
});

const reinsure = (latest, box) =>
  typing({
    title: word("insurance_on", { box }),
    kind: "amount",
    submit: (amount) => correctFor("money", latest, { edit: "insurance", box, amount }),
  });

const skipped = (latest, box) => () => {
  const mark = (missed) =>
    correct(latest, { edit: "skipped", box, skipped: missed }, word("reason_skipped"));
  const keys = ["first", "second", "both"].map((missed, index) =>
    key(String(index + 1), word(`missed_${missed}`), mark(missed)),
  );
  if (latest.dead_boxes.includes(box)) keys.push(key("0", word("missed_none"), mark(null)));
  return { title: word("which_missed", { box }), box, keys };
};
