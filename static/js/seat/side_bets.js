// The Side Bets tab: every paytable, and the player's choice.

import { byId, element, setAttribute } from "../table/elements.js";
import { word } from "../table/words.js";
import { openPanel } from "./panels.js";
import { seat, send } from "./seat.js";

const panel = byId("side-bets");
const most = Number(panel.dataset.most);
const tabs = [...panel.querySelectorAll("[data-side-bet]")];
const hasChoice = tabs.length > most;

let shown = tabs[0]?.dataset.sideBet;

/**
 * Where a game has no more side bets than a player may have, there is nothing to choose.
 * @param {View} view
 */
export const sideBetsOf = (view) =>
  hasChoice ? (view.seat.side_bets ?? []) : Object.keys(view.side_bets);

export function openSideBets() {
  openPanel(panel);
}

function action(label, sideBets, isPrimary) {
  const button = element("button", { class: isPrimary && "primary" }, label);
  const choose = () => send({ type: "choose_side_bets", side_bets: sideBets });
  button.addEventListener("click", choose);
  return button;
}

function actionsFor(chosen, names) {
  const named = (name, id) => word(name, { side_bet: names[id] });
  if (chosen.includes(shown)) {
    const others = chosen.filter((id) => id !== shown);
    return [action(named("remove", shown), others)];
  }
  if (chosen.length < most) return [action(named("choose", shown), [...chosen, shown], true)];
  return chosen.map((id, index) =>
    action(named("instead_of", id), chosen.with(index, shown), true),
  );
}

/** @param {View} view */
export function drawSideBets(view) {
  const chosen = sideBetsOf(view);
  if (!setAttribute(panel, "data-drawn", `${shown} ${chosen}`)) return;
  for (const tab of tabs) {
    tab.ariaCurrent = tab.dataset.sideBet === shown;
    tab.querySelector(".chosen").hidden = !chosen.includes(tab.dataset.sideBet);
  }
  for (const paytable of panel.querySelectorAll("[data-paytable]")) {
    paytable.hidden = paytable.dataset.paytable !== shown;
  }
  if (hasChoice) byId("side-bet-actions").replaceChildren(...actionsFor(chosen, view.side_bets));
}

byId("open-side-bets").addEventListener("click", openSideBets);
for (const tab of tabs) {
  tab.addEventListener("click", () => {
    shown = tab.dataset.sideBet;
    seat.redraw();
  });
}
