// Where a card lies, as the server's touches name it.

import { word } from "../table/words.js";

/** @type {(box: number, hand?: number) => Server.Lie} */
export const onBox = (box, hand = 0) => ({ row: "box", box, hand });

/** @type {(lie: Server.Lie) => Server.Lie} */
export const whole = ({ row = "box", box = 0, hand = 0, nth = null }) => ({ row, box, hand, nth });

/** @type {(lie: Server.Lie) => Server.Lie} */
export const handOf = (lie) => ({ ...whole(lie), nth: null });

/** @type {(one: Server.Lie, other: Server.Lie) => boolean} */
export const isSameHand = (one, other) =>
  JSON.stringify(handOf(one)) === JSON.stringify(handOf(other));

/** @type {(shown: Server.EditorView, box: number) => Server.HandView[]} */
export const handsOn = (shown, box) =>
  shown.felt.boxes.find((each) => each.box === box)?.hands ?? [];

/**
 * The cards of a hand or a row. Null is face down.
 * @type {(shown: Server.EditorView, lie: Server.Lie) => (string | null)[]}
 */
export function cardsAt(shown, lie) {
  const { row, box, hand } = whole(lie);
  const { dealer, side_cards: side } = shown.felt;
  if (row === "box") return handsOn(shown, box)[hand]?.cards ?? [];
  if (row === "dealer") return dealer.has_face_down_card ? [...dealer.cards, null] : dealer.cards;
  return row === "side" ? side : shown.loose;
}

/** @type {(shown: Server.EditorView, lie: Server.Lie) => string} */
export function nameOf(shown, lie) {
  const { row, box, hand } = whole(lie);
  if (row !== "box") return word({ dealer: "dealer", side: "side_cards", loose: "loose" }[row]);
  return word(handsOn(shown, box).length > 1 ? "box_and_hand" : "box", { box, hand: hand + 1 });
}
