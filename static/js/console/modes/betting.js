// Keying in one box's bets, and insurance.

import { shortAmount, toCents } from "../../table/formats.js";
import { word } from "../../table/words.js";
import { boxKey, during, key, open, send, typing, whichBox } from "../keys.js";
import { amountKeys } from "./amounts.js";
import { choiceOf, choose, noteKeyedStake, usualStake } from "./side-bet-habits.js";

const SIDE_BET_KEYS = ["/", "."];
const NO_BET = { bet: "0", side_bets: {}, for_dealer: "0" };

/** @param {View} view */
const isBetting = (view) => view.console.stage === "bets";
/** @param {View} view */
const isInsuring = (view) => view.console.stage === "insurance";
/** @param {View} view */
const betOn = (view, box) => view.console.bets.find((bet) => bet.box === box) ?? NO_BET;

/** Changes part of a box's bets and keeps the rest. `changes` takes them as they now stand. */
const amend = (box, round, changes) => (session) => {
  const bet = betOn(session.view, box);
  return session.send({ type: "bet", round, ...bet, box, ...changes(bet) });
};

export const betOnBox = (box) =>
  during(isBetting, (view) => {
    const { min_bet: least, max_bet: most } = view.limits;
    const title = word("bet_on", { box });
    const place = (bet) => amend(box, view.round, () => ({ bet }));
    const clear = amend(box, view.round, () => NO_BET);
    const sideBets = choiceOf(view, box).slice(0, SIDE_BET_KEYS.length);
    const keys = [
      ...amountKeys(view, { title, box, least, most, choose: place }),
      key("0", word("no_bet"), clear),
      ...sideBets.map((id, index) => sideBetKey(view, box, index, id)),
    ];
    return { title, box, keys };
  });

/** @param {View} view */
function sideBetKey(view, box, place, id) {
  const pad = SIDE_BET_KEYS[place];
  if (!id) return key(pad, word("choose_side_bet"), open(whichSideBet(box, place)));
  const staked = betOn(view, box).side_bets[id];
  if (staked) {
    const note = word("change_stake", { amount: shortAmount(staked) });
    return key(pad, view.side_bets[id], open(sideStake(box, place, id)), { note });
  }
  const stake = usualStake(view, box, id);
  const note = word("add_stake", { amount: shortAmount(stake) });
  return key(pad, view.side_bets[id], stakeOn(view, box, id, stake), { note });
}

/** @param {View} view */
const stakeOn = (view, box, id, stake, insteadOf = id) =>
  amend(box, view.round, ({ side_bets: staked }) => {
    const kept = Object.entries(staked).filter(([other]) => other !== insteadOf);
    return { side_bets: { ...Object.fromEntries(kept), [id]: stake } };
  });

const sideStake = (box, place, id) =>
  during(isBetting, (view) => {
    const { min_side_bet: least, max_side_bet: most } = view.limits;
    const title = word("side_bet_on", { box, name: view.side_bets[id] });
    const restake = (stake) => async (session) => {
      if (await stakeOn(view, box, id, stake)(session)) {
        noteKeyedStake(betOn(session.view, box).side_bets[id]);
      }
    };
    const keys = [
      ...amountKeys(view, { title, box, least, most, choose: restake }),
      key("0", word("take_off"), stakeOn(view, box, id, "0")),
    ];
    if (Object.keys(view.side_bets).length > choiceOf(view, box).length) {
      keys.push(key(SIDE_BET_KEYS[place], word("other_side_bet"), open(whichSideBet(box, place))));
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
    const keys = Object.entries(view.side_bets).map(([id, name], index) =>
      key(String((index + 1) % 10), name, pick(id)),
    );
    return { title: word("which_side_bet", { box }), box, keys };
  });

export const betForDealer = () =>
  during(
    isBetting,
    whichBox(
      word("for_dealer"),
      (box) => open(dealersStake(box)),
      (view) => view.console.bets.map((bet) => bet.box),
    ),
  );

const dealersStake = (box) =>
  during(isBetting, (view) => {
    const { min_side_bet: least, max_bet: most } = view.limits;
    const title = word("side_bet_on", { box, name: word("for_dealer") });
    const stake = (amount) => amend(box, view.round, () => ({ for_dealer: amount }));
    const amounts = amountKeys(view, { title, box, least, most, choose: stake });
    return { title, box, keys: [...amounts, key("0", word("take_off"), stake("0"))] };
  });

/**
 * A box's digit insures it for half the bet, and a second press takes that off.
 * @param {View} view
 */
export function insuranceKeys(view) {
  const offers = view.console.insurance;
  const insure = (box, amount) => send({ type: "insure", round: view.round, box, amount });
  const keys = offers.map(({ box, full, taken }) =>
    toCents(taken)
      ? boxKey(box, insure(box, "0"), { note: word("take_off") })
      : boxKey(box, insure(box, full), {
          note: word("insure_for", { amount: shortAmount(full) }),
        }),
  );
  if (!offers.some((offer) => offer.is_partial)) return keys;
  const amountOn = (box) => {
    const title = word("insurance_on", { box });
    return open(typing({ title, kind: "amount", submit: (typed) => insure(box, typed) }));
  };
  const which = whichBox(word("insurance"), amountOn, () => offers.map((offer) => offer.box));
  return [...keys, key("+", word("insure_for_less"), open(during(isInsuring, which)))];
}
