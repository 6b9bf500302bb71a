// Staff prove who they are with a badge number and a PIN.

import { word } from "../../table/words.js";
import { during, key, open, send, typing } from "../keys.js";
import { pageData } from "../page-data.js";

const { pairedAs } = pageData;

/** @type {(title: string, command: any, hint?: string, take?: (signed: any) => Act) => Mode} */
function badgeAndPin(title, command, hint = "", take = send) {
  const hinted = (mode) => (view) => ({ ...mode(view), hint });
  const pinFor = (badge) =>
    typing({
      title: word("pin_for", { badge }),
      kind: "pin",
      submit: (pin) => take({ ...command, badge: Number(badge), pin }),
    });
  return hinted(typing({ title, kind: "number", submit: (badge) => open(hinted(pinFor(badge))) }));
}

/**
 * `what` stays on the screen until the PIN is in, so that the supervisor sees what they sign.
 * @type {(what: string, command: Command, take?: (signed: any) => Act) => Mode}
 */
export const supervisorSigns = (what, command, take) =>
  badgeAndPin(word("supervisors_badge"), command, what, take);

export const tapIn = () => badgeAndPin(word("dealers_badge"), { type: "tap_in" });

/**
 * Whether this console was paired, and no dealer has given a badge and PIN at it since.
 * @param {View} view
 */
export const isNewlyPaired = (view) =>
  Boolean(pairedAs) && view.is_open && view.console.paired_console !== pairedAs;

/**
 * Whether the pit's request waits for this dealer's yes.
 * @param {View} view
 */
export const isAskedToAgree = (view) => Boolean(view.console.request?.by_pit && view.dealer_name);

/** @type {(request: number) => Act} */
const agree = (request) => (session) =>
  session.hadSeenTheRequest
    ? session.send({ type: "approve", request })
    : session.refuse(word("read_it_first"));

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
  const own = (label, act, letter) => key("+", word(label), act, { letter, isSuggested: true });
  if (!isByPit) return [...keys, own("withdraw", send({ type: "decline", request }))];
  return isAskedToAgree(view) ? [own("agree", agree(request), "Y"), ...keys] : keys;
}

const requestMode = during(
  (view) => view.console.request,
  (view) => ({ title: word("approval"), keys: rulingKeys(view), showsRequest: true }),
);

/** @param {Session} session */
export function showRequest(session) {
  session.requestShownAt = performance.now();
  session.open(requestMode);
}
