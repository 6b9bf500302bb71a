// Keying in a box's side bets.

import { shortAmount } from "../../table/formats.js";
import { sideLimits } from "../../table/limits.js";
import { word } from "../../table/words.js";
import { during, key, open } from "../keys.js";
import { amountKeys } from "./amounts.js";
import { amend, betOn, isBetting } from "./bets.js";
import { choiceOf, choose, noteKeyedStake, usualStake } from "./side-bet-habits.js";

const SPARE_PADS = ["/", "."];
const LETTERS = "ABCD";
const ON_A_PAGE = 10;

/**
 * The number pad has two keys to spare. With more side bets than that, one key puts them all on
 * and the other lists them. A letter reaches each at once.
 * @param {View} view
 */
export function sideBetKeys(view, box) {
  const places = choiceOf(view, box);
  if (places.length <= SPARE_PADS.length) {
    return places.map((_id, place) => placeKey(view, box, place, SPARE_PADS[place]));
  }
  return [
    allKey(view, box),
    key(".", word("one_side_bet"), open(whichPlace(box))),
    ...places.map((_id, place) => placeKey(view, box, place, null)),
  ];
}

/** @param {View} view */
function allKey(view, box) {
  const staked = betOn(view, box).side_bets;
  const chosen = choiceOf(view, box).filter(Boolean);
  const missing = chosen.filter((id) => !staked[id]);
  if (!chosen.length) return key("/", word("choose_side_bet"), open(whichSideBet(box, 0)));
  const stakes = Object.fromEntries(missing.map((id) => [id, usualStake(view, box, id)]));
  const put = (sideBets) => amend(box, view.round, () => ({ side_bets: sideBets }));
  if (!missing.length)
    return key("/", word("all_side_bets"), put({}), { note: word("take_all_off") });
  const amounts = new Set(Object.values(stakes).map(shortAmount));
  const note = word("add_stake", { amount: [...amounts].join(" / ") });
  return key("/", word("all_side_bets"), put({ ...staked, ...stakes }), { note });
}

const whichPlace = (box) =>
  during(isBetting, (view) => ({
    title: word("which_side_bet", { box }),
    box,
    keys: choiceOf(view, box).map((_id, place) => placeKey(view, box, place, String(place + 1))),
  }));

/** @param {View} view */
function placeKey(view, box, place, pad) {
  const id = choiceOf(view, box)[place];
  const letter = LETTERS[place];
  const again = SPARE_PADS.includes(pad) ? pad : ".";
  if (!id) {
    return key(pad, word("choose_side_bet"), open(whichSideBet(box, place)), { letter });
  }
  const staked = betOn(view, box).side_bets[id];
  const stake = staked ?? usualStake(view, box, id);
  const note = word(staked ? "change_stake" : "add_stake", { amount: shortAmount(stake) });
  const act = staked ? open(sideStake(box, place, id, again)) : stakeOn(view, box, id, stake);
  return key(pad, view.side_bets[id], act, { note, letter });
}

/** @param {View} view */
const stakeOn = (view, box, id, stake, insteadOf = id) =>
  amend(box, view.round, ({ side_bets: staked }) => {
    const kept = Object.entries(staked).filter(([other]) => other !== insteadOf);
    return { side_bets: { ...Object.fromEntries(kept), [id]: stake } };
  });

const sideStake = (box, place, id, swapPad) =>
  during(isBetting, (view) => {
    const title = word("side_bet_on", { box, name: view.side_bets[id] });
    const restake = (stake) => async (session) => {
      if (await stakeOn(view, box, id, stake)(session)) {
        noteKeyedStake(betOn(session.view, box).side_bets[id]);
      }
    };
    const keys = [
      ...amountKeys(view, { title, box, ...sideLimits(view, id), choose: restake }),
      key("0", word("take_off"), stakeOn(view, box, id, "0")),
    ];
    if (Object.keys(view.side_bets).length > choiceOf(view, box).length) {
      keys.push(key(swapPad, word("other_side_bet"), open(whichSideBet(box, place))));
    }
    return { title, box, keys };
  });

const whichSideBet = (box, place) =>
  during(isBetting, (view) => {
    const chosen = choiceOf(view, box);
    const pick = (id) => (session) => {
      if (!chosen.includes(id)) choose(box, place, id);
      return stakeOn(view, box, id, usualStake(view, box, id), chosen[place])(session);
    };
    return everySideBet(view, box, (pad, id, name) => key(pad, name, pick(id)));
  });

/**
 * A panel with a key for each side bet on offer, ten to a page.
 * @type {(view: View, box: number, keyFor: (pad: string, id: string, name: string) => Key, first?: number) => Panel}
 */
export function everySideBet(view, box, keyFor, first = 0) {
  const offered = Object.entries(view.side_bets).slice(first);
  const keys = offered
    .slice(0, ON_A_PAGE)
    .map(([id, name], index) => keyFor(String((index + 1) % ON_A_PAGE), id, name));
  const nextPage = () => everySideBet(view, box, keyFor, first + ON_A_PAGE);
  if (offered.length > ON_A_PAGE) keys.push(key("+", word("more_side_bets"), open(nextPage)));
  return { title: word("which_side_bet", { box }), box, keys };
}
