// What every screen built on table/screen.html shares: its socket, the round and the time.

import { setText } from "./elements.js";
import { timeOfDay } from "./formats.js";
import { LiveSocket } from "./socket.js";
import { word } from "./words.js";

/**
 * Calls `draw` with each new view, and returns the LiveSocket.
 * @param {(view: View) => void} draw
 * @param {(status: string) => void} [onStatus]
 */
export function openTable(draw, onStatus) {
  const screen = document.querySelector(".screen");
  const [game, round, time] = ["game", "round", "time"].map((part) =>
    screen.querySelector(`.screen-${part}`),
  );
  const printed = screen.querySelector("[data-card-edition]")?.dataset.cardEdition;
  /** @param {{view: View}} message */
  const show = ({ view }) => {
    // A page that has the rules written into it must not outlive them.
    if (printed && printed !== view.card_edition) return location.reload();
    setText(game, view.game_name);
    setText(round, word("round", { round: view.round }));
    draw(view);
  };
  // A long press would open the browser's menu over the felt.
  document.addEventListener("contextmenu", (event) => event.preventDefault());
  const socket = new LiveSocket(screen.dataset.socket, show, onStatus);
  // A clock that ran on would make a stale screen look live.
  setInterval(() => socket.isLive && setText(time, timeOfDay(socket.now())), 250);
  return socket;
}
