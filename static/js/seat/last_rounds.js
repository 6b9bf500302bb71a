// The present player's last rounds.

import { betsOn } from "../table/bets.js";
import { drift } from "../table/boxes.js";
import { card } from "../table/cards.js";
import { marker } from "../table/chips.js";
import { element } from "../table/elements.js";
import { signedAmount, signedMoney } from "../table/formats.js";
import { word } from "../table/words.js";
import { outcomeOf, sumInWords } from "./outcome.js";
import { isBehind } from "./own_bets.js";

const fan = (cards) => element("span", { class: "fan" }, cards.map(card));

function line(name, cards, words, net) {
  return element(
    "li",
    {},
    element("span", { class: "muted" }, name),
    cards.length > 0 && fan(cards),
    element("span", { class: "recalled-words" }, words),
    net && element("b", {}, signedAmount(net)),
  );
}

/** @param {Server.BoxView} box */
function linesOf(box) {
  return betsOn(box).flatMap((bet) => {
    const label = word(isBehind(bet) ? "behind_box" : "box", box);
    return [
      ...bet.stakes.map(({ hand, markers = [], result }) =>
        line(label, box.hands[hand - 1].cards, [result.text, ...markers.map(marker)], result.net),
      ),
      ...(bet.side_wagers ?? []).map(({ name, result }) => line(name, [], result.text, result.net)),
    ];
  });
}

/** @param {Server.Felt} felt */
function recalled(felt) {
  const outcome = outcomeOf(felt);
  return element(
    "section",
    { class: "recalled", "data-round": felt.round },
    element(
      "h3",
      {},
      element("span", {}, word("round", { round: felt.round })),
      element("b", { "data-drift": drift(outcome.net) }, signedMoney(outcome.net)),
    ),
    element(
      "ul",
      {},
      line(word("dealer"), felt.dealer.cards, felt.dealer.total),
      felt.side_cards.length > 0 && line(word("side_cards"), felt.side_cards),
      felt.boxes.flatMap(linesOf),
    ),
    element("p", { class: "muted" }, sumInWords(outcome)),
  );
}

export async function showLastRounds(page) {
  const say = (name) => page.replaceChildren(element("p", {}, word(name)));
  const answer = await fetch(page.dataset.source, { redirect: "error" }).catch(() => null);
  if (!answer?.ok) return say("no_answer");
  const rounds = await answer.json();
  if (rounds.length) page.replaceChildren(...rounds.map(recalled));
  else say("no_rounds");
}
