// Panels, such as the Menu and Tip, cover the felt one at a time. The balance and limits stay in view.

import { byId } from "../table/elements.js";

const IDLE_MS = 120_000;

let open = null;
let opener = null;
let forget = null;
let idleTimer;

/** Whoever left a private panel open may have walked away. */
function restartIdleTimer() {
  clearTimeout(idleTimer);
  if (forget) idleTimer = setTimeout(closePanel, IDLE_MS);
}

/** What the open panel shows is private. `forgetIt` empties it, when it closes or shows another. */
export function keepPrivate(forgetIt) {
  forget?.();
  forget = forgetIt;
  restartIdleTimer();
}

export function closePanel() {
  if (!open) return;
  open.hidden = true;
  byId("play").inert = false;
  opener?.focus();
  open = null;
  keepPrivate(null);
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
export function makeWayForPlay({ phase, isAsked }) {
  if (isAsked || (open === byId("side-bets") && phase !== "betting")) closePanel();
}

for (const back of document.querySelectorAll(".panel .back")) {
  back.addEventListener("click", closePanel);
}
document.addEventListener("click", restartIdleTimer);
document.addEventListener("keydown", ({ key }) => key === "Escape" && closePanel());
