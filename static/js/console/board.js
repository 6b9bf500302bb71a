// The space under the prompt. It shows what the dealer's hands must do or, if nothing, whatever
// helps most at this stage. Its type is sized to fit, so it never scrolls.

import { amount, shortAmount, toCents } from "../table/formats.js";
import { word } from "../table/words.js";
import { payments, seating } from "./by-place.js";
import { stakesOf } from "./modes/bets.js";
import { settledTable } from "./settled.js";
import { SizedList } from "./sizing.js";
import {
  homeOf,
  isAt,
  isBehind,
  playerAt,
  playerSlot,
  slotOf,
  whose,
  whoseInPlay,
} from "./slots.js";
import { byBox, FEW, MANY } from "./tasks.js";
import { choice, tile } from "./tiles.js";

const LARGEST_TYPE = { now: 21.5, settled: 16 };
// How many lines of a table a 1024×768 screen holds at full size: above the felt, without it,
// and above a felt that is in play.
const LINES = { shared: 15, whole: 27, idle: 10 };

export class Board {
  #frame;
  #now;
  #settled;
  #drawn = [];

  constructor(frame) {
    this.#frame = frame;
    this.#now = new SizedList(frame.querySelector(".board-now"), LARGEST_TYPE.now);
    this.#settled = new SizedList(frame.querySelector(".board-settled"), LARGEST_TYPE.settled);
  }

  /** @param {View} view */
  draw(view, panel) {
    const sources = [view, panel.list, panel.showsRequest];
    if (sources.every((each, index) => each === this.#drawn[index])) return;
    this.#drawn = sources;
    const now = contentsOf(view, panel);
    const lines = now.table?.lines ?? 0;
    const { settled, tasks, insurance } = view.console;
    const table = settled.length && !panel.list ? settledTable(settled) : null;
    const settledLines = table?.lines ?? 0;
    // The felt shows every stake, so a table of stakes gives way when it would crowd the felt.
    const isOfStakes = lines > 0 && !tasks.length && !insurance.length;
    const givesWay = isOfStakes && settledLines > 0 && lines + settledLines > LINES.idle;
    const usualSize = lines ? sizeForLines(lines, view) : sizeFor(now.weight, view);
    const size = givesWay ? "settled" : usualSize;
    if (this.#frame.dataset.size !== size) this.#frame.dataset.size = size;
    this.#frame.style.setProperty("--lines", String(lines));
    this.#frame.style.setProperty("--settled-lines", String(settledLines));
    this.#now.draw(givesWay ? null : now, `${size} ${lines} ${settledLines}`);
    this.#settled.draw(table && { name: "settled", table }, String(settledLines));
  }
}

/**
 * The felt gives way altogether only when no hand is left to play.
 * @param {View} view
 */
function sizeFor(weight, view) {
  // In play, a task or two share the strip with what is settled, so that the felt keeps its size.
  if (weight <= 2 && !isPaying(view) && !view.console.request) return "shared";
  if (weight <= FEW) return "strip";
  return weight > MANY && view.console.stage !== "decision" ? "whole" : "half";
}

/** @param {View} view */
const isPaying = (view) => view.console.stage === "pay";

/** @param {View} view */
const sizeForLines = (lines, view) => (lines > LINES.shared && isPaying(view) ? "whole" : "lines");

/** @type {(view: View, panel: Panel) => import("./sizing.js").Contents & {weight: number}} */
function contentsOf(view, panel) {
  const { tasks, request, insurance, players, last_bets: lastBets } = view.console;
  const shown = (name, items, weight = 0) => ({ name, items, weight });
  if (panel.list)
    return shown(panel.listTitle ?? "this_round", panel.list.map(choice), panel.list.length / 2);
  if (request && (view.awaiting === "supervisor" || panel.showsRequest))
    return shown("approval", waiting(request), Math.min(MANY, 2 * request.changes.length));
  const [name, table] = byPlace(view) ?? [];
  if (table) return { name, table, weight: 0 };
  if (tasks.length) return shown("pay_and_take", byBox(tasks), tasks.length);
  if (insurance.length)
    return shown(
      "insurance",
      insurance.map((offer) => cover(offer, view)),
    );
  if (offersSameBets(view)) return shown("last_bets", lastBets.map(lastBet));
  if (players.length)
    return shown(
      "players",
      players.map((each) => player(each, view)),
    );
  const taken = view.console.decisions.slice(-7).map(decisionTaken);
  const nothing = tile("", { "data-past": true, "data-wide": true }, word("nothing_due"));
  return shown("this_round", taken.length ? taken : [nothing]);
}

/** @param {View} view */
const offersSameBets = ({ kind, console: { stage, bets, last_bets: lastBets } }) =>
  stage === "bets" && kind !== "credit" && !bets.length && lastBets.length > 0;

/**
 * The board's name and its table, if what it would show involves a place behind.
 * @type {(view: View) => [string, import("./sizing.js").Table] | undefined}
 */
function byPlace(view) {
  const { tasks, insurance, players, bets, last_bets: lastBets, order } = view.console;
  const inPlay = order?.round === view.round ? order.bets : [];
  if (tasks.length) {
    // Even the front may have been somebody else's in an earlier round.
    const needsNames =
      view.console.bets_per_box > 1 && tasks.some((task) => task.is_earlier && task.whose);
    if (!needsNames && ![...tasks, ...inPlay].some(isBehind)) return;
    return ["pay_and_take", payments(view, tasks, isPaying(view) ? LINES.whole : LINES.shared)];
  }
  /** @type {(name: string, entries: import("./by-place.js").Entry[]) => ReturnType<typeof byPlace>} */
  const shown = (name, entries) =>
    entries.some(isBehind) ? [name, seating(view, entries)] : undefined;
  if (insurance.length) {
    const entry = (offer) => ({
      ...offer,
      ...coverOf(offer, view),
      name: whoseInPlay(view, offer),
    });
    return shown("insurance", insurance.map(entry));
  }
  const staked = (bet) => ({ ...bet, name: whose(view, bet), text: stakesOf(bet) });
  if (offersSameBets(view)) return shown("last_bets", lastBets.map(staked));
  const person = (each) => ({
    name: each.name || word("unnamed"),
    more: view.kind === "credit" ? word("balance", { amount: shortAmount(each.balance) }) : "",
    isDone: each.is_ready,
  });
  const present = players.map((each) => ({ ...homeOf(each), ...person(each) }));
  // A slot shows its bet, if it has one, and otherwise whoever a bet keyed there would go to.
  const down = [...bets, ...inPlay].map((bet) => {
    const { more, isDone } = present.find(isAt(playerSlot(bet))) ?? {};
    return { ...staked(bet), more, isDone };
  });
  const { stand_ins: standIns } = view.console;
  const passed = standIns.flatMap((bet) => {
    const player = playerAt(view, playerSlot(bet));
    return player ? [{ ...slotOf(bet), ...person(player) }] : [];
  });
  const inOwnPlace = present.filter((each) => !standIns.some(isAt(each)));
  return shown("players", [...down, ...passed, ...inOwnPlace]);
}

/** @param {Server.BetView} bet */
const sidesOf = (bet) => Object.values(bet.side_bets).map((stake) => `+ ${shortAmount(stake)}`);

/** @param {Server.BetView} bet */
const lastBet = (bet) =>
  tile(word("last_bet_on", bet), {}, shortAmount(bet.bet), sidesOf(bet).join(" "));

/** @param {Server.InsuranceOffer} offer */
function coverOf(offer, view) {
  const { taken, is_answered: isAnswered, took_even_money: isEven } = offer;
  // Play waits for nobody behind.
  const isWaiting = view.kind === "credit" && !isAnswered && !isBehind(offer);
  const state = toCents(taken) ? "insured" : isWaiting ? "deciding" : "not_insured";
  const text = word(isEven ? "even_money" : state, { amount: shortAmount(taken) });
  return { text, isDone: isEven || toCents(taken) > 0 };
}

/** @param {Server.InsuranceOffer} offer */
function cover(offer, view) {
  const { text, isDone } = coverOf(offer, view);
  return tile(word("box", offer), { "data-insurance": offer.box, "data-done": isDone }, text);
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
  const line = (text) => tile("", { "data-wide": true }, text);
  const asks = tile(
    word("asks", { name, round }),
    { "data-wide": true, "data-past": true },
    reason,
  );
  return [asks, ...changes.map(line)];
}
