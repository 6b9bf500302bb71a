// The server's guards judge a key by when it arrives. One that had to wait for an answer would
// arrive sooner after the last than it was pressed, and be taken for a slip. This keeps the gap.

const GUARDED = "hit stand double split surrender next undo rebet shuffle cut_card call".split(" ");
// Timers may fire a little early.
const MARGIN_MS = 5;

export const isGuarded = (command) => GUARDED.includes(command.type);

export class Pacing {
  #last = null;
  #lastGuarded = null;

  async waitFor(command, press, guards) {
    if (!isGuarded(command) || !this.#last) return;
    const gap = Math.min(press.at - this.#last.pressedAt, guards.late_key_ms + MARGIN_MS);
    let sendAt = this.#last.answeredAt + gap;
    if (this.#lastGuarded?.type === command.type) {
      sendAt = Math.max(sendAt, this.#lastGuarded.answeredAt + guards.double_tap_ms + MARGIN_MS);
    }
    const wait = sendAt - performance.now();
    if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
  }

  noteAnswer(command, press) {
    this.#last = { type: command.type, pressedAt: press.at, answeredAt: performance.now() };
    if (isGuarded(command)) this.#lastGuarded = this.#last;
  }
}
