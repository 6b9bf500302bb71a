// The seat's screen. Each part draws itself from `seat.view`, and sends its own commands.

import { openTable } from "../table/screen.js";
import { drawBar } from "./bar.js";
import { drawBehind } from "./behind.js";
import { drawBetting } from "./betting.js";
import { drawCaptions } from "./captions.js";
import { drawCircles } from "./circles.js";
import { drawCloth } from "./cloth.js";
import { drawDecisions } from "./deciding.js";
import { drawInsurance } from "./insurance.js";
import { followTheSitter, openAfresh } from "./language.js";
import { refreshMenu } from "./menu.js";
import { drawMeters } from "./meters.js";
import { remarkOnNews } from "./news.js";
import "./own_limit.js";
import { closePanel, makeWayForPlay } from "./panels.js";
import { phaseOf } from "./phase.js";
import { report, seat } from "./seat.js";
import { loadSettings } from "./settings.js";
import { drawSideBets } from "./side_bets.js";
import { soundChanges } from "./sound.js";
import { isOwnTurn } from "./status.js";
import { drawTip } from "./tip.js";

const PARTS = [
  drawBehind,
  drawCloth,
  drawCaptions,
  drawCircles,
  drawBetting,
  drawSideBets,
  drawDecisions,
  drawInsurance,
  drawTip,
  drawBar,
  drawMeters,
];

seat.redraw = () => {
  const { phase, isAsked } = seat;
  seat.phase = phaseOf(seat.view);
  // Where the dealer takes the decisions, the player's turn is no phase of its own.
  seat.isAsked = ["deciding", "insuring"].includes(seat.phase) || isOwnTurn(seat.view);
  document.querySelector(".seat").dataset.phase = seat.phase;
  if (seat.phase !== phase || seat.isAsked !== isAsked) makeWayForPlay(seat);
  for (const draw of PARTS) draw(seat.view);
};

/** Whoever has the screen now may not be its player, so nothing of theirs stays in the page. */
function forgetThePlayer() {
  closePanel();
  loadSettings();
  Object.assign(seat, { view: null, phase: null, redraw() {} });
  document.querySelector(".seat").remove();
}

/** @param {View} view */
function show(view) {
  const before = seat.view;
  const isSamePlayer = before && before.seat.sitting === view.seat.sitting;
  if (!isSamePlayer) loadSettings(view.seat.sitting);
  if (before?.seat.sitting && !isSamePlayer) {
    // A fresh page is the surest way to keep nothing of the player who has left.
    document.querySelector(".seat").hidden = true;
    openAfresh();
    return;
  }
  // A sitting that was given the wrong name may be showing somebody else's limits.
  if (before?.seat.player && before.seat.player !== view.seat.player) closePanel();
  seat.view = view;
  seat.redraw();
  followTheSitter(view);
  if (!before) return;
  soundChanges(before, view);
  remarkOnNews(before, view);
  refreshMenu(before, view);
}

seat.socket = openTable(show, (status) => status === "withdrawn" && forgetThePlayer());
seat.socket.leftOver?.then(report);
