// A buy-in with cash, chips or paper. The server says what to ask first, and who must sign.

import { money, readAmount, toCents } from "../../table/formats.js";
import { word } from "../../table/words.js";
import { key, open, send, typing } from "../keys.js";
import { nameAt, slotLabel, titled } from "../slots.js";
import { askingTerms } from "./fetching.js";
import { whichPlayer } from "./places.js";
import { supervisorSigns } from "./staff.js";
import { askName } from "./who.js";

// Each kind keeps its key, whichever of them the casino takes.
const PAPER_KEYS = { loan: "1", front_money: "2", coupon: "3" };

/** @type {(buyIn: {paid_with?: string, paper_kind?: string, paper_number?: string}) => string} */
export const tenderOf = ({ paid_with: paidWith, paper_kind: kind, paper_number: number }) =>
  kind ? `${word(kind)} ${number}` : word(paidWith);

export const buyIn = () => whichPlayer(word("buy_in"), (slot) => open(buyInAt(slot)));

/** @type {(command: Command & {type: "buy_in"}) => Act} */
const takeBuyIn = (command) => async (session) => {
  if (!(await session.send(command))) return;
  const shown = { box: slotLabel(command), amount: money(command.amount) };
  session.tell(word(`bought_in_with_${command.paid_with}`, shown));
};

/** Asks to confirm a buy-in, with + and not Enter, which a hurried hand would press twice. */
const isItRight = ({ size, identification }, take) => {
  const yes = word(size ? "it_is_right" : "take_it_anyway");
  const toCheckIt = send({ type: "call", purpose: "buy_in" });
  const call = key("*", word("call_first"), toCheckIt, { isSuggested: true });
  return () => ({
    title: size || identification,
    hint: size ? identification : "",
    keys: [
      key("+", yes, take, { letter: "Y", isSuggested: true }),
      ...(identification ? [call] : []),
    ],
  });
};

/** @type {(command: Command & {type: "buy_in"}) => Act} */
function checkBuyIn(command) {
  const { amount, player, paid_with, paper_kind = "", paper_number = "" } = command;
  const box = slotLabel(command);
  const what = word("sign_for_paper", { paper: tenderOf(command), amount: money(amount), box });
  const signed = open(supervisorSigns(what, command, takeBuyIn));
  const asked = {
    box: String(command.box),
    place: String(command.place),
    cents: String(toCents(amount)),
    player,
  };
  return askingTerms({ ...asked, paid_with, paper_kind, paper_number }, (terms) => {
    if (terms.refusal) return (session) => session.refuse(terms.refusal);
    const take = terms.takes_a_supervisor ? signed : takeBuyIn(command);
    return terms.size || terms.identification ? open(isItRight(terms, take)) : take;
  });
}

/** @type {(take: (kind: string, number: string) => void) => Act} */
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
  return askingTerms({}, ({ paper_kinds: kinds }) => {
    const keys = kinds.map((kind) => key(PAPER_KEYS[kind], word(kind), open(itsNumber(kind))));
    return open(() => ({ title: word(keys.length ? "which_paper" : "no_paper"), keys }));
  });
}

/** @param {Slot} slot */
function buyInAt(slot) {
  const box = slotLabel(slot);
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
  const paper = () => details.paper_kind && tenderOf(details);
  return typing({
    title: (view) =>
      titled(word(`buy_in_with_${details.paid_with}`, { box }), paper(), who || nameAt(view, slot)),
    kind: "amount",
    label: word("buy_in"),
    submit: (typed) => (session) => {
      const amount = readAmount(typed);
      if (!amount) return session.refuse(word("not_an_amount", { typed, example: money(1250) }));
      return checkBuyIn({ type: "buy_in", ...slot, amount, ...details })(session);
    },
    more: (view) => [
      key("*", word("name_or_card"), open(askName(name)), { letter: "M" }),
      key("/", word("with_paper"), whichPaper(takePaper), { letter: "P" }),
      ...(view.kind === "credit" || paper()
        ? [key("+", word(`with_${other()}`), switchTender)]
        : []),
    ],
  });
}
