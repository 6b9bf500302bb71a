// A tip for the dealer, from the balance.

import { CHIPS } from "../table/chips.js";
import { byId, setHidden, setText } from "../table/elements.js";
import { money, toCents, toDecimal } from "../table/formats.js";
import { word } from "../table/words.js";
import { chipButton, MOST_CHIPS } from "./betting.js";
import { closePanel, openPanel } from "./panels.js";
import { hasBalance } from "./phase.js";
import { remark, seat, send } from "./seat.js";

let offered = [];
let tip = 0;

function setTip(cents) {
  tip = cents;
  drawTip(seat.view);
}

/** @param {View} view */
export function drawTip(view) {
  const balance = toCents(view.seat.balance);
  setHidden(byId("open-tip"), !hasBalance(view));
  for (const [index, button] of [...byId("tip-chips").children].entries()) {
    button.disabled = tip + offered[index] > balance;
  }
  setText(byId("tip-give"), word("give_tip", { amount: money(toDecimal(tip)) }));
  byId("tip-give").disabled = tip === 0 || tip > balance;
  byId("tip-clear").disabled = tip === 0;
}

byId("open-tip").addEventListener("click", () => {
  // From the very smallest, so that any balance can be given to its end.
  const unit = toCents(seat.view.limits.smallest_chip);
  offered = [unit, ...CHIPS.filter((cents) => cents > unit && cents % unit === 0)].slice(
    0,
    MOST_CHIPS,
  );
  const buttons = offered.map((cents) => chipButton(cents, () => setTip(tip + cents)));
  byId("tip-chips").replaceChildren(...buttons);
  setTip(0);
  openPanel(byId("tip"));
});
byId("tip-clear").addEventListener("click", () => setTip(0));
byId("tip-give").addEventListener("click", async () => {
  const amount = toDecimal(tip);
  if (await send({ type: "tip", box: seat.view.seat.box, amount })) {
    closePanel();
    remark(word("tipped", { amount: money(amount) }));
  }
});
