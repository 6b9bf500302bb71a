// The editor's first panel, to which every touch comes back: its question, or a key for each box.

import { boxKey, key, open } from "../console/keys.js";
import { rankKeys } from "../console/modes/cards.js";
import { decisionKeys } from "../console/modes/decisions.js";
import { boxesOf } from "../console/slots.js";
import { word } from "../table/words.js";
import { aCard } from "./cards.js";
import { aHand, choosingByTouch } from "./hands.js";
import { onBox } from "./lies.js";
import { readOnKey } from "./pane.js";
import { sendKeys } from "./sending.js";

/** @type {(editing: Editing) => Mode} */
export const overview = (editing) => (editing.shown.question ? asking : everyBox)(editing);

/** @type {(editing: Editing) => Mode} */
function everyBox(editing) {
  const { shown, touches, host } = editing;
  const choose = (lie) => open(aHand(editing, lie));
  const boxKeyFor = (box) => {
    const hasBet = shown.bets.some((bet) => bet.box === box);
    return boxKey(box, choose(onBox(box)), hasBet ? {} : { note: word("add_it"), isIdle: true });
  };
  return editing.mode(null, (view) => {
    const boxes = new Set([...boxesOf(view), ...shown.bets.map((bet) => bet.box)]);
    const keys = [
      ...[...boxes].map(boxKeyFor),
      key("0", word("dealer"), choose({ row: "dealer" })),
      shown.loose.length > 0 && key(".", word("loose"), choose({ row: "loose" })),
      shown.last_card && key("/", word("last_card"), open(aCard(editing, shown.last_card))),
      ...sendKeys(editing),
      shown.preview && readOnKey(),
      ...(touches.length ? [] : host.keys(view, shown.round)),
    ];
    return {
      title: word("put_round_right", shown),
      hint: word(touches.length ? "hint_touched" : "hint_editor"),
      keys: keys.filter(Boolean),
      keyAt: choosingByTouch(editing),
    };
  });
}

/** @type {(editing: Editing) => Mode} */
function asking(editing) {
  const { text, at, answers } = editing.shown.question;
  const answerTo = (decision) => answers.find((it) => (it.decision ?? "undecided") === decision);
  const choices = [
    ...decisionKeys((decision) => editing.say(answerTo(decision))),
    key(".", word("undecided"), editing.say(answerTo("undecided")), { means: "undecided" }),
  ];
  const keys = answers.length
    ? choices.filter(({ means }) => answerTo(means)).map((it) => ({ ...it, isSuggested: true }))
    : rankKeys((card) => editing.say({ edit: "change_card", at, card }));
  const other = key("/", word("something_else"), open(everyBox(editing)));
  return editing.mode(at, () => ({
    title: text,
    keys: [...keys, other],
    keyAt: choosingByTouch(editing),
  }));
}
