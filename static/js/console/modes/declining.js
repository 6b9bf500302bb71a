// A bet behind declines a paid double or split. Everybody else follows, which takes no key.
//
// The places that have been pressed live only in the open mode, which speaks for no hands but those
// that it was opened for, and lapses once they have passed. So a refusal reaches no other hand.

import { shortAmount } from "../../table/formats.js";
import { word } from "../../table/words.js";
import { followerName, followsOrNot } from "../following.js";
import { key } from "../keys.js";
import { decisionKeys } from "./decisions.js";
import { doubleForLessKeys } from "./doubling.js";
import { placeKey } from "./places.js";

/** @typedef {Server.Following} Following */

/** @param {View} view */
export const mayBeDeclined = ({ console: table }) =>
  table.paid_on_offer.length > 0 || Boolean(table.paid_just_now);

/**
 * Small print for a decision's key: what those behind would put up.
 * @param {View} view
 */
export function followersNote(view, decision) {
  const paid = view.console.paid_on_offer.find((it) => it.decision === decision && !it.is_card_out);
  return paid?.followers.map(({ cost }) => word("more", { amount: shortAmount(cost) })).join(" ");
}

/** @param {Following} [paid] */
const handOf = (paid) => paid && [paid.index, paid.box, paid.hand].join();

/**
 * For a decision that is yet to be keyed, or for the one that has just been made.
 * `others` are keys that the mode has until a place is pressed.
 * @type {(opened: View, others: Key[]) => Mode}
 */
export function declining(opened, others) {
  const pressed = new Set();
  const due = opened.console.paid_on_offer.map(handOf);
  const made = handOf(opened.console.paid_just_now);
  const isDue = (paid) => due.includes(handOf(paid));
  return (view) => {
    if (view.round !== opened.round) return null;
    const { paid_on_offer: offers, paid_just_now: latest } = view.console;
    const isMadeMeanwhile = isDue(latest);
    // After a player's tap, nobody can tell which of two decisions the dealer had meant.
    if (isMadeMeanwhile && made && view.console.seats_decide) return null;
    const coming = isMadeMeanwhile ? [] : offers.filter(isDue);
    const last = isMadeMeanwhile || handOf(latest) === made ? latest : null;
    const hands = [coming[0], last].filter(Boolean);
    if (!hands.length) return null;
    const panel = panelFor(view, hands, pressed);
    if (!pressed.size) return { ...panel, keys: [...panel.keys, ...others] };
    const amends = last && hasEvery(last, pressed) ? [amendKey(view.round, last, pressed)] : [];
    const keys = [...panel.keys, ...decideKeys(view, coming, pressed), ...amends];
    // A button or a seat knows of no refusal, so the console adds it to their decision at once.
    return { ...panel, keys, entersItself: isMadeMeanwhile && amends.length > 0 };
  };
}

/** @type {(paid: Following) => number[]} */
const placesIn = (paid) => paid.followers.map(({ place }) => place);

/** @type {(paid: Following, pressed: Set<number>) => boolean} */
const hasEvery = (paid, pressed) => [...pressed].every((place) => placesIn(paid).includes(place));

/** @type {(paid: Following, pressed: Set<number>) => number[]} */
const declinedIn = (paid, pressed) =>
  placesIn(paid).filter((place) => paid.declined.includes(place) || pressed.has(place));

/** @type {(view: View, hands: Following[], pressed: Set<number>) => Panel} */
function panelFor(view, hands, pressed) {
  const toggle = (place) => () => pressed.delete(place) || pressed.add(place);
  const rows = hands.flatMap((paid) => paid.followers.map((follower) => ({ paid, follower })));
  const list = rows.map(({ paid, follower }) => {
    const { box, decision } = paid;
    const isMade = !view.console.paid_on_offer.includes(paid);
    const hand = word(isMade ? "box_did" : "box_is_deciding", {
      box,
      did: word(`did_${decision}`),
    });
    const does = followsOrNot(follower, declinedIn(paid, pressed));
    const label = word("follower_does", { name: followerName(view, box, follower.place), does });
    return { label, place: hand, isChosen: pressed.has(follower.place) };
  });
  const keys = [
    ...[...new Set(hands.flatMap(placesIn))].map((place) =>
      placeKey(place, toggle(place), { isSuggested: !pressed.size }),
    ),
    ...rows.map(({ follower: { place } }, index) =>
      key(null, "", toggle(place), { alias: `item ${index}`, means: word("place", { place }) }),
    ),
  ];
  return { title: word("who_declines"), box: hands[0].box, list, keys };
}

/** @type {(view: View, offers: Following[], pressed: Set<number>) => Key[]} */
function decideKeys(view, offers, pressed) {
  const paidFor = (decision) => {
    const paid = offers.find((each) => each.decision === decision);
    return paid && hasEvery(paid, pressed) ? paid : null;
  };
  const declined = [...pressed];
  const decide = (type) => (session) => {
    // The box says which hand a late key is for, however its card has moved the round on.
    const { box } = paidFor(type);
    const seq = view.console.seats_decide ? session.seqSeen : view.seq;
    return session.send({ type, box, declined, seq });
  };
  const keys = decisionKeys(decide)
    .filter(({ means }) => paidFor(means))
    .map((each) => ({ ...each, note: word("box", paidFor(each.means)), isSuggested: true }));
  const paid = paidFor("double");
  const forLess = paid ? doubleForLessKeys(view, { pad: "/", declined, index: paid.index }) : [];
  return [...keys, ...forLess];
}

/** @type {(round: number, paid: Following, pressed: Set<number>) => Key} */
function amendKey(round, paid, pressed) {
  const { index, box, decision, amount } = paid;
  const declined = declinedIn(paid, pressed);
  /** @type {Act} */
  const record = (session) =>
    session.send({
      type: "correct",
      round,
      edits: [{ edit: "decision", action: "change", index, decision, amount, declined }],
      reason: word("reason_late_decline"),
    });
  const act = declined.join() === paid.declined.join() ? (session) => session.close() : record;
  return key("Enter", word(`for_last_${decision}`, { box }), act, { isSuggested: true });
}
