// Who follows a paid double or split, in words.

import { shortAmount } from "../table/formats.js";
import { word } from "../table/words.js";
import { whoseInPlay } from "./slots.js";

/** @type {(view: View, box: number, place: number) => string} */
export function followerName(view, box, place) {
  const name = whoseInPlay(view, { box, place });
  return word(name ? "named_place" : "place", { place, name });
}

/** @type {(follower: Server.Follower, declined: number[]) => string} */
export const followsOrNot = ({ place, cost }, declined) =>
  declined.includes(place) ? word("declines") : word("follows_for", { amount: shortAmount(cost) });

/**
 * "Box 3 split. Place 2 (Ann) follows for 10."
 * @type {(view: View, paid: Server.Following) => string}
 */
export const whoFollowed = (view, { box, decision, followers, declined }) =>
  [
    word("box_did", { box, did: word(`did_${decision}`) }),
    ...followers.map((each) =>
      word("follower_does", {
        name: followerName(view, box, each.place),
        does: followsOrNot(each, declined),
      }),
    ),
  ].join(" ");

/**
 * "Split", or "Split (declined by place 2)".
 * @type {(decision: string, declined?: number[]) => string}
 */
export const withDeclines = (decision, declined = []) =>
  declined.length
    ? word("declined_by", { decision: word(decision), places: declined.join(", ") })
    : word(decision);
