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

function show(view) {
  learnHabits(view);
  session.show(view);
}

/** Once a frame, so that a burst of cards or keys never leaves the screen behind. */
function redraw() {
  if (session.isBusy) root.setAttribute("aria-busy", true);
  if (!isDrawPending) requestAnimationFrame(draw);
  isDrawPending = true;
}

function draw() {
  isDrawPending = false;
  const { view, message } = session;
  if (!view) return;
  const panel = session.panel;
  root.dataset.seq = view.seq;
  root.setAttribute("aria-busy", session.isBusy);
  root.toggleAttribute("data-in-a-mode", session.isInAMode);
  prompt.draw(view, panel, message);
  pad.draw(panel);
  board.draw(view, panel);
  felt.draw(view, { bets: view.console.bets, selected: panel.box });
  const [from, to] = [view.limits.min_bet, view.limits.max_bet].map(shortAmount);
  setText(document.querySelector(".console-limits"), word("limits", { from, to }));
  setText(document.querySelector(".console-dealer"), view.dealer_name || word("no_dealer"));
}

listenToKeys((press) => session.press(press));

root.addEventListener("click", ({ target }) => {
  const { key, press, box } = target.closest("[data-key], [data-press], [data-box]")?.dataset ?? {};
  // A box on the felt is its digit, but only while that digit means the box.
  const isBoxKey = (each) => each.pad === box && each.label === word("box", { box });
  const name = key ?? press ?? (box && session.panel.keys.some(isBoxKey) && box);
  if (name) session.press(padPress(name));
});

// A button that kept the focus after a touch would take the next Enter for itself.
root.addEventListener("mousedown", (event) => {
  if (event.target.closest("button")) event.preventDefault();
});
