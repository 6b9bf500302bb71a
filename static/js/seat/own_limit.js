// Setting or tightening one of the player's own limits: which one, its figure, and a confirmation.

import { byId, element, setHidden, setText } from "../table/elements.js";
import { restUntil } from "../table/taps.js";
import { word } from "../table/words.js";
import { duration, figureOf, nameOf } from "./limit_words.js";
import { openMenu } from "./menu.js";
import { myPlay, myPlayPage } from "./my_play.js";
import { keepPrivate, openPanel } from "./panels.js";
import { seat } from "./seat.js";

const MOST_DIGITS = { time: 4, money: 9 };
const PATIENCE_MS = 10_000;

const panel = byId("own-limit");
const kinds = byId("limit-kinds");

/**
 * All that the panel knows, from when it opens until it closes.
 * @type {{play: Server.MyPlay, own: Server.OwnLimit, typed: string, isConfirming: boolean, objection: string} | null}
 */
let draft = null;

function change(changes) {
  Object.assign(draft, { objection: "" }, changes);
  const { play, own, typed, isConfirming, objection } = draft;
  const figure = typed ? figureOf(own, typed) : "";
  for (const [index, button] of [...kinds.children].entries()) {
    button.ariaCurrent = String(play.own_limits[index] === own);
  }
  setHidden(byId("limit-choosing"), isConfirming);
  setHidden(byId("limit-confirming"), !isConfirming);
  setHidden(byId("limit-cancels"), !own.loosening);
  setText(byId("limit-typed"), figure || word(own.is_time ? "type_minutes" : "type_amount"));
  setText(byId("limit-objection"), objection);
  setText(byId("limit-question"), word("limit_question", { limit: nameOf(own), figure }));
  setText(byId("limit-terms"), word("limit_terms", { hours: play.loosening_hours }));
  // With chips, a player can walk off and leave their sitting to the next person.
  setHidden(byId("limit-whose"), seat.view.kind !== "chip");
  setText(byId("limit-whose"), word("limit_whose", { time: duration(play.this_sitting.minutes) }));
  byId("limit-next").disabled = !typed;
}

/** @param {Server.OwnLimit} own */
function kindButton(own) {
  const now = own.figure === null ? word("no_limit") : figureOf(own, own.figure);
  const button = element("button", {}, element("span", {}, nameOf(own)), element("small", {}, now));
  button.addEventListener("click", () => change({ own, typed: "" }));
  return button;
}

function type(digit) {
  const most = MOST_DIGITS[draft.own.is_time ? "time" : "money"];
  change({ typed: `${draft.typed}${digit}`.replace(/^0+/, "").slice(0, most) });
}

function askToConfirm() {
  const { play, own, typed } = draft;
  const isLooser = own.figure !== null && Number(typed) > Number(own.figure);
  if (isLooser) change({ objection: word("limit_is_looser", { hours: play.loosening_hours }) });
  else change({ isConfirming: true });
}

/** Resolves to why the limit was not set, or to nothing. Sent twice, it changes nothing more. */
async function objectionTo({ play, own, typed }) {
  const { sitting, player, csrf_token: token } = play;
  /** @type {Server.Tightening} */
  const asked = { sitting, player, limit: own.limit, figure: Number(typed) };
  try {
    const answer = await fetch(panel.dataset.target, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": token },
      body: JSON.stringify(asked),
      redirect: "error",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    return answer.ok ? "" : (await answer.json()).error;
  } catch {
    return word("limit_unanswered");
  }
}

async function confirm() {
  const mine = draft;
  const answer = objectionTo(mine);
  restUntil(answer);
  const objection = await answer;
  if (draft !== mine) return;
  if (objection) change({ isConfirming: false, objection });
  else openMenu("my-play");
}

function forget() {
  draft = null;
  kinds.replaceChildren();
  for (const id of ["typed", "objection", "question", "whose"]) setText(byId(`limit-${id}`), "");
}

myPlayPage.addEventListener("click", ({ target }) => {
  if (!target.closest("#open-own-limit")) return;
  const play = myPlay;
  openPanel(panel);
  keepPrivate(forget);
  draft = { play, own: play.own_limits[0], typed: "", isConfirming: false, objection: "" };
  kinds.replaceChildren(...play.own_limits.map(kindButton));
  change({});
});
for (const key of panel.querySelectorAll("[data-digit]")) {
  key.addEventListener("click", () => type(key.dataset.digit));
}
byId("limit-erase").addEventListener("click", () => change({ typed: draft.typed.slice(0, -1) }));
byId("limit-next").addEventListener("click", askToConfirm);
byId("limit-no").addEventListener("click", () => change({ isConfirming: false }));
byId("limit-yes").addEventListener("click", confirm);
