// Sending what the editor shows, with a reason where somebody else is to read one.

import { key, open, typing } from "../console/keys.js";
import { word } from "../table/words.js";

const REASONS = {
  card: ["reason_misread", "reason_miskeyed", "reason_missed"],
  money: ["reason_miskeyed", "reason_missed", "reason_outside_limits"],
  void: ["reason_malfunction", "reason_misdeal", "reason_dispute"],
};

/** @type {(kind: keyof typeof REASONS, submit: (reason: string) => Act) => Act} */
export function askWhy(kind, submit) {
  const other = typing({ title: word("reason"), kind: "text", submit });
  const keys = REASONS[kind].map((name, index) =>
    key(String(index + 1), word(name), submit(word(name))),
  );
  return open(() => ({
    title: word("why"),
    keys: [...keys, key("Enter", word("other_reason"), open(other))],
  }));
}

/**
 * None until the touches make a correction that the table would take.
 * @type {(editing: Editing) => Key[]}
 */
export function sendKeys(editing) {
  const { preview } = editing.shown;
  if (!preview) return [];
  const label = word(preview.waits ? editing.host.asks : "record_it");
  return [key("Enter", label, sending(editing), { letter: "N", isSuggested: true })];
}

/** @type {(editing: Editing) => Act} */
function sending(editing) {
  const { shown, touches, host } = editing;
  if (!shown.preview.takes_the_pit) return editing.send("");
  const isOnly = (...kinds) => touches.every(({ edit }) => kinds.includes(edit));
  // What a dealer has said of decisions or of a skipped box is its own reason.
  if (!host.alwaysAsksWhy && isOnly("did")) return editing.send(word("reason_wrong_key"));
  if (!host.alwaysAsksWhy && isOnly("skipped")) return editing.send(word("reason_skipped"));
  const kind = isOnly("bet", "insurance", "did") ? "money" : "card";
  return askWhy(kind, (reason) => editing.send(reason));
}
