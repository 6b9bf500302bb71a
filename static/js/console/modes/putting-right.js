// Mending the round in play, or the last one: the editor, and the few things that are quicker
// without it. The table decides what the dealer may do alone, and turns the rest into a request.

import { openEditor } from "../../editor/editing.js";
import { askWhy } from "../../editor/sending.js";
import { word } from "../../table/words.js";
import { withDeclines } from "../following.js";
import { during, key, open, send } from "../keys.js";
import { decisionKeys } from "./decisions.js";
import { supervisorSigns } from "./staff.js";

/** @param {View} view */
function discardKey(view) {
  const signed = supervisorSigns(word("sign_to_discard"), { type: "discard" });
  const alone = send({ type: "discard", seq: view.seq });
  /** @type {(now: View) => string} */
  const cardsOut = ({ console: { order, held } }) => JSON.stringify([order, held]);
  const signing = open(during((now) => cardsOut(now) === cardsOut(view), signed));
  return key("8", word("discard"), view.console.held_has_decided ? signing : alone);
}

export const putRight = openEditor({
  asks: "ask_the_pit",
  keys: (view, round) => [
    discardKey(view),
    key(
      "9",
      word("ask_for_void"),
      askWhy("void", (reason) => send({ type: "void", round, reason })),
    ),
    round === view.round &&
      key("+", word("ran_out"), send({ type: "shuffle", ran_out: true, seq: view.seq })),
  ],
  withNoRound: (hint) =>
    open((view) => ({ title: word("put_right"), hint, keys: [discardKey(view)] })),
});

/**
 * Changes the round's last decision, or puts a forgotten one in before it.
 * @type {(action: "change" | "insert") => Act}
 */
export const amendLastDecision = (action) => async (session) => {
  // A scanned card may have made a decision of which the news is still on its way.
  await session.catchUp();
  const { round, console: table } = session.view;
  const index = table.decisions.length - 1;
  if (index < 0) return session.refuse(word("no_decision_yet"));
  const { box, decision: was } = table.decisions[index];
  const hadDeclined = table.order.declined[index] ?? [];
  const mend = (edit) =>
    send({
      type: "correct",
      round,
      edits: [{ edit: "decision", index, ...edit }],
      reason: word("reason_wrong_key"),
    });
  const keys = decisionKeys((decision) => {
    // Whoever would not pay for the one will not pay for the other.
    const isKept = action === "change" && ["double", "split"].includes(decision);
    return mend({ action, decision, declined: isKept ? hadDeclined : [] });
  });
  if (action === "change") keys.push(key(".", word("remove"), mend({ action: "remove" })));
  const title = word(`${action}_which`, { decision: withDeclines(was, hadDeclined), box });
  const isStillThere = (now) =>
    now.round === round && now.console.decisions[index]?.decision === was;
  session.open(during(isStillThere, () => ({ title, box, keys })));
};
