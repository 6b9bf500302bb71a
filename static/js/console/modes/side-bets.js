// Keying in a slot's side bets.

import { shortAmount } from "../../table/formats.js";
import { sideLimits } from "../../table/limits.js";
import { word } from "../../table/words.js";
import { during, key, open } from "../keys.js";
import { slotLabel } from "../slots.js";
import { amountKeys } from "./amounts.js";
import { amend } from "./bet-changes.js";
import { betOn, isBetting } from "./bets.js";
import { choiceOf, choose, noteKeyedStake, usualStake } from "./side-bet-habits.js";

const SPARE_PADS = ["/", "."];
const LETTERS = "ABCD";
const ON_A_PAGE = 10;

/**
 * The number pad has two keys to spare. With more side bets than that, one key puts them all on
 * and the other lists them. A letter reaches each at once.
 * @param {View} view
 */
export function sideBetKeys(view, slot) {
  const chosen = choiceOf(view, slot);
  if (chosen.length <= SPARE_PADS.length) {
    return chosen.map((_id, index) => sideBetKey(view, slot, index, SPARE_PADS[index]));
  }
  return [
    allKey(view, slot),
    key(".", word("one_side_bet"), open(whichOfChosen(slot))),
    ...chosen.map((_id, index) => sideBetKey(view, slot, index, null)),
  ];
}

/** @param {View} view */
function allKey(view, slot) {
  const staked = betOn(view, slot).side_bets;
  const chosen = choiceOf(view, slot).filter(Boolean);
  const missing = chosen.filter((id) => !staked[id]);
  if (!chosen.length) return key("/", word("choose_side_bet"), open(whichSideBet(slot, 0)));
  const stakes = Object.fromEntries(missing.map((id) => [id, usualStake(view, slot, id)]));
  const put = (sideBets) => amend(slot, view.round, () => ({ side_bets: sideBets }));
  if (!missing.length)
    return key("/", word("all_side_bets"), put({}), { note: word("take_all_off") });
  const amounts = new Set(Object.values(stakes).map(shortAmount));
  const note = word("add_stake", { amount: [...amounts].join(" / ") });
  return key("/", word("all_side_bets"), put({ ...staked, ...stakes }), { note });
}

const whichOfChosen = (slot) =>
  during(isBetting, (view) => ({
    title: word("which_side_bet", { box: slotLabel(slot) }),
    box: slot.box,
    keys: choiceOf(view, slot).map((_id, index) =>
      sideBetKey(view, slot, index, String(index + 1)),
    ),
  }));

/** @param {View} view */
function sideBetKey(view, slot, index, pad) {
  const id = choiceOf(view, slot)[index];
  const letter = LETTERS[index];
  const again = SPARE_PADS.includes(pad) ? pad : ".";
  if (!id) {
    return key(pad, word("choose_side_bet"), open(whichSideBet(slot, index)), { letter });
  }
  const staked = betOn(view, slot).side_bets[id];
  const stake = staked ?? usualStake(view, slot, id);
  const note = word(staked ? "change_stake" : "add_stake", { amount: shortAmount(stake) });
  const act = staked ? open(sideStake(slot, index, id, again)) : stakeOn(view, slot, id, stake);
  return key(pad, view.side_bets[id], act, { note, letter });
}

/** @param {View} view */
const stakeOn = (view, slot, id, stake, insteadOf = id) =>
  amend(slot, view.round, ({ side_bets: staked }) => {
    const kept = Object.entries(staked).filter(([other]) => other !== insteadOf);
    return { side_bets: { ...Object.fromEntries(kept), [id]: stake } };
  });

const sideStake = (slot, index, id, swapPad) =>
  during(isBetting, (view) => {
    const title = word("side_bet_on", { box: slotLabel(slot), name: view.side_bets[id] });
    const restake = (stake) => async (session) => {
      if (await stakeOn(view, slot, id, stake)(session)) {
        noteKeyedStake(betOn(session.view, slot).side_bets[id]);
      }
    };
    const keys = [
      ...amountKeys(view, { title, box: slot.box, ...sideLimits(view, id), choose: restake }),
      key("0", word("take_off"), stakeOn(view, slot, id, "0")),
    ];
    if (Object.keys(view.side_bets).length > choiceOf(view, slot).length) {
      keys.push(key(swapPad, word("other_side_bet"), open(whichSideBet(slot, index))));
    }
    return { title, box: slot.box, keys };
  });

const whichSideBet = (slot, index) =>
  during(isBetting, (view) => {
    const chosen = choiceOf(view, slot);
    const pick = (id) => (session) => {
      if (!chosen.includes(id)) choose(slot, index, id);
      return stakeOn(view, slot, id, usualStake(view, slot, id), chosen[index])(session);
    };
    return everySideBet(view, slot, (pad, id, name) => key(pad, name, pick(id)));
  });

/**
 * A panel with a key for each side bet on offer, ten to a page.
 * @type {(view: View, slot: Placed, keyFor: (pad: string, id: string, name: string) => Key, first?: number) => Panel}
 */
export function everySideBet(view, slot, keyFor, first = 0) {
  const offered = Object.entries(view.side_bets).slice(first);
  const keys = offered
    .slice(0, ON_A_PAGE)
    .map(([id, name], index) => keyFor(String((index + 1) % ON_A_PAGE), id, name));
  const nextPage = () => everySideBet(view, slot, keyFor, first + ON_A_PAGE);
  if (offered.length > ON_A_PAGE) keys.push(key("+", word("more_side_bets"), open(nextPage)));
  return { title: word("which_side_bet", { box: slotLabel(slot) }), box: slot.box, keys };
}
