// Players sit down, tip and leave.

import { money, readAmount } from "../../table/formats.js";
import { word } from "../../table/words.js";
import { key, open, send, typing, whichBox } from "../keys.js";
import { homeOf, isBehind, nameAt, playerAt, slotLabel, titled } from "../slots.js";
import { whichPlayer } from "./places.js";
import { supervisorSigns } from "./staff.js";
import { askName } from "./who.js";

/** @param {View} view */
const takenSeats = (view) => view.console.players.map(homeOf);

export function cashOut(isCredit) {
  const label = word(isCredit ? "cash_out" : "player_leaves");
  const confirm = (slot) => (view) => {
    const player = playerAt(view, slot);
    if (!player) return null;
    const question = word(isCredit ? "cash_out_seat" : "seat_leaves", {
      box: slotLabel(slot),
      amount: money(player.balance),
    });
    const keys = [key("Enter", label, send({ type: "cash_out", ...slot }))];
    return { title: titled(question, nameAt(view, slot)), box: slot.box, keys };
  };
  return whichPlayer(label, (slot) => open(confirm(slot)), takenSeats);
}

export function seatAPlayer() {
  const howMany =
    (slot, { player, label }) =>
    (view) => {
      const { box } = slot;
      const seat = (others) => send({ type: "seat_player", ...slot, player, other_boxes: others });
      const runs = isBehind(slot) ? [] : [[box + 1], [box + 1, box + 2]];
      const keys = runs
        .filter((run) => run.at(-1) <= view.box_count)
        .map((run) =>
          key(String(run.length + 1), word("boxes_from", { from: box, to: run.at(-1) }), seat(run)),
        );
      const alone = word("box_alone", { box: slotLabel(slot) });
      const title = label ? word("which_boxes_for", { name: label }) : word("how_many_boxes");
      return { title, box, keys: [key("Enter", alone, seat([]), { alias: "1" }), ...keys] };
    };
  return whichPlayer(word("seat_player"), (slot) =>
    open(askName((who) => open(howMany(slot, who)))),
  );
}

export function tip() {
  const from = (slot, box = slotLabel(slot)) =>
    typing({
      title: (view) => titled(word("tip_from", { box }), nameAt(view, slot)),
      kind: "amount",
      submit: (typed) => (session) => {
        const amount = readAmount(typed);
        if (!amount) return session.refuse(word("not_an_amount", { typed, example: money(1250) }));
        const what = word("sign_for_tip", { box, amount: money(amount) });
        return session.open(supervisorSigns(what, { type: "tip", ...slot, amount }));
      },
    });
  return whichPlayer(word("tip"), (slot) => open(from(slot)), takenSeats);
}

export const freeABox = () =>
  whichBox(
    word("free_a_box"),
    (box) => send({ type: "release_box", box }),
    (view) =>
      view.console.players.flatMap(({ seat, boxes }) => boxes.filter((box) => box !== seat)),
  );
