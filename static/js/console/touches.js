// Turns a touch into a press.

import { spotUnder } from "../editor/pane.js";
import { word } from "../table/words.js";
import { padPress } from "./keyboard.js";

/** @type {(root: HTMLElement, session: Session, socket: {isLive: boolean}) => void} */
export function listenToTouches(root, session, socket) {
  /** @param {MouseEvent} event */
  function touch({ target, timeStamp: at }) {
    const touched = target.closest("[data-key], [data-press], [data-box], [data-place]");
    if (!touched) return;
    const { key, press, box, means = box && word("box", { box }) } = touched.dataset;
    const name = key ?? press ?? box;
    // Whether it is for a box or for one of its cards is decided when its turn comes.
    const spot = (key ?? press) ? null : spotUnder(target);
    const { keys, keyAt } = session.panel;
    const isWanted = keyAt || (box && keys.some((each) => each.means === means));
    // The felt is not all buttons, so a hand may rest on it.
    const isIdle = !(key ?? press) && !(spot && (session.isBusy || isWanted));
    if (!isIdle) session.press({ ...padPress(name ?? "felt"), at, means, spot });
  }

  root.addEventListener("click", (event) => session.view && touch(event));
  // Without the link the buttons take no clicks, and a touch that is lost must still stop the next.
  root.addEventListener("pointerdown", (event) => socket.isLive || !session.view || touch(event));

  // A button that kept the focus after a touch would take the next Enter for itself.
  root.addEventListener("mousedown", (event) => {
    if (event.target.closest("button")) event.preventDefault();
  });
}
