// Players sit down, buy in, tip and leave.

import { money, readAmount, toCents } from "../../table/formats.js";
import { word } from "../../table/words.js";
import { key, open, send, typing, whichBox } from "../keys.js";
import { askingWho } from "./fetching.js";
import { askName } from "./who.js";

// A buy-in of more than this many of the table's largest bets is questioned.
const USUAL_MAXIMUM_BETS = 10;
const PAPER_KINDS = ["loan", "front_money", "coupon"];

/** @type {(view: View, box: number) => Server.PlayerView} */
const playerOn = (view, box) => view.console.players.find((each) => each.boxes.includes(box));
/** @param {View} view */
const takenSeats = (view) => view.console.players.map((player) => player.seat);

export const buyIn = () => whichBox(word("buy_in"), (box) => open(buyInAt(box)));

/** @type {(command: Command & {type: "buy_in"}) => Act} */
const takeBuyIn = (command) => async (session) => {
  if (!(await session.send(command))) return;
  const shown = { box: command.box, amount: money(command.amount) };
  session.tell(word(`bought_in_with_${command.paid_with}`, shown));
};

/** Asks to confirm a buy-in, with + and not Enter, which a hurried hand would press twice. */
const isItRight = (amount, take, { isUsual, isUnidentified }) => {
  const title = isUsual
    ? word("not_identified")
    : word("unusually_large", { amount: money(amount) });
  const yes = word(isUsual ? "take_it_anyway" : "it_is_right");
  const call = key("*", word("call_first"), send({ type: "call" }), { isSuggested: true });
  return () => ({
    title,
    hint: isUnidentified && !isUsual ? word("not_identified") : "",
    keys: [
      key("+", yes, take, { letter: "Y", isSuggested: true }),
      ...(isUnidentified ? [call] : []),
    ],
  });
};

/** @type {(command: Command & {type: "buy_in"}) => Act} */
function checkBuyIn(command) {
  const { box, amount, player, paid_with: paidWith } = command;
  const take = takeBuyIn(command);
  const goOn = (isUnidentified) => (session) => {
    const isUsual = toCents(amount) <= USUAL_MAXIMUM_BETS * toCents(session.view.limits.max_bet);
    if (isUsual && !isUnidentified) return take(session);
    return session.open(isItRight(amount, take, { isUsual, isUnidentified }));
  };
  const question = { text: player, box: String(box), cents: String(toCents(amount)) };
  if (paidWith !== "cash") return goOn(false);
  return askingWho(question, (answer) => goOn(answer.needs_identification));
}

/** @type {(take: (kind: string, number: string) => void) => Mode} */
function whichPaper(take) {
  const itsNumber = (kind) =>
    typing({
      title: word("paper_number", { kind: word(kind) }),
      kind: "text",
      submit: (number) => (session) => {
        take(kind, number);
        session.back();
        session.back();
      },
    });
  return () => ({
    title: word("which_paper"),
    keys: PAPER_KINDS.map((kind, index) =>
      key(String(index + 1), word(kind), open(itsNumber(kind))),
    ),
  });
}

function buyInAt(box) {
  /** @type {Pick<Server.BuyIn, "paid_with" | "player" | "paper_kind" | "paper_number">} */
  const details = { paid_with: "cash", player: "" };
  let who = "";
  const name = (named) => (session) => {
    [details.player, who] = [named.player, named.label];
    session.back();
  };
  const other = () => (details.paid_with === "cash" ? "chips" : "cash");
  const switchTender = () => {
    Object.assign(details, { paid_with: other(), paper_kind: "", paper_number: "" });
  };
  const takePaper = (kind, number) => {
    Object.assign(details, { paid_with: "paper", paper_kind: kind, paper_number: number });
  };
  const paper = () => details.paper_kind && `${word(details.paper_kind)} ${details.paper_number}`;
  return typing({
    title: () =>
      [word(`buy_in_with_${details.paid_with}`, { box }), paper(), who].filter(Boolean).join(" · "),
    kind: "amount",
    label: word("buy_in"),
    submit: (typed) => (session) => {
      const amount = readAmount(typed);
      if (!amount) return session.refuse(word("not_an_amount", { typed, example: money(1250) }));
      return checkBuyIn({ type: "buy_in", box, amount, ...details })(session);
    },
    more: (view) => [
      key("*", word("name_or_card"), open(askName(name)), { letter: "M" }),
      key("/", word("with_paper"), open(whichPaper(takePaper)), { letter: "P" }),
      ...(view.kind === "credit" || paper()
        ? [key("+", word(`with_${other()}`), switchTender)]
        : []),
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
