// The chip selector and the betting keys, and what a tap on a circle does.

import { FRONT } from "../table/bets.js";
import { CHIPS, chip } from "../table/chips.js";
import { byId, element, setHidden, setText } from "../table/elements.js";
import { money, shortMoney, toCents, toDecimal } from "../table/formats.js";
import { betLimits, sideLimits, widestSideLimits } from "../table/limits.js";
import { listed, word } from "../table/words.js";
import { isBehind } from "./own_bets.js";
import { remark, seat, send } from "./seat.js";

export const MOST_CHIPS = 6;

let offered = [];
let selected = null;

/** @param {View} view */
export const betOn = (view, box) => view.seat.bets.find((bet) => bet.box === box);

/**
 * The casino's chips that suit this table, in cents.
 * @param {View} view
 */
function chipsFor(view) {
  const own = betLimits(view, view.seat.box);
  const [unit, least, leastSide, most] = [
    view.limits.smallest_chip,
    own.least,
    widestSideLimits(view).least,
    own.most,
  ].map(toCents);
  const usable = CHIPS.filter((cents) => cents % unit === 0 && cents <= most);
  const smallest = usable.findLast((cents) => cents <= Math.min(least, leastSide)) ?? 0;
  const chips = usable.filter((cents) => cents >= smallest).slice(0, MOST_CHIPS);
  return chips.length ? chips : [least];
}

export function chipButton(cents, onTap) {
  const label = word("chip_of", { amount: shortMoney(toDecimal(cents)) });
  const face = chip(toDecimal(cents));
  const button = element("button", { class: "chip-key", "aria-label": label }, face);
  button.addEventListener("click", onTap);
  return button;
}

/** A stake with one more chip on it, kept within its limits. Null if it cannot grow. */
function raised(stake, cents, { least, most }) {
  const wanted = toCents(stake) + cents;
  const allowed = Math.min(Math.max(wanted, toCents(least)), toCents(most));
  if (allowed - toCents(stake) > toCents(seat.view.seat.balance)) {
    remark(word("cannot_afford"));
    return null;
  }
  if (allowed > wanted) remark(word("raised_to_least", { amount: money(least) }));
  if (allowed < wanted) remark(word("held_at_most", { amount: money(most) }));
  return allowed > toCents(stake) ? toDecimal(allowed) : null;
}

/** Any place but the front asks the table for the player's own place behind, or a free one. */
const BEHIND = FRONT + 1;

function withChip({ box, place }, sideBet, cents) {
  const { bet, side_bets: sideBets = {} } = betOn(seat.view, box) ?? {};
  if (!sideBet) {
    const limits = betLimits(seat.view, place === FRONT ? box : seat.view.seat.box);
    const stake = raised(bet, cents, limits);
    return stake && { bet: stake, side_bets: sideBets };
  }
  if (!bet) return remark(word("needs_main_bet"));
  const stake = raised(sideBets[sideBet], cents, sideLimits(seat.view, sideBet));
  return stake && { bet, side_bets: { ...sideBets, [sideBet]: stake } };
}

/**
 * A bet names its whole amount, so sending it twice charges once. It is worked out only when the
 * tap before it has been answered, so no tap is lost either.
 */
export function addChip(box, sideBet, goesBehind) {
  const [cents, { round }, place] = [selected, seat.view, goesBehind ? BEHIND : FRONT];
  send(() => {
    const stakes = withChip({ box, place }, sideBet, cents);
    return stakes && { type: "bet", round, box, place, ...stakes };
  });
}

export const withdrawBehind = (box) =>
  send({ type: "bet", round: seat.view.round, box, place: BEHIND, bet: "0" });

/** @param {View} view */
function drawChips(view) {
  const chips = chipsFor(view);
  if (String(chips) !== String(offered)) {
    offered = chips;
    const least = toCents(betLimits(view, view.seat.box).least);
    selected = chips.findLast((cents) => cents <= least) ?? chips[0];
    const select = (cents) => () => {
      selected = cents;
      seat.redraw();
    };
    byId("chips").replaceChildren(...chips.map((cents) => chipButton(cents, select(cents))));
  }
  const affordable = offered.filter((cents) => cents <= toCents(view.seat.balance));
  if (!affordable.includes(selected)) selected = affordable.at(-1) ?? offered[0];
  for (const [index, button] of [...byId("chips").children].entries()) {
    button.ariaPressed = offered[index] === selected;
    button.disabled = !affordable.includes(offered[index]);
  }
}

/** @param {View} view */
export function drawBetting(view) {
  setHidden(byId("betting"), seat.phase !== "betting");
  if (seat.phase !== "betting") return;
  const { bets, last_bets: lastBets, can_undo: canUndo, is_ready: isReady } = view.seat;
  drawChips(view);
  byId("undo").disabled = !canUndo;
  byId("clear").disabled = !bets.length;
  byId("rebet").disabled = !lastBets;
  byId("bet-twice").disabled = !bets.length && !lastBets;
  byId("deal").disabled = !bets.length || Boolean(isReady);
  setText(byId("deal"), word(isReady ? "ready" : "deal"));
}

/** @type {Record<string, Command>} */
const COMMANDS = {
  undo: { type: "undo" },
  clear: { type: "clear_bets" },
  rebet: { type: "rebet" },
  "bet-twice": { type: "rebet", times: 2 },
  deal: { type: "ready" },
};
for (const [id, command] of Object.entries(COMMANDS)) {
  byId(id).addEventListener("click", async () => {
    const before = seat.view;
    const isTaken = await send({ ...command, round: before.round });
    const isRepeat = id === "rebet" || (id === "bet-twice" && !before.seat.bets.length);
    if (!isTaken || command.type !== "rebet") return;
    const asked = isRepeat ? before.seat.last_bets : before.seat.bets;
    const words = [
      ...((isRepeat && before.seat.not_repeated) || []),
      ...leftOutBehind(asked, id === "rebet" ? 1 : 2, seat.view),
    ];
    if (words.length) remark(words.join(" "));
  });
}

/**
 * @param {Server.BetView[]} asked
 * @param {View} view
 */
function leftOutBehind(asked, times, view) {
  const isPlaced = (bet) => toCents(betOn(view, bet.box)?.bet) === toCents(bet.bet) * times;
  const boxes = asked.filter((bet) => isBehind(bet) && !isPlaced(bet)).map((bet) => bet.box);
  const sentence = boxes.length > 1 ? "left_out_boxes" : "left_out_box";
  return boxes.length ? [word(sentence, { boxes: listed(boxes.sort()) })] : [];
}
