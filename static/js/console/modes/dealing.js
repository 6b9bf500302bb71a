// The keys in force when no mode is open. They follow the stage of the round.

import { word } from "../../table/words.js";
import { boxesOf, key, open, send } from "../keys.js";
import { betOnBox, insuranceKeys } from "./betting.js";
import { keyACard } from "./cards.js";
import { decisionKeys } from "./decisions.js";
import { menu, shuffleKey } from "./menu.js";
import { buyIn } from "./players.js";
import { amendDecision, putRight } from "./putting-right.js";
import { rulingKeys } from "./staff.js";

const BETWEEN_ROUNDS = ["shuffle", "burn", "bets"];

export function dealing(view) {
  const { stage } = view.console;
  let keys = [...stageKeys(view), ...everydayKeys(view)];
  if (view.awaiting === "supervisor") keys = rulingKeys(view);
  if (view.awaiting === "check") keys = withAnswers(view, keys);
  // When the supervisor has proposed something, the dealer's call is the second signature.
  const agrees = view.awaiting === "supervisor" && view.console.request?.by_pit;
  const call = key("9", word(agrees ? "agree" : "call"), send({ type: "call" }), {
    letter: "C",
    isSuggested: agrees || (view.awaiting === "supervisor" && view.is_open && !view.console.call),
  });
  const more = key("*", word("menu"), open(menu), { letter: "M" });
  // These are in the menu too, which is the number pad's way to them.
  const byLetter = [{ ...shuffleKey(view), pad: null }, key(null, "", putRight, { letter: "F" })];
  const title = word(BETWEEN_ROUNDS.includes(stage) ? "between_rounds" : "in_play");
  const hint = ["bets", "insurance"].includes(view.awaiting) && word(`hint_${view.awaiting}`);
  return { title, hint, keys: [...keys, call, more, ...byLetter] };
}

function everydayKeys(view) {
  const { stage, is_practice: isPractice, has_shoe_reader: hasReader, bets } = view.console;
  const isCardDue =
    ["burn", "card", "hole", "side_card"].includes(stage) || (stage === "bets" && bets.length > 0);
  const keys = [
    key("/", word("key_a_card"), (session) => session.open(keyACard()), {
      isSuggested: isCardDue && !hasReader && !isPractice,
    }),
    key("-", word("undo"), send({ type: "undo", ...moment(view) }), { letter: "U" }),
    key("8", word("cut_card"), send({ type: "cut_card" }), { letter: "K" }),
  ];
  // On hard 17 or more, which is when a hit carries a caution, the hit must be keyed first.
  const hit = view.turn?.decisions.find((option) => option.decision === "hit");
  const drawsAHit = hit && !hit.caution && view.kind !== "credit";
  if (!isPractice || !(isCardDue || drawsAHit)) return keys;
  const extras = { letter: "Space", isSuggested: isCardDue };
  return [key(".", word("draw"), send({ type: "practice_card" }), extras), ...keys];
}

/** Players at a credit table move `seq` on all the time while they bet and insure. */
function moment(view) {
  const isShared = view.kind === "credit" && ["bets", "insurance"].includes(view.console.stage);
  return isShared ? { round: view.round } : { seq: view.seq };
}

function stageKeys(view) {
  const next = (name, isSuggested = true) =>
    key("Enter", word(name), send({ type: "next", ...moment(view) }), { letter: "N", isSuggested });
  const { stage, is_practice: isPractice, hole_is_unread: isUnread } = view.console;
  switch (stage) {
    case "shuffle":
      return [{ ...shuffleKey(view), pad: "+", isSuggested: true }];
    case "burn":
      return [next("burned_unread", !isPractice)];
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

function bettingKeys(view) {
  const { bets, last_bets: lastBets, is_practice: isPractice } = view.console;
  const boxes = boxesOf(view).map((box) =>
    key(String(box), word("box", { box }), open(betOnBox(box))),
  );
  if (view.kind === "credit") return [...boxes, key("+", word("buy_in"), open(buyIn()))];
  const same = key("+", word("same_bets"), send({ type: "rebet", round: view.round }), {
    letter: "B",
    isSuggested: !bets.length && lastBets.length > 0,
    isIdle: !lastBets.length,
  });
  const sample = key("0", word("sample_bets"), send({ type: "practice_bets", round: view.round }), {
    letter: "A",
    isSuggested: !bets.length,
  });
  return isPractice ? [...boxes, sample, same] : [...boxes, same];
}

function peekKeys(view) {
  const report = (blackjack) => send({ type: "peek", seq: view.seq, blackjack });
  return [
    key("0", word("no_blackjack"), report(false), { isSuggested: true }),
    key("+", word("blackjack"), report(true), { letter: "Y", isSuggested: true }),
  ];
}

const keyTheHoleCard = () =>
  key("Enter", word("key_the_hole_card"), open(keyACard()), { letter: "N", isSuggested: true });

/** Decisions stay live after the last hand, since a Double may come just after its card. */
function playingKeys(view) {
  const options = new Map(view.turn?.decisions.map((option) => [option.decision, option]));
  const decisions = decisionKeys((type) => decide(view, type)).map((each) => {
    const option = options.get(each.decision);
    const label = option?.is_free ? word(`free_${each.decision}`) : each.label;
    return { ...each, label, isSuggested: Boolean(option), isIdle: !option };
  });
  const isIdle = !view.console.decisions.length;
  return [
    ...decisions,
    key("5", word("change_decision"), amendDecision("change"), { isIdle }),
    key("6", word("insert_decision"), amendDecision("insert"), { isIdle }),
    key("7", word("put_right"), putRight, { letter: "F" }),
  ];
}

const decide = (view, type) => (session) => {
  // The player may decide too, so the dealer answers only the moment that was on the screen.
  if (view.kind === "credit") return session.send({ type, seq: session.seqSeen });
  // These two race their own card to the server, which takes them in either order.
  const racesItsCard = type === "double" || type === "split";
  const when = racesItsCard ? { round: view.round, box: view.turn?.box } : { seq: view.seq };
  return session.send({ type, ...when });
};

/** A check leaves the stage's own keys working, so that a key pressed unseen means what it did. */
function withAnswers(view, keys) {
  const taken = new Set(keys.map((each) => each.pad));
  const spare = ["+", "0"].filter((pad) => !taken.has(pad)).concat("5");
  const own = { burn: ".", drop_all: ".", stand: "0", hit: "1" };
  const answers = view.console.answers.map(({ answer, label }, index) => {
    const pad = index === 0 ? "Enter" : (own[answer] ?? spare.shift());
    const letter = { Enter: "N", 0: answer === "stand" && "S", 1: "H" }[pad] || undefined;
    const act = send({ type: "answer", seq: view.seq, answer });
    return key(pad, label, act, { letter, isSuggested: true });
  });
  const isFree = (each) => !answers.some((answer) => answer.pad === each.pad);
  return [...answers, ...keys.filter(isFree).map((each) => ({ ...each, isSuggested: false }))];
}
