// The editor, in which a dealer or a supervisor says what lies on the felt. It keeps only the
// touches made so far, and the server says what they come to.
//
// Each touch leaves one more mode open, so the console's Back takes a touch back with no request.

import { word } from "../table/words.js";
import { overview } from "./overview.js";

const { editorUrl, csrfToken } = document.querySelector(".editor")?.dataset ?? {};
const PATIENCE_MS = 5000;

/**
 * Undefined if the server is out of reach. It is posted, since a touch may name the hole card.
 * @type {(asked: Partial<Server.Touched>) => Promise<Server.EditorAnswer>}
 */
const ask = (asked) =>
  fetch(editorUrl, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken },
    body: JSON.stringify(asked),
    signal: AbortSignal.timeout(PATIENCE_MS),
  })
    .then((answer) => answer.json())
    .catch(() => undefined);

/**
 * All that a view says of the cards, decisions and bets of one round.
 * @type {(view: View, round: number) => string | null}
 */
function stateOf({ round: inPlay, console: { order, held } }, round) {
  return order?.round === round ? JSON.stringify([order, inPlay === round && held]) : null;
}

/**
 * Opens the editor on `host.round`, or else on the round in play or the last one.
 * @type {(host: Host) => Act}
 */
export const openEditor = (host) => async (session) => {
  const before = session.view;
  const answer = await ask({ round: host.round });
  if (!answer) return session.refuse(word("not_sent"));
  if (!answer.shown) {
    session.close();
    return host.withNoRound(answer.refusal)(session);
  }
  // A card may have overtaken the answer.
  const known = answer.shown.seq < session.view.seq ? before : session.view;
  const opened = stateOf(known, answer.shown.round);
  new Editing({ host, opened, shown: answer.shown, touches: [], earlier: [] }).open(session);
};

/** The editor after some touches. It never changes. */
export class Editing {
  #opened;
  #earlier;

  /**
   * @param {{host: Host, opened: string | null, shown: Server.EditorView, touches: Said[],
   *   earlier: Editing[]}} parts
   */
  constructor({ host, opened, shown, touches, earlier }) {
    this.host = host;
    this.shown = shown;
    this.touches = touches;
    this.#opened = opened;
    this.#earlier = earlier;
  }

  /** @param {Session} session */
  open(session) {
    session.close();
    for (const each of [...this.#earlier, this])
      session.open(each.touches.length ? overview(each) : each.#followingTheRound(session.view));
  }

  /**
   * With nothing said yet there is nothing to lose, so the overview fetches the newer round. A key
   * that is already waiting was meant for the older one.
   * @type {(view: View) => Mode}
   */
  #followingTheRound(view) {
    const current = overview(this);
    const act = openEditor({ ...this.host, round: this.shown.round });
    const refuse = (session) => session.refuse(word("moved_on"));
    let drawn = current(view) ?? { title: "", keys: [] };
    return (now) => {
      const panel = current(now);
      drawn = panel ?? drawn;
      const keys = drawn.keys.map((each) => ({ ...each, act: refuse }));
      return panel ?? { ...drawn, keys, keyAt: undefined, refresh: act };
    };
  }

  /**
   * A mode that shows this felt with `chosen` marked, and lapses once the round has moved on.
   * @type {(chosen: Server.Lie | null, mode: Mode) => Mode}
   */
  mode(chosen, mode) {
    return (view) => {
      const now = stateOf(view, this.shown.round);
      if (this.#opened && now && now !== this.#opened) return null;
      return { ...mode(view), sketch: { shown: this.shown, chosen } };
    };
  }

  /** @type {(...more: Said[]) => Act} */
  say(...more) {
    return async (session) => {
      const touches = [...this.touches, ...more];
      const shown = await this.#comeTo(touches, session);
      const earlier = [...this.#earlier, this];
      if (shown)
        new Editing({ host: this.host, opened: this.#opened, shown, touches, earlier }).open(
          session,
        );
    };
  }

  /**
   * The server vouches that the round is as the editor found it at `seq`, and takes the correction
   * at no other.
   * @type {(reason: string) => Act}
   */
  send(reason) {
    return async (session) => {
      const shown = await this.#comeTo(this.touches, session);
      if (!shown) return;
      const { round, seq, edits } = shown;
      if (await session.send({ type: "correct", round, seq, edits, reason }))
        this.host.onSent?.(session);
      else if (!session.isInAMode) this.open(session);
    };
  }

  /** @type {(touches: Said[], session: Session) => Promise<Server.EditorView | undefined>} */
  async #comeTo(touches, session) {
    const { round, basis } = this.shown;
    const answer = await ask({ round, basis, touches });
    if (answer?.is_stale) session.close();
    if (!answer?.shown) session.refuse(answer?.refusal ?? word("not_sent"));
    return answer?.shown;
  }
}
