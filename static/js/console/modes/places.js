// Naming a slot. A box's digit alone is its front, and one key before it makes it a place behind.

import { word } from "../../table/words.js";
import { boxKey, key, open } from "../keys.js";
import { everySlot, FRONT, isBehind, nameAt, placesOf } from "../slots.js";

// The same two keys wherever a place is named.
const PLACE_PADS = { 2: "0", 3: "." };

/** @type {(place: number, act: Act, extras?: Partial<Key>) => Key} */
export const placeKey = (place, act, extras) =>
  key(PLACE_PADS[place], word("place", { place }), act, { place, ...extras });

/**
 * `pad`, unless this table needs it for a place.
 * @type {(view: View, pad: string) => string | null}
 */
export const unlessForAPlace = (view, pad) =>
  placesOf(view).some((place) => PLACE_PADS[place] === pad) ? null : pad;

/**
 * @typedef {object} Asked
 * @property {string} title
 * @property {(view: View) => Slot[] | null} slots Null once the moment has passed.
 * @property {(slot: Slot, view: View) => Key} keyFor A box's key.
 * @property {(place: number, view: View) => Key[]} [more] Further keys, for a place behind.
 */

/**
 * The boxes that have a slot at `place`, and the other places behind.
 * @type {(view: View, asked: Asked, place?: number) => Key[]}
 */
export function slotKeys(view, asked, place = FRONT) {
  const slots = asked.slots(view) ?? [];
  const others = slots.filter((slot) => isBehind(slot) && slot.place !== place);
  return [
    ...slots.filter((slot) => slot.place === place).map((slot) => asked.keyFor(slot, view)),
    ...[...new Set(others.map((slot) => slot.place))].map((other) =>
      placeKey(other, open(inPlace(asked, other))),
    ),
  ];
}

/** @type {(asked: Asked, place: number) => Mode} */
const inPlace = (asked, place) => (view) =>
  asked.slots(view) && {
    title: word("which_box_behind", { title: asked.title, place }),
    keys: [...slotKeys(view, asked, place), ...(asked.more?.(place, view) ?? [])],
  };

/**
 * A mode that asks which box, and in which place.
 * @type {(title: string, choose: (slot: Slot) => Act, slots?: (view: View) => Slot[],
 *   noteOn?: (view: View, slot: Slot) => string) => Mode}
 */
export const whichSlot =
  (title, choose, slots = everySlot, noteOn = () => "") =>
  (view) => {
    const keyFor = (slot, now) => boxKey(slot.box, choose(slot), { note: noteOn(now, slot) });
    return { title: word("which_box", { title }), keys: slotKeys(view, { title, slots, keyFor }) };
  };

/**
 * The same for a person. Their own place counts, wherever their bet has moved, so keys have names.
 * @type {(title: string, choose: (slot: Slot) => Act, slots?: (view: View) => Slot[]) => Mode}
 */
export const whichPlayer = (title, choose, slots) => whichSlot(title, choose, slots, nameAt);

/**
 * A mode that asks which seated player a bet behind belongs to.
 * @type {(choose: (seat: number) => Act) => Mode}
 */
export const whichSeat = (choose) => (view) => {
  const seated = view.console.players.filter(({ place }) => place === FRONT);
  return {
    title: word(seated.length ? "which_seat" : "nobody_seated"),
    keys: seated.map(({ seat, name }) => boxKey(seat, choose(seat), { note: name })),
  };
};
