// The seat's language. The server writes the page in one, so a change opens the page again.
// A tap that has no answer by then is asked after, as with any reload.
//
// The server keeps a seated player's choice. One made with nobody seated is kept in the address,
// as ?language=es&chosen, until somebody sits down or the seat has been idle for a while.

import { byId } from "../table/elements.js";
import { restUntil } from "../table/taps.js";
import { word } from "../table/words.js";
import { closePanel, openPanel } from "./panels.js";
import { remark, seat } from "./seat.js";

// Long enough for a shuffle at a chip table.
const LAPSES_AFTER_MS = 5 * 60_000;
const PATIENCE_MS = 5000;
const RETRY_MS = 1000;

const panel = byId("language");
const { lang: shown, dataset: page } = document.documentElement;
const addressHas = (name) => new URLSearchParams(location.search).has(name);

/** The sitting and the player whose language the page has been checked against. */
let checkedFor = addressHas("chosen") ? null : panel.dataset.sitter;
let lapseTimer;

/** With no `query`, the page comes in its player's language, or else in the casino's own. */
export const openAfresh = (query = "") => location.replace(location.pathname + query);

/** Resolves to the seated player's language, "" if they have none, or null with no answer. */
const tell = (fields) =>
  fetch(panel.dataset.address, {
    method: "POST",
    headers: { "X-CSRFToken": panel.dataset.csrfToken },
    body: new URLSearchParams(fields),
    redirect: "error",
    signal: AbortSignal.timeout(PATIENCE_MS),
  })
    .then(async (answer) => (await answer.json()).language)
    .catch(() => null);

async function choose(language) {
  const { sitting = "" } = seat.view.seat;
  // Even an empty seat asks, since a page that is opened in an outage would not come back.
  const answer = tell({ sitting, chosen: language });
  restUntil(answer);
  const theirs = await answer;
  if (theirs === null) remark(word("not_sent"));
  else if (!sitting) openAfresh(`?language=${language}&chosen`);
  else if (!settleOn(theirs)) closePanel();
}

/** Returns whether the page is being opened again. */
function settleOn(theirs) {
  const wanted = theirs || (addressHas("language") ? shown : page.ownLanguage);
  if (wanted !== shown) openAfresh();
  else if (theirs) history.replaceState(null, "", location.pathname);
  return wanted !== shown;
}

function lapse() {
  if (!addressHas("chosen")) return;
  if (seat.socket.isLive) openAfresh();
  else lapseTimer = setTimeout(lapse, RETRY_MS);
}

function putOffLapsing() {
  clearTimeout(lapseTimer);
  lapseTimer = setTimeout(lapse, LAPSES_AFTER_MS);
}

/**
 * Changes to the language of whoever has just sat down, or has just been named.
 * @param {View} view
 */
export async function followTheSitter(view) {
  const { box, sitting = "", player = "" } = view.seat;
  // At a chip table, people play without being seated.
  if (view.kind === "chip" && !view.free_boxes.includes(box)) putOffLapsing();
  const sitter = `${sitting} ${player}`;
  if (sitter === checkedFor) return;
  checkedFor = sitter;
  const offered = addressHas("chosen") ? shown : "";
  const theirs = sitting && (player || offered) ? await tell({ sitting, offered }) : "";
  if (sitter !== checkedFor) return;
  if (theirs === null) checkedFor = null;
  else settleOn(theirs);
}

byId("open-language").addEventListener("click", () => openPanel(panel));
for (const button of panel.querySelectorAll("button[lang]")) {
  button.addEventListener("click", () => choose(button.lang));
}
document.addEventListener("pointerdown", putOffLapsing);
putOffLapsing();
