// The pit's page for a correction: the console's editor and key map, and nothing else of it.

import { listenToKeys } from "../console/keyboard.js";
import { key } from "../console/keys.js";
import { Pad } from "../console/pad.js";
import { Session } from "../console/session.js";
import { listenToTouches } from "../console/touches.js";
import { openEditor } from "../editor/editing.js";
import { Pane } from "../editor/pane.js";
import { setText } from "../table/elements.js";
import { Felt } from "../table/felt.js";
import { openTable } from "../table/screen.js";
import { word } from "../table/words.js";

const root = document.querySelector(".console");
const round = Number(root.dataset.round);
const felt = new Felt(root.querySelector(".console-felt"));
const pane = new Pane(root, felt);
const [hint, message] = [".correction-hint", ".message"].map((part) => root.querySelector(part));
const pad = new Pad(root.querySelector(".pad"));

/** What became of the correction, or why there can be none. Until then the editor stays open. */
let outcome = "";

const edit = openEditor({
  round,
  asks: "ask_a_second_person",
  alwaysAsksWhy: true,
  keys: () => [],
  withNoRound: (why) => () => {
    outcome = why;
  },
  onSent({ view }) {
    outcome = word(view.console.request ? "correction_asked" : "correction_made");
  },
});
const leave = () => location.assign(root.dataset.tableUrl);

/** @type {Mode} */
function home() {
  // The page presses this one itself, so the double-tap guard must let it by.
  const reopen = key("Enter", "", edit, { kind: "step" });
  const done = key("Enter", word("to_the_table"), leave, { isSuggested: true });
  return { title: "", keys: [outcome ? done : reopen] };
}

const socket = openTable(
  (view) => session.show(view),
  (status) => (status === "live" ? draw() : session.loseLink()),
);
const session = new Session({ socket, home, redraw: () => queueMicrotask(draw) });
socket.leftOver?.then((answer) => session.report(answer));

function draw() {
  const { view } = session;
  if (!view) return;
  const isIdle = !(outcome || session.isInAMode || session.isBusy || session.isStopped);
  if (isIdle && socket.isLive)
    session.press({ name: "Enter", character: "", at: performance.now() });
  root.setAttribute("aria-busy", session.isBusy);
  root.toggleAttribute("data-in-a-mode", session.isInAMode);
  root.toggleAttribute("data-stopped", session.isStopped);
  const { panel } = session;
  setText(hint, outcome || panel.hint || "");
  setText(message, session.message?.text ?? "");
  message.dataset.kind = session.message?.kind ?? "";
  pad.draw(panel, session.isStopped);
  pane.draw(view, session.sketch, panel.keys);
}

listenToKeys((press) => session.press(press));
listenToTouches(root, session, socket);
