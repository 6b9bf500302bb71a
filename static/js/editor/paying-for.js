// What a hand's double or split cost: a double for less, and the bets behind that declined.

import { key, open, typing } from "../console/keys.js";
import { placeKey } from "../console/modes/places.js";
import { word } from "../table/words.js";
import { onBox } from "./lies.js";

/**
 * One key, and none where the hand has nothing of the kind.
 * @type {(editing: Editing, played: Server.HandPlayed) => Key[]}
 */
export function paidForKeys(editing, { box, hand, paid, could_have: couldHave }) {
  const mayBeLess = editing.shown.doubles_for_less && couldHave.includes("double");
  const doubled = paid.find(({ did }) => did.decision === "double")?.did;
  const submit = (amount) =>
    editing.say({ ...doubled, edit: "did", box, hand, decision: "double", amount });
  const typeIt = open(typing({ title: word("double_for_less"), kind: "amount", submit }));
  const forLess = (pad) => (mayBeLess ? [key(pad, word("double_for_less"), typeIt)] : []);
  const byLetter = forLess(null).map((each) => ({ ...each, letter: "L" }));
  if (!paid.length) return forLess("Enter").map((each) => ({ ...each, letter: "L" }));

  /** @type {(index: number) => Mode} */
  const whoDeclined = (index) => {
    const { did, followers } = paid[index];
    const other = paid[index + 1];
    const keys = [
      ...followers.map((place) => followerKey(editing, did, place)),
      ...(other ? [key("+", word(other.did.decision), open(whoDeclined(index + 1)))] : []),
      ...forLess("/"),
    ];
    const title = word(`who_declined_${did.decision}`, { box });
    return editing.mode(onBox(box, hand), () => ({ title, keys }));
  };
  const label = word(mayBeLess ? "declines_or_less" : "does_not_follow");
  return [key("Enter", label, open(whoDeclined(0))), ...byLetter];
}

/** @type {(editing: Editing, did: Server.Did, place: number) => Key} */
function followerKey(editing, did, place) {
  const others = (did.declined ?? []).filter((each) => each !== place);
  const hasDeclined = did.declined?.includes(place);
  const act = editing.say({ ...did, declined: hasDeclined ? others : [...others, place] });
  return placeKey(place, act, { note: word(hasDeclined ? "did_follow" : "did_decline") });
}
