import { setText } from "../table/elements.js";
import { Felt } from "../table/felt.js";
import { shortAmount } from "../table/formats.js";
import { openTable } from "../table/screen.js";
import { word } from "../table/words.js";
import { Board } from "./board.js";
import { listenToKeys, padPress } from "./keyboard.js";
import { dealing } from "./modes/dealing.js";
import { learnHabits } from "./modes/side-bet-habits.js";
import { Pad } from "./pad.js";
import { Prompt } from "./prompt.js";
import { Session } from "./session.js";

const root = document.querySelector(".console");
const felt = new Felt(root.querySelector(".console-felt"), { seenBy: "dealer" });
const prompt = new Prompt(root.querySelector(".prompt"));
const board = new Board(root.querySelector(".board"));
const pad = new Pad(root.querySelector(".pad"));

const socket = openTable(show, (status) => status !== "live" && session.loseLink());
const session = new Session({ socket, home: dealing, redraw });
let isDrawPending = false;
socket.leftOver?.then((answer) => session.report(answer));

/** @param {View} view */
function show(view) {
  learnHabits(view);
  session.show(view);
}

/** Once a frame, so that a burst of cards or keys never leaves the screen behind. */
function redraw() {
  if (session.isBusy) root.setAttribute("aria-busy", "true");
  if (!isDrawPending) requestAnimationFrame(draw);
  isDrawPending = true;
}

function draw() {
  isDrawPending = false;
  const { view } = session;
  if (!view) return;
  const panel = session.panel;
  root.dataset.seq = view.seq;
  root.setAttribute("aria-busy", session.isBusy);
  root.toggleAttribute("data-in-a-mode", session.isInAMode);
  root.toggleAttribute("data-previewing", Boolean(panel.felt));
  root.toggleAttribute("data-stopped", session.isStopped);
  prompt.draw(session);
  pad.draw(panel, session.isStopped);
  board.draw(view, panel);
  if (panel.felt) felt.draw({ ...view, felt: panel.felt }, { selected: panel.box });
  else felt.draw(view, { bets: view.console.bets, selected: panel.box });
  const [from, to] = [view.limits.min_bet, view.limits.max_bet].map(shortAmount);
  setText(document.querySelector(".console-limits"), word("limits", { from, to }));
  setText(document.querySelector(".console-dealer"), view.dealer_name || word("no_dealer"));
}

listenToKeys((press) => session.press(press));

/** @param {MouseEvent} event */
function touch({ target, timeStamp: at }) {
  const touched = target.closest("[data-key], [data-press], [data-box]");
  if (!touched) return;
  const { key, press, box, means = box && word("box", { box }) } = touched.dataset;
  // The felt is not all buttons, so a hand may rest on it.
  const isIdle = box && !session.isBusy && !session.panel.keys.some((each) => each.means === means);
  if (!isIdle) session.press({ ...padPress(key ?? press ?? box), at, means });
}

root.addEventListener("click", touch);
// Without the link the buttons take no clicks, and a touch that is lost must still stop the next.
root.addEventListener("pointerdown", (event) => socket.isLive || touch(event));

// A button that kept the focus after a touch would take the next Enter for itself.
root.addEventListener("mousedown", (event) => {
  if (event.target.closest("button")) event.preventDefault();
});
