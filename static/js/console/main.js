import { Pane } from "../editor/pane.js";
import { setText } from "../table/elements.js";
import { Felt } from "../table/felt.js";
import { shortAmount } from "../table/formats.js";
import { openTable } from "../table/screen.js";
import { word } from "../table/words.js";
import { Board } from "./board.js";
import { listenToKeys } from "./keyboard.js";
import { dealing } from "./modes/dealing.js";
import { learnHabits } from "./modes/side-bet-habits.js";
import { Pad } from "./pad.js";
import { Prompt } from "./prompt.js";
import { Session } from "./session.js";
import { listenToTouches } from "./touches.js";

const root = document.querySelector(".console");
const felt = new Felt(root.querySelector(".console-felt"), { seenBy: "dealer" });
const pane = new Pane(root, felt);
const prompt = new Prompt(root.querySelector(".prompt"));
const board = new Board(root.querySelector(".board"));
const pad = new Pad(root.querySelector(".pad"));

const socket = openTable(show, (status) =>
  status === "live" ? session.regainLink() : session.loseLink(),
);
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
  const { panel, sketch } = session;
  root.dataset.seq = view.seq;
  root.setAttribute("aria-busy", session.isBusy);
  root.toggleAttribute("data-in-a-mode", session.isInAMode);
  root.toggleAttribute("data-stopped", session.isStopped);
  prompt.draw(session);
  pad.draw(panel, session.isStopped);
  board.draw(view, panel);
  pane.draw(view, sketch, panel.keys);
  if (!sketch) felt.draw(view, { bets: view.console.bets, selected: panel.box });
  const [from, to] = [view.limits.min_bet, view.limits.max_bet].map(shortAmount);
  setText(document.querySelector(".console-limits"), word("limits", { from, to }));
  setText(document.querySelector(".console-dealer"), view.dealer_name || word("no_dealer"));
}

listenToKeys((press) => session.press(press));
listenToTouches(root, session, socket);
