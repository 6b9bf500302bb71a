// The space under the prompt. It shows what the dealer's hands must do or, if nothing, whatever
// helps most at this stage. It scales to fit, so it never scrolls.

import { card } from "../table/cards.js";
import { chip } from "../table/chips.js";
import { element } from "../table/elements.js";
import { fit } from "../table/fitting.js";
import { amount, chipAmount, shortAmount, toCents } from "../table/formats.js";
import { word } from "../table/words.js";

// How many items may go side by side.
const ARRANGEMENTS = ["7", "4", "3", "2", "1", "10"];
// Up to FEW tasks are whole sentences in a strip. More than MANY take the felt's place.
const FEW = 4;
const MANY = 14;
const LARGEST_SCALE = 1.35;

export class Board {
  #frame;
  #drawn = "";

  constructor(frame) {
    this.#frame = frame;
    new ResizeObserver(() => this.#fit()).observe(frame);
  }

  /** @param {View} view */
  draw(view, panel) {
    const { name, items, weight } = contentsOf(view, panel);
    const list = element(
      "ul",
      { class: "fitted", "aria-label": word(name), "data-board": name },
      items,
    );
    if (list.outerHTML === this.#drawn) return;
    this.#drawn = list.outerHTML;
    this.#frame.dataset.size = sizeFor(weight, view);
    this.#frame.replaceChildren(list);
    this.#fit();
  }

  #fit() {
    fit(this.#frame, { largest: LARGEST_SCALE, arrangements: ARRANGEMENTS });
  }
}

/**
 * The felt gives way altogether only when no hand is left to play.
 * @param {View} view
 */
function sizeFor(weight, view) {
  if (weight <= FEW) return "strip";
  return weight > MANY && view.console.stage !== "decision" ? "whole" : "half";
}

/** @param {View} view */
function contentsOf(view, panel) {
  const { tasks, request, insurance, players, last_bets: lastBets, bets, stage } = view.console;
  const shown = (name, items, weight = 0) => ({ name, items, weight });
  if (panel.list)
    return shown(panel.listTitle ?? "this_round", panel.list.map(choice), panel.list.length / 2);
  if (request && (view.awaiting === "supervisor" || panel.showsRequest))
    return shown("approval", [waiting(request)]);
  if (tasks.length) return shown("pay_and_take", byBox(tasks), tasks.length);
  if (insurance.length)
    return shown(
      "insurance",
      insurance.map((offer) => cover(offer, view)),
    );
  const offersSameBets = stage === "bets" && view.kind !== "credit" && !bets.length;
  if (offersSameBets && lastBets.length) return shown("last_bets", lastBets.map(lastBet));
  if (players.length)
    return shown(
      "players",
      players.map((each) => player(each, view)),
    );
  const taken = view.console.decisions.slice(-7).map(decisionTaken);
  const nothing = tile("", { "data-past": true, "data-wide": true }, word("nothing_due"));
  return shown("this_round", taken.length ? taken : [nothing]);
}

const tile = (box, attributes, headline, ...lines) =>
  element(
    "li",
    { class: "tile", ...attributes },
    element("small", {}, box),
    element("b", {}, headline),
    lines.filter(Boolean).map((line) => element("span", {}, line)),
  );

/** @param {Server.BetView} bet */
function lastBet(bet) {
  const sides = Object.values(bet.side_bets).map((stake) => `+ ${shortAmount(stake)}`);
  return tile(word("last_bet_on", bet), {}, shortAmount(bet.bet), sides.join(" "));
}

/** @param {Server.InsuranceOffer} offer */
function cover({ box, taken, is_answered: isAnswered, took_even_money: isEven }, view) {
  const isWaiting = view.kind === "credit" && !isAnswered;
  const state = toCents(taken) ? "insured" : isWaiting ? "deciding" : "not_insured";
  const attributes = { "data-insurance": box, "data-done": isEven || toCents(taken) > 0 };
  const text = word(isEven ? "even_money" : state, { amount: shortAmount(taken) });
  return tile(word("box", { box }), attributes, text);
}

/** @param {Server.PlayerView} player */
function player({ seat, boxes, name, balance, is_ready: isReady }, view) {
  const where =
    boxes.length > 1
      ? word("boxes_from", { from: boxes[0], to: boxes.at(-1) })
      : word("box", { box: seat });
  const attributes = { "data-seat": seat, "data-done": isReady };
  const who = name || word("unnamed");
  if (view.kind !== "credit") return tile(where, attributes, who);
  const state = view.console.stage === "bets" && word(isReady ? "ready" : "not_ready");
  return tile(where, attributes, amount(balance), who, state);
}

const decisionTaken = ({ box, decision }) =>
  tile(word("box", { box }), { "data-past": true }, word(`did_${decision}`));

/** @param {Server.RequestView} request */
function waiting({ asked_by: name, round, reason, changes }) {
  const headline = changes.join("; ");
  return tile(word("asks", { name, round }), { "data-wide": true }, headline, reason);
}

/** @param {Choice} choice */
function choice({ label, value, place, isChosen }, index) {
  const attributes = {
    type: "button",
    "data-press": `item ${index}`,
    "aria-pressed": `${isChosen}`,
  };
  const face = label ? element("b", {}, label) : card(value);
  return element(
    "li",
    {},
    element("button", { class: "choice", ...attributes }, face, element("small", {}, place)),
  );
}

function byBox(tasks) {
  const boxes = [...new Set(tasks.map((each) => each.box))];
  return boxes.map((box) =>
    element(
      "li",
      { class: "tasks", "data-tasks": box },
      element("b", { class: "tasks-box", "aria-hidden": "true" }, String(box)),
      tasks.filter((each) => each.box === box).map((each) => task(each, tasks.length)),
    ),
  );
}

/** @param {Server.Task} task */
function task({ kind, text, short, detail, total, chips, collect }, count) {
  const about = total ? word(detail ? "hand_has" : "has", { hand: detail, total }) : detail;
  const headline =
    count <= FEW
      ? [element("b", {}, text)]
      : [
          element("b", { "aria-hidden": "true" }, short),
          element("span", { class: "for-readers" }, text),
        ];
  return element(
    "div",
    { class: "task", "data-kind": kind },
    element("p", { class: "task-text" }, headline),
    about && element("small", {}, about),
    chips.length > 0 &&
      element("p", { class: "task-chips" }, chips.map(count > MANY ? stackInWords : stack)),
    collect && element("small", { class: "task-collect" }, collect),
  );
}

const stackInWords = ({ chip: value, count }) =>
  element("span", { class: "stack" }, word("times", { count }), chipAmount(value));

const stack = ({ chip: value, count }) =>
  element("span", { class: "stack" }, word("times", { count }), chip(value));
