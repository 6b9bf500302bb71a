// Takes presses strictly in turn. Each is read against the table as the one before it left it, so
// a dealer may type ahead of the screen.

import { word } from "../table/words.js";
import { key } from "./keys.js";
import { isGuarded, Pacing } from "./pacing.js";

const TYPEABLE = { amount: /[\d.,]/, number: /\d/, pin: /\d/, text: /./ };
const LONGEST = { amount: 14, number: 9, pin: 12, text: 200 };
// A message goes at the next key or, after this long, when the table next changes.
const MESSAGE_MS = 3000;
// Two of these in quick succession are meant.
const REPEATABLE = ["card", "practice_card"];

export class Session {
  view = null;
  /** About the latest key: {text, isRefusal, at}. */
  message = null;
  #socket;
  #home;
  #redraw;
  #modes = [];
  #waiting = [];
  #press = null;
  #previous = null;
  #pacing = new Pacing();

  /** `home` is the mode that is in force when no other is open. */
  constructor({ socket, home, redraw }) {
    this.#socket = socket;
    this.#home = home;
    this.#redraw = redraw;
  }

  get isBusy() {
    return this.#press !== null;
  }

  get isInAMode() {
    return this.#modes.length > 0;
  }

  get panel() {
    const panel = this.#modes.at(-1)?.(this.view);
    if (!panel) return this.#home(this.view);
    const back = panel.field?.value
      ? key("-", word("delete"), () => this.#erase(panel.field), { alias: "Backspace" })
      : key("-", word("back"), () => this.back(), { alias: "Backspace" });
    const cancel = key("Escape", word("cancel"), () => this.close());
    return { ...panel, keys: [...panel.keys, back, cancel] };
  }

  show(view) {
    const hasBeenSeen = performance.now() - this.message?.at > MESSAGE_MS;
    if (view.seq !== this.view?.seq && hasBeenSeen) this.message = null;
    this.view = view;
    if (!this.isBusy) this.#dropLapsedMode();
    this.#redraw();
  }

  press(press) {
    if (!this.view || !this.#socket.isLive) {
      this.refuse(word("not_sent"));
      this.#redraw();
      return;
    }
    this.#waiting.push({ ...press, at: performance.now(), seq: this.view.seq });
    if (!this.isBusy) this.#work();
  }

  /** Keys that waited through an outage would land on a table that has since moved on. */
  loseLink() {
    if (this.#waiting.length) this.refuse(word("not_sent"));
    this.#redraw();
  }

  open(mode) {
    this.#modes.push(mode);
  }

  back() {
    this.#modes.pop();
  }

  close() {
    this.#modes = [];
  }

  /** The keys typed since were meant for a table on which this one had worked, so they go too. */
  refuse(reason) {
    const count = this.#waiting.splice(0).length;
    const text = count ? `${reason} ${word("keys_dropped", { count })}` : reason;
    this.#tell(text, true);
  }

  /** The `seq` that the dealer was looking at on pressing the present key. */
  get seqSeen() {
    return this.#press.seq;
  }

  /** Resolves to whether the table took it, and if so closes the mode. */
  async send(command) {
    const { seq, console: guards } = this.view;
    if (this.#isADoubleTap(command, guards)) {
      this.#tell(word("double_tap"));
      return false;
    }
    await this.#pacing.waitFor(command, this.#press, guards);
    const { error } = await this.#socket.send({ ...command, pressed: isGuarded(command) });
    this.#pacing.noteAnswer(command, this.#press);
    if (error) {
      // Only typing is worth keeping. Any other mode would swallow the keys of the next step.
      if (!this.panel.field) this.close();
      this.refuse(error);
      return false;
    }
    if (isGuarded(command) && this.view.seq === seq) {
      this.#tell(word(command.type === "stand" ? "stand_ignored" : "double_tap"));
    }
    this.close();
    return true;
  }

  /** The console knows better than the server how far apart two presses were. */
  #isADoubleTap(command, guards) {
    const [previous, press] = [this.#previous, this.#press];
    return (
      previous?.name === press.name &&
      press.at - previous.at < guards.double_tap_ms &&
      !REPEATABLE.includes(command.type) &&
      !previous.openedAMode
    );
  }

  async #work() {
    while (this.#waiting.length) {
      this.#press = this.#waiting.shift();
      this.message = null;
      this.#redraw();
      const depth = this.#modes.length;
      try {
        await this.#take(this.#press);
        this.#dropLapsedMode();
      } catch (fault) {
        this.refuse(word("not_sent"));
        reportError(fault);
      }
      this.#previous = { ...this.#press, openedAMode: this.#modes.length > depth };
    }
    this.#press = null;
    this.#redraw();
  }

  #take({ name, character }) {
    const { keys, field } = this.panel;
    if (field && character && TYPEABLE[field.kind].test(character)) {
      field.value = (field.value + character).slice(0, LONGEST[field.kind]);
      return;
    }
    const found = keys.find((each) => [each.pad, each.letter, each.alias].includes(name));
    if (found) return found.act(this);
    // Inside a mode, the keys that follow a wrong one would spell something else.
    if (this.isInAMode) this.refuse(word("no_such_key"));
    else this.#tell(word("not_now", { step: this.view.prompt }));
  }

  #tell(text, isRefusal = false) {
    this.message = { text, isRefusal, at: performance.now() };
  }

  #erase(field) {
    field.value = [...field.value].slice(0, -1).join("");
  }

  #dropLapsedMode() {
    if (this.#modes.every((mode) => mode(this.view))) return;
    this.close();
    this.refuse(word("moved_on"));
  }
}
