// Players sit down, buy in, tip and leave.

import { money, readAmount, toCents } from "../../table/formats.js";
import { word } from "../../table/words.js";
import { key, open, send, typing, whichBox } from "../keys.js";

// A buy-in of more than this many of the table's largest bets is questioned.
const USUAL_MAXIMUM_BETS = 10;

/** @type {(view: View, box: number) => Server.PlayerView} */
const playerOn = (view, box) => view.console.players.find((each) => each.boxes.includes(box));
/** @param {View} view */
const takenSeats = (view) => view.console.players.map((player) => player.seat);

const askName = (submit) =>
  typing({ title: word("name_or_card"), kind: "text", isOptional: true, submit });

export const buyIn = () =>
  whichBox(word("buy_in"), (box) => (session) => session.open(buyInAt(box)));

/** @type {(command: Command & {type: "buy_in"}) => Act} */
const takeBuyIn = (command) => async (session) => {
  if (!(await session.send(command))) return;
  const shown = { box: command.box, amount: money(command.amount) };
  session.tell(word(`bought_in_with_${command.paid_with}`, shown));
};

/** Not Enter, which a hurried hand has just pressed and would press again. */
const isItRight = (amount, take) => () => ({
  title: word("unusually_large", { amount: money(amount) }),
  keys: [key("+", word("it_is_right"), take, { letter: "Y", isSuggested: true })],
});

function buyInAt(box) {
  /** @type {{paid_with: Server.BuyIn["paid_with"], player: string}} */
  const details = { paid_with: "cash", player: "" };
  const name = (typed) => (session) => {
    details.player = typed;
    session.back();
  };
  const other = () => (details.paid_with === "cash" ? "chips" : "cash");
  const switchTender = () => {
    details.paid_with = other();
  };
  return typing({
    title: () => word(`buy_in_with_${details.paid_with}`, { box }),
    kind: "amount",
    label: word("buy_in"),
    submit: (typed) => (session) => {
      const amount = readAmount(typed);
      if (!amount) return session.refuse(word("not_an_amount", { typed, example: money(1250) }));
      const take = takeBuyIn({ type: "buy_in", box, amount, ...details });
      const isUsual = toCents(amount) <= USUAL_MAXIMUM_BETS * toCents(session.view.limits.max_bet);
      return isUsual ? take(session) : session.open(isItRight(amount, take));
    },
    more: (view) => [
      key("*", word("name_or_card"), open(askName(name)), { letter: "M", note: details.player }),
      ...(view.kind === "credit" ? [key("+", word(`with_${other()}`), switchTender)] : []),
    ],
  });
}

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
  const howMany = (box, player) => (view) => {
    const seat = (others) => send({ type: "seat_player", box, player, other_boxes: others });
    const runs = [[box + 1], [box + 1, box + 2]].filter((run) => run.at(-1) <= view.box_count);
    const keys = runs.map((run) =>
      key(String(run.length + 1), word("boxes_from", { from: box, to: run.at(-1) }), seat(run)),
    );
    const alone = key("Enter", word("box_alone", { box }), seat([]), { alias: "1" });
    return { title: word("how_many_boxes"), box, keys: [alone, ...keys] };
  };
  return whichBox(word("seat_player"), (box) => open(askName((name) => open(howMany(box, name)))));
}

export function tip() {
  const from = (box) =>
    typing({
      title: word("tip_from", { box }),
      kind: "amount",
      submit: (typed) => send({ type: "tip", box, amount: typed }),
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
