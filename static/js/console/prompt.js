// The top of the console: what is next, the keys that answer it, and anything that is amiss.

import { element, setText } from "../table/elements.js";
import { word } from "../table/words.js";
import { whoFollowed } from "./following.js";
import { readBack } from "./modes/bet-changes.js";
import { isAskedToAgree, isNewlyPaired } from "./modes/staff.js";
import { keyCap } from "./pad.js";
import { homeOf, isBehind } from "./slots.js";
import { sound } from "./sound.js";

export class Prompt {
  #root;
  #heard = { message: null, unused: 0, question: "", asks: [] };

  constructor(root) {
    this.#root = root;
  }

  /** @param {Session} session */
  draw({ view, panel, message, unused }) {
    const part = (name) => this.#root.querySelector(`.${name}`);
    this.#root.dataset.awaiting = view.awaiting;
    setText(part("prompt-text"), promptOf(view));
    setText(part("prompt-aside"), aside(view));
    const suggestions = panel.keys.filter(isSuggestedAndUncovered).map(suggestion);
    const hint = element("span", { class: "muted" }, panel.hint);
    refill(part("prompt-keys"), [...suggestions, hint]);
    refill(part("notices"), notices(view));
    const since = unused ? ` ${word("keys_dropped", { count: unused })}` : "";
    setText(part("message"), (message?.text ?? "") + since);
    part("message").dataset.kind = message?.kind ?? "";
    this.#speakUp(view, message, unused);
  }

  /** @param {View} view */
  #speakUp(view, message, unused) {
    const { device_trouble: trouble } = view.console;
    const isAsking = ["check", "supervisor"].includes(view.awaiting);
    const request = isAskedToAgree(view) ? view.console.request.request : "";
    const question = [isAsking ? view.prompt : "", request, ...toldOf(view), ...trouble].join("");
    const asks = view.asks_to_stop ?? [];
    const hasNewAsk = asks.some((ask) => !this.#heard.asks.includes(ask));
    const isNew = message !== this.#heard.message || unused > this.#heard.unused;
    if (isNew && message && message.kind !== "news") sound("refusal");
    else if (hasNewAsk || (question && question !== this.#heard.question)) sound("question");
    this.#heard = { message, unused, question, asks };
  }
}

/**
 * The table's prompt, unless something is wanted of this console first.
 * @param {View} view
 */
export function promptOf(view) {
  if (isNewlyPaired(view)) return word("sign_for_console");
  return view.awaiting === "supervisor" && isAskedToAgree(view)
    ? word("do_you_agree")
    : view.prompt;
}

/** Replaces children only if they differ, for a finger on them and for a screen reader. */
function refill(target, children) {
  const html = children.map((child) => child.outerHTML).join("");
  if (target.innerHTML !== html) target.replaceChildren(...children);
}

/** @param {View} view */
function aside({ awaiting, felt, kind, console: { players, bets } }) {
  if (awaiting === "pay") return word("dealer_has", { total: felt.dealer.total });
  if (awaiting !== "bets" || kind !== "credit" || !bets.length) return "";
  // Somebody who stands behind has no screen to be ready on.
  const seated = players.filter((player) => !isBehind(homeOf(player)));
  const ready = seated.filter((player) => player.is_ready).length;
  return word("players_ready", { ready, count: seated.length });
}

/** @type {(key: Key, index: number, keys: Key[]) => boolean} */
const isSuggestedAndUncovered = (key, _index, keys) =>
  key.isSuggested && (!key.pad || keys.find((each) => each.pad === key.pad) === key);

/** @param {Key} key */
function suggestion({ pad, letter, label, means }) {
  const attributes = { type: "button", "data-press": pad ?? letter, "data-means": means };
  return element("button", attributes, keyCap(pad === "Enter" ? pad : (letter ?? pad)), label);
}

/** @param {View} view */
const toldOf = (view) => [...view.console.notices, ...readBack(view)];

/** @param {View} view */
function notices(view) {
  const { halt, device_trouble: trouble, call, request } = view.console;
  const paid = view.console.paid_just_now;
  const notice = (kind) => (text) => element("li", { "data-notice": kind }, text);
  const purpose = view.console.call_purpose;
  const called = purpose
    ? word("call_waiting_for", { purpose: word(`call_for_${purpose}`) })
    : word("call_waiting");
  const calling = call === "waiting" ? called : word("call_answered", { name: call });
  const isInTheBackground = request && view.awaiting !== "supervisor";
  const waiting = isAskedToAgree(view) ? "asked_to_agree" : "request_waiting";
  return [
    ...[halt, ...trouble].filter(Boolean).map(notice("trouble")),
    ...toldOf(view).map(notice("news")),
    ...(view.asks_to_stop ?? []).map(notice("stop")),
    ...(paid ? [notice("following")(whoFollowed(view, paid))] : []),
    ...[call && calling, isInTheBackground && word(waiting, request)]
      .filter(Boolean)
      .map(notice("pit")),
  ];
}
