// The Menu, Side Bets and Tip cover the felt, one at a time. The balance and limits stay in view.

import { byId } from "../table/elements.js";

let open = null;
let opener = null;

export function closePanel() {
  if (!open) return;
  open.hidden = true;
  byId("play").inert = false;
  opener?.focus();
  open = null;
}

export function openPanel(panel) {
  const from = document.activeElement;
  closePanel();
  [open, opener] = [panel, from];
  panel.hidden = false;
  byId("play").inert = true;
  panel.querySelector(".back").focus();
}

/** Nobody should miss their turn behind a panel. */
export function makeWayForPlay(phase) {
  const isNeeded = phase === "deciding" || phase === "insuring";
  if (isNeeded || (open === byId("side-bets") && phase !== "betting")) closePanel();
}

for (const back of document.querySelectorAll(".panel .back")) {
  back.addEventListener("click", closePanel);
}
document.addEventListener("keydown", ({ key }) => key === "Escape" && closePanel());
