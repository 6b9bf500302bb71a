// The keys that answer a check, which is the table's question to the dealer.

import { word } from "../../table/words.js";
import { during, key, open, send } from "../keys.js";

const USUAL_PADS = { burn: ".", drop_all: ".", stand: "0", hit: "1" };

/**
 * Adds a check's answers, and keeps the stage's other keys, which may be pressed unseen.
 * @type {(view: View, keys: Key[]) => Key[]}
 */
export function withAnswers(view, keys) {
  const spare = ["+", "0"].filter((pad) => !keys.some((each) => each.pad === pad));
  // A double for less whose card came first must not burn it.
  const kept = keys.find((each) => each.means === "double_for_less")?.pad;
  const answers = keys.some((each) => each.place)
    ? besidePlaces(view)
    : onTheirOwnKeys(view, [...spare, "5", "6", "8"], kept);
  const isFree = (each) => !answers.some((answer) => answer.pad === each.pad);
  return [...answers, ...keys.filter(isFree).map((each) => ({ ...each, isSuggested: false }))];
}

/** @type {(view: View, spare: string[], kept?: string) => Key[]} */
const onTheirOwnKeys = (view, spare, kept) =>
  view.console.answers.map((each, index) => {
    if (index === 0) return answerKey(view, each, "Enter");
    const usual = USUAL_PADS[each.answer];
    return answerKey(view, each, usual && usual !== kept ? usual : spare.shift());
  });

/**
 * Boxes and places leave only the cut card's key, so it lists the answers that it cannot hold.
 * @param {View} view
 */
function besidePlaces(view) {
  const [first, ...rest] = view.console.answers;
  const enter = answerKey(view, first, "Enter");
  if (rest.length < 2) return [enter, ...rest.map((each) => answerKey(view, each, "8"))];
  const title = word("other_answers");
  const keys = rest.map((each, index) => answerKey(view, each, String(index + 1)));
  const list = during(
    (now) => now.awaiting === "check",
    () => ({ title, keys }),
  );
  return [enter, key("8", title, open(list), { isSuggested: true })];
}

/** @type {(view: View, answer: Server.AnswerView, pad: string) => Key} */
function answerKey(view, { answer, label }, pad) {
  const letter = pad === "Enter" ? "N" : { stand: "S", hit: "H" }[answer];
  const act = send({ type: "answer", seq: view.seq, answer });
  return key(pad, label, act, { letter, means: answer, isSuggested: true });
}
