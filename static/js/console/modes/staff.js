// Staff prove who they are with a badge number and a PIN.

import { word } from "../../table/words.js";
import { during, key, open, send, typing } from "../keys.js";

const { signedInAs } = document.querySelector(".console").dataset;

/** @type {(title: string, command: any, more?: () => Key[], take?: (signed: any) => Act) => Mode} */
export function badgeAndPin(title, command, more, take = send) {
  const pinFor = (badge) =>
    typing({
      title: word("pin_for", { badge }),
      kind: "pin",
      submit: (pin) => take({ ...command, badge: Number(badge), pin }),
    });
  return typing({ title, kind: "number", submit: (badge) => open(pinFor(badge)), more });
}

export function tapIn() {
  const command = /** @type {const} */ ({ type: "tap_in" });
  const asSelf = key("+", word("as_self", { name: signedInAs }), send(command));
  return badgeAndPin(word("dealers_badge"), command, () => (signedInAs ? [asSelf] : []));
}

/**
 * What can be done at the table about a void or a correction that waits.
 * @param {View} view
 */
export function rulingKeys(view) {
  const waiting = view.console.request;
  if (!waiting) return [];
  const { request, by_pit: isByPit } = waiting;
  const isStillWaiting = (now) => now.console.request?.request === request;
  const bySupervisor = (type) =>
    open(during(isStillWaiting, badgeAndPin(word("supervisors_badge"), { type, request })));
  const keys = [
    key("Enter", word("approve"), bySupervisor("approve"), { isSuggested: true }),
    key(".", word("decline"), bySupervisor("decline"), { isSuggested: true }),
  ];
  const withdraw = send({ type: "decline", request });
  return isByPit ? keys : [...keys, key("+", word("withdraw"), withdraw, { isSuggested: true })];
}

export const requestMode = during(
  (view) => view.console.request,
  (view) => ({ title: word("approval"), keys: rulingKeys(view), showsRequest: true }),
);
