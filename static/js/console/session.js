// Reads presses strictly in turn, each against the table as the presses before it left it. So what
// a press means never depends on how soon the server answers, and a dealer may type ahead.

import { word } from "../table/words.js";
import { DoubleTaps } from "./double-taps.js";
import { callKey, key } from "./keys.js";
import { promptOf } from "./prompt.js";
import { UnusedKeys } from "./unused-keys.js";

const TYPEABLE = { amount: /[\d.,]/, number: /\d/, pin: /\d/, text: /./ };
const LONGEST = { amount: 14, number: 9, pin: 12, text: 240 };
// A remark outlasts the keys that come before anyone could have read it.
const READING_MS = 3000;
// A key that comes sooner than this after a request was meant for something else.
const NOTICING_MS = 500;
// At these stages the round has no decision to come.
const OUT_OF_PLAY = ["shuffle", "burn", "bets", "turn", "pay"];
// An unused Hit leaves the table's assumption true.
const OTHER_THAN_A_HIT = ["stand", "double", "split", "surrender"];
const REFRESH = "refresh";

export class Session {
  /** @type {View} */
  view = null;
  /** @type {{text: string, kind: "refusal" | "warning" | "news", at: number, mode?: Mode}} */
  message = null;
  /** Once a press has gone unused, how many have followed it. Otherwise null. */
  unused = null;
  /** When the waiting request came onto the screen. */
  requestShownAt = 0;
  #socket;
  #home;
  #redraw;
  /** @type {Mode[]} */
  #modes = [];
  /**
   * `seq` and `plays` are the table's when the key went down.
   * @type {(Press & {seq: number, plays: number})[]}
   */
  #presses = [];
  #doubleTaps = new DoubleTaps();
  #unusedKeys;

  /**
   * `home` is the mode that is in force when no other is open.
   * @param {{socket: import("../table/socket.js").LiveSocket, home: Mode, redraw: () => void}} parts
   */
  constructor({ socket, home, redraw }) {
    this.#socket = socket;
    this.#home = home;
    this.#redraw = redraw;
    this.#unusedKeys = new UnusedKeys(socket);
  }

  get isBusy() {
    return this.#presses.length > 0;
  }

  get isInAMode() {
    return this.#modes.length > 0;
  }

  get isStopped() {
    return this.unused !== null;
  }

  /** @returns {Panel} */
  get panel() {
    const panel = this.#modes.at(-1)?.(this.view);
    if (this.isStopped) return this.#stopped(panel);
    const cancel = key("Escape", panel ? word("cancel") : "", () => this.close());
    const { keys, ...rest } = panel ?? this.#home(this.view);
    return { ...rest, keys: [cancel, ...(panel ? [this.#backKey(panel.field)] : []), ...keys] };
  }

  /** What the editor shows, which stays in view under any mode that is opened from it. */
  get sketch() {
    return this.#modes.map((mode) => mode(this.view)?.sketch).findLast(Boolean);
  }

  /** @param {View} view */
  show(view) {
    const before = this.view;
    this.view = view;
    if (view.console.request?.request !== before?.console.request?.request)
      this.requestShownAt = performance.now();
    if (view.seq !== before?.seq) this.#dropReadMessage(performance.now());
    if (!this.isBusy) this.#dropLapsedMode();
    if (this.isInAMode && !this.isBusy && !this.isStopped && this.panel.entersItself)
      this.press({ name: "Enter", character: "", at: performance.now() });
    this.#refreshIfDue();
    this.#redraw();
  }

  /** @param {Press} press */
  press(press) {
    if (!this.view) return;
    if (this.isBusy && !this.#socket.isLive) return this.#dropKeys([press]);
    this.#presses.push({ ...press, seq: this.view.seq, plays: this.view.console.plays });
    if (this.#presses.length === 1) this.#work();
  }

  /** Refuses the keys that are waiting, since the table will have moved on after the outage. */
  loseLink() {
    this.#dropKeys(this.#presses.splice(1));
  }

  /** The socket tells its outbox of the link after it tells the screen, so this waits its turn. */
  regainLink() {
    queueMicrotask(() => this.#unusedKeys.report());
  }

  /**
   * Shows a refusal, or the outcome of a command that an outage held up.
   * @param {import("../table/outbox.js").Answer} answer
   */
  report({ error, isLate }) {
    if (error) this.refuse(error);
    else if (isLate) this.tell(word("went_through"), "warning");
    this.#unusedKeys.report();
    this.#redraw();
  }

  /** Resolves once the view has all that the server had sent by now. */
  catchUp() {
    return this.#socket.catchUp();
  }

  /** @param {Mode} mode */
  open(mode) {
    this.#modes.push(mode);
  }

  back() {
    this.#keepModes(this.#modes.slice(0, -1));
  }

  close() {
    this.#keepModes([]);
  }

  /**
   * The keys that follow were meant for a table on which this one had worked, however much later
   * they come. None is used until the dealer shows that they know.
   */
  refuse(text) {
    this.message = { text, kind: "refusal", at: performance.now() };
    const mode = this.#modes.at(-1);
    // A PIN field need not stop, since stray keys in it can record nothing. Its error goes with it.
    if (mode?.(this.view)?.field?.kind === "pin") this.message.mode = mode;
    else this.unused ??= 0;
  }

  /** @param {"warning" | "news"} kind */
  tell(text, kind = "news") {
    this.message = { text, kind, at: performance.now() };
  }

  /** The `seq` that the dealer knew of at the present press: the screen's, and their own keys'. */
  get seqSeen() {
    return this.#presses[0].seq;
  }

  /** When the present key went down, by the server's clock. */
  get pressedAt() {
    return this.#socket.now() - this.#waited;
  }

  get #waited() {
    return Math.max(0, performance.now() - this.#presses[0].at) / 1000;
  }

  /** Whether the waiting request was on the screen when the present key went down. */
  get hadSeenTheRequest() {
    return this.#presses[0].at - this.requestShownAt > NOTICING_MS;
  }

  /**
   * Resolves to whether the table took it, and if so closes the mode.
   * @param {Command} command
   */
  async send(command) {
    const { plays } = this.view.console;
    const answer = await this.#socket.send({ ...command, pressed: true, waited: this.#waited });
    const { error } = answer;
    // Only typing is worth keeping after a refusal.
    if (!error || !this.panel.field) this.close();
    this.report(answer);
    if (!error && this.view.console.plays === plays + 1) {
      const known = { seq: this.view.seq, plays: plays + 1 };
      for (const press of this.#presses) if (press.plays === plays) Object.assign(press, known);
    }
    if (error && OTHER_THAN_A_HIT.includes(command.type)) await this.#leaveUnused(this.#presses[0]);
    return !error;
  }

  async #work() {
    for (; this.#presses.length; this.#presses.shift()) {
      this.#redraw();
      try {
        await this.#take(this.#presses[0]);
        this.#dropLapsedMode();
      } catch (fault) {
        this.refuse(word("not_sent"));
        reportError(fault);
      }
    }
    this.#refreshIfDue();
    this.#redraw();
  }

  /** A refresh takes its turn among the presses, so that later ones wait for it. */
  #refreshIfDue() {
    if (this.isInAMode && !this.isBusy && !this.isStopped && this.panel.refresh)
      this.press({ name: REFRESH, character: "", at: performance.now() });
  }

  /** @param {Press} press */
  async #take(press) {
    if (press.name === REFRESH) return this.panel.refresh(this);
    this.#dropReadMessage(press.at);
    if (this.#mayBeBehindTheShoe(press)) await this.#socket.catchUp();
    if (!this.isStopped && !this.#socket.isLive) {
      this.refuse(word("not_sent"));
      return this.#leaveUnused(press);
    }
    if (this.#type(press)) return this.#doubleTaps.forget();
    const found = this.#keyFor(press);
    const reading = { press, key: found, isInAMode: this.isInAMode };
    if (this.#doubleTaps.isSecond(reading, this.view.console.double_tap_ms))
      return this.#ignoreDoubleTap(press, found);
    if (found) return found.act(this);
    if (this.isStopped) this.unused += 1;
    else
      this.refuse(word(this.isInAMode ? "no_such_key" : "not_now", { step: promptOf(this.view) }));
    return this.#leaveUnused(press);
  }

  /** @type {(press: Press, found?: Key) => Promise<void>} */
  async #ignoreDoubleTap(press, found) {
    if (!this.isStopped) this.tell(word("double_tap"), "warning");
    const hasAHand = this.view.console.stage === "decision";
    if (hasAHand && OTHER_THAN_A_HIT.includes(found?.means)) await this.#leaveUnused(press);
  }

  /** Without the link the screen is stale, so a hand may be in play whatever it shows. */
  async #leaveUnused(press) {
    if (!(this.#socket.isLive && OUT_OF_PLAY.includes(this.view.console.stage)))
      await this.#unusedKeys.add([press]);
  }

  /** The shoe moves the round on by itself, and the news of that may still be on its way. */
  #mayBeBehindTheShoe(press) {
    if (!this.view.console.has_shoe_reader || this.isInAMode || this.isStopped) return false;
    return (
      ["burn", "card", "hole", "side_card"].includes(this.view.console.stage) ||
      !this.#keyFor(press)
    );
  }

  /** @param {Press} press */
  #keyFor({ name, means, spot }) {
    if (spot && this.panel.keyAt) return this.panel.keyAt(spot);
    const isNamed = (each) => [each.pad, each.letter, each.alias].includes(name);
    return this.panel.keys.find((each) => isNamed(each) && each.means === (means ?? each.means));
  }

  /** @param {Press} press */
  #type({ character }) {
    const { field } = this.panel;
    if (this.isStopped || !field || !character || !TYPEABLE[field.kind].test(character))
      return false;
    field.value = (field.value + character).slice(0, LONGEST[field.kind]);
    return true;
  }

  /** @param {Field} field */
  #backKey(field) {
    const alias = "Backspace";
    if (!field?.value) return key("-", word("back"), () => this.back(), { alias });
    return key("-", word("delete"), () => erase(field), { alias, kind: "step" });
  }

  /** The stopped panel. Undo only clears the stop, so that a reflex undoes nothing recorded. */
  #stopped(panel) {
    const goOn = (then) => () => {
      this.unused = null;
      if (this.message.at < this.#presses[0].at) this.message = null;
      then();
    };
    const field = panel?.field;
    const extras = { letter: "U", alias: "Backspace", isSuggested: true };
    const keys = [
      key(
        "-",
        word("go_on"),
        goOn(() => field && erase(field)),
        extras,
      ),
      key(
        "Escape",
        word("cancel"),
        goOn(() => this.close()),
      ),
    ];
    // The stop stays, so that the supervisor can read why.
    if (this.message?.text === this.view.console.takes_the_pit)
      keys.push(callKey(!this.view.console.call));
    return { ...panel, title: word("stopped"), hint: "", keys, keyAt: undefined };
  }

  /** No key waits out an outage, not even one that would clear the stop for those behind it. */
  #dropKeys(presses) {
    if (presses.length) {
      if (!this.isStopped) this.refuse(word("waiting_for_answer"));
      this.unused = (this.unused ?? 0) + presses.length;
      this.#unusedKeys.add(presses);
    }
    this.#redraw();
  }

  #dropReadMessage(now) {
    if (!this.isStopped && now - this.message?.at > READING_MS) this.message = null;
  }

  /** @param {Mode[]} modes */
  #keepModes(modes) {
    this.#modes = modes;
    if (this.message?.mode && !modes.includes(this.message.mode)) this.message = null;
  }

  #dropLapsedMode() {
    if (this.#modes.every((mode) => mode(this.view))) return;
    this.close();
    this.refuse(word("moved_on"));
  }
}

/** @param {Field} field */
function erase(field) {
  field.value = [...field.value].slice(0, -1).join("");
}
