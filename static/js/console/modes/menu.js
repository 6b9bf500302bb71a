// What a dealer needs now and then.

import { word } from "../../table/words.js";
import { key, open, send } from "../keys.js";
import { pageData } from "../page-data.js";
import { isMuted, toggleSound } from "../sound.js";
import { isBetting } from "./bets.js";
import { betForDealer } from "./betting.js";
import { buyIn } from "./buying-in.js";
import { cashOut, freeABox, seatAPlayer, tip } from "./players.js";
import { putRight } from "./putting-right.js";
import { reverseABuyIn } from "./reversing.js";
import { showRequest, tapIn } from "./staff.js";

const { keyCardUrl } = pageData;

/** @param {View} view */
export const shuffleKey = (view) =>
  key("8", word("shuffled"), send({ type: "shuffle", round: view.round }), { letter: "X" });

/** @param {View} view */
export function menu(view) {
  const isCredit = view.kind === "credit";
  const keys = [
    key("1", word("buy_in"), open(buyIn())),
    key("2", word(isCredit ? "cash_out" : "player_leaves"), open(cashOut(isCredit))),
    key("3", word("seat_player"), open(seatAPlayer())),
    isCredit
      ? key("4", word("tip"), open(tip()))
      : isBetting(view) && key("4", word("for_dealer"), open(betForDealer())),
    key("5", word("tap_in"), open(tapIn())),
    view.dealer_name && key("6", word("tap_out"), send({ type: "tap_out" })),
    key("7", word("put_right"), putRight, { letter: "F" }),
    shuffleKey(view),
    isBetting(view) &&
      key("9", word("clear_bets"), send({ type: "clear_bets", round: view.round })),
    key("0", word(isMuted() ? "sound_on" : "sound_off"), toggleSound),
    view.console.players.some((player) => player.boxes.length > 1) &&
      key(".", word("free_a_box"), open(freeABox())),
    view.console.players.length > 0 && key("Enter", word("reverse_buy_in"), reverseABuyIn),
    isBetting(view) && key("/", word("key_card"), () => location.assign(keyCardUrl)),
    view.console.request && key("+", word("approval"), showRequest),
  ];
  return { title: word("menu"), keys: keys.filter(Boolean) };
}
