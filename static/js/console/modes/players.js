// Players sit down, tip and leave.

import { money, readAmount } from "../../table/formats.js";
import { word } from "../../table/words.js";
import { key, open, send, typing, whichBox } from "../keys.js";
import { supervisorSigns } from "./staff.js";
import { askName } from "./who.js";

/** @type {(view: View, box: number) => Server.PlayerView} */
const playerOn = (view, box) => view.console.players.find((each) => each.boxes.includes(box));
/** @param {View} view */
const takenSeats = (view) => view.console.players.map((player) => player.seat);

export function cashOut(isCredit) {
  const label = word(isCredit ? "cash_out" : "player_leaves");
  const confirm = (box) => (view) => {
    const player = playerOn(view, box);
    if (!player) return null;
    const title = word(isCredit ? "cash_out_seat" : "seat_leaves", {
      box,
      amount: money(player.balance),
    });
    return { title, box, keys: [key("Enter", label, send({ type: "cash_out", box }))] };
  };
  return whichBox(label, (box) => open(confirm(box)), takenSeats);
}

export function seatAPlayer() {
  const howMany =
    (box, { player, label }) =>
    (view) => {
      const seat = (others) => send({ type: "seat_player", box, player, other_boxes: others });
      const runs = [[box + 1], [box + 1, box + 2]].filter((run) => run.at(-1) <= view.box_count);
      const keys = runs.map((run) =>
        key(String(run.length + 1), word("boxes_from", { from: box, to: run.at(-1) }), seat(run)),
      );
      const alone = key("Enter", word("box_alone", { box }), seat([]), { alias: "1" });
      const title = label ? word("which_boxes_for", { name: label }) : word("how_many_boxes");
      return { title, box, keys: [alone, ...keys] };
    };
  return whichBox(word("seat_player"), (box) => open(askName((who) => open(howMany(box, who)))));
}

export function tip() {
  const from = (box) =>
    typing({
      title: word("tip_from", { box }),
      kind: "amount",
      submit: (typed) => (session) => {
        const amount = readAmount(typed);
        if (!amount) return session.refuse(word("not_an_amount", { typed, example: money(1250) }));
        const what = word("sign_for_tip", { box, amount: money(amount) });
        return session.open(supervisorSigns(what, { type: "tip", box, amount }));
      },
    });
  return whichBox(word("tip"), (box) => open(from(box)), takenSeats);
}

export const freeABox = () =>
  whichBox(
    word("free_a_box"),
    (box) => send({ type: "release_box", box }),
    (view) =>
      view.console.players.flatMap(({ seat, boxes }) => boxes.filter((box) => box !== seat)),
  );
