// A slot is one place on one box. The server leaves a front's place out.

import { word } from "../table/words.js";

export const FRONT = 1;

const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

/** @param {View} view */
export const boxesOf = (view) => upTo(view.box_count);

/** @param {View} view */
export const placesOf = (view, count = view.console.bets_per_box) => upTo(count);

/** @type {(view: View, places?: number) => Slot[]} */
export const everySlot = (view, places) =>
  boxesOf(view).flatMap((box) => placesOf(view, places).map((place) => ({ box, place })));

/** @type {(at: Placed) => Slot} */
export const slotOf = ({ box, place = FRONT }) => ({ box, place });

/** @param {Placed} at */
export const isBehind = (at) => slotOf(at).place !== FRONT;

/** @type {(slot: Placed) => (other: Placed) => boolean} */
export const isAt = (slot) => (other) =>
  other.box === slot.box && slotOf(other).place === slotOf(slot).place;

/**
 * Fills a sentence's {box}: "3", or "3 (place 2)".
 * @param {Placed} at
 */
export const slotLabel = (at) => (isBehind(at) ? word("box_and_place", at) : String(at.box));

/** @type {(player: Server.PlayerView) => Slot} */
export const homeOf = ({ seat, place }) => slotOf({ box: seat, place });

/** @type {(view: View, slot: Placed) => Server.PlayerView | undefined} */
export const playerAt = (view, slot) =>
  view.console.players.find(({ boxes, place }) => boxes.some((box) => isAt(slot)({ box, place })));

/**
 * The name of whoever sits or stands there. It is needed only where bets move between places.
 * @type {(view: View, slot: Placed) => string}
 */
export const nameAt = (view, slot) =>
  (view.console.bets_per_box > 1 && playerAt(view, slot)?.name) || "";

/** @param {string[]} parts */
export const titled = (...parts) => parts.filter(Boolean).join(" · ");

/**
 * Where the player of a bet sits or stands.
 * @type {(bet: Placed & {player_at?: number[]}) => Slot}
 */
export const playerSlot = (bet) =>
  bet.player_at ? { box: bet.player_at[0], place: bet.player_at[1] } : slotOf(bet);

/**
 * The name of a bet's player, or else the seat from which they bet behind, or else nothing.
 * @type {(view: View, bet: Placed & {player_at?: number[]}) => string}
 */
export function whose(view, bet) {
  const at = playerSlot(bet);
  return (
    playerAt(view, at)?.name || (at.box === bet.box ? "" : word("seat", { box: slotLabel(at) }))
  );
}

/**
 * The same for a bet of the round in play, or of the last one.
 * @type {(view: View, slot: Placed) => string}
 */
export const whoseInPlay = (view, slot) =>
  whose(view, view.console.order?.bets.find(isAt(slot)) ?? slotOf(slot));
