// Runs in a console's page before its own scripts: a slow link, and hands that wait for nothing.

window.hurried = { lateness: () => 0, held: null, felts: {} };

window.WebSocket = class extends WebSocket {
  #inTurn = Promise.resolve();
  #signsOfLife;

  /** Answers come late, but in order. */
  set onmessage(receive) {
    // A busy machine adds delays of its own, which must not pass for a lost link.
    clearInterval(this.#signsOfLife);
    if (receive) this.#signsOfLife = setInterval(receive, 400, { data: '{"id": "no command"}' });
    super.onmessage = (event) => {
      const { view } = JSON.parse(event.data);
      if (view?.felt?.is_over) hurried.felts[view.felt.round] = view.felt;
      const due = new Promise((resolve) => setTimeout(resolve, hurried.lateness()));
      this.#inTurn = Promise.all([this.#inTurn, due, hurried.held]).then(() => receive?.(event));
    };
  }
};

/** Keeps the server's answers back until `hurried.release` is called. */
hurried.hold = () => {
  hurried.held = new Promise((resolve) => {
    hurried.release = resolve;
  });
};

/** Each press bears the time that was planned for it, so that a busy machine changes no gap. */
hurried.press = async (presses, delays) => {
  let answers = 0;
  hurried.lateness = () => delays[answers++ % delays.length];
  let at = performance.now();
  for (const { gap, touch, ...key } of presses) {
    at += gap;
    await new Promise((resolve) => setTimeout(resolve, at - performance.now()));
    const [target, event] = touch
      ? [document.querySelector(`[data-key="${touch}"]`), new MouseEvent("click", { bubbles: true })]
      : [document.body, new KeyboardEvent("keydown", { ...key, bubbles: true })];
    target.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: at }));
  }
  hurried.isDone = true;
};
