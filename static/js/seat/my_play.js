// The Menu's "My play": the player's time and net, their limits, and the casino's help message.

import { byId, element, patchChildren } from "../table/elements.js";
import { dayAndTime, signedMoney, toCents } from "../table/formats.js";
import { word } from "../table/words.js";
import { duration, figureOf, nameOf } from "./limit_words.js";
import { seat } from "./seat.js";

const PATIENCE_MS = 10_000;

export const myPlayPage = byId("pages").querySelector("[data-page=my-play]");
/** The latest answer, for as long as it is shown. @type {Server.MyPlay | null} */
export let myPlay = null;
let asking = null;

const part = (title, ...children) =>
  element("section", { class: "my-play-part" }, element("h3", {}, ...title), ...children);
const note = (text) => element("p", { class: "muted" }, text);

/** @param {Server.Played} played */
function playedPart(name, played) {
  const line = (label, figure) =>
    element("p", { class: "figure" }, word(label), element("b", {}, figure));
  return part(
    [word(name)],
    line("time_played", duration(played.minutes)),
    line(played.is_estimate ? "net_estimated" : "net", signedMoney(played.net)),
  );
}

/** @param {Server.OwnLimit} own */
function waitingInWords(own) {
  const { figure, starts_at: startsAt } = own.loosening;
  const values = { figure: figure && figureOf(own, figure), when: dayAndTime(startsAt) };
  return word(figure ? "limit_will_rise" : "limit_will_end", values);
}

/**
 * @param {Server.GaugeView} gauge
 * @param {Server.OwnLimit} [own]
 */
function gaugePart(gauge, own) {
  if (gauge.limit === "card_only") return part([nameOf(gauge)], note(word("card_needed")));
  const [most, used, staked, left] = [gauge.most, gauge.used, gauge.at_risk, gauge.left].map(
    (figure) => figureOf(gauge, figure),
  );
  const usage = toCents(gauge.at_risk) ? "used_staked_left" : "used_left";
  return part(
    [nameOf(gauge), element("b", {}, most)],
    element("p", {}, word(usage, { used, staked, left })),
    gauge.is_estimate && note(word("loss_estimated")),
    own?.loosening && note(waitingInWords(own)),
  );
}

/** @param {Server.MyPlay} play */
function partsOf(play) {
  const ownOf = (gauge) => play.own_limits.find(({ limit }) => limit === gauge.limit);
  const notice = seat.view.seat.limit_notice;
  const isNear = (gauge) => notice?.near.includes(gauge.limit);
  const gaugeParts = (gauges) => gauges.map((gauge) => gaugePart(gauge, ownOf(gauge)));
  return [
    notice?.is_reached && element("p", {}, notice.text),
    // What the notice is about must be on the first page.
    ...gaugeParts(play.gauges.filter(isNear)),
    play.this_sitting ? playedPart("this_sitting", play.this_sitting) : note(word("not_seated")),
    play.today && playedPart("today", play.today),
    play.own_limits.length
      ? element("button", { id: "open-own-limit" }, word("set_a_limit"))
      : note(word("limits_need_a_name")),
    ...gaugeParts(play.gauges.filter((gauge) => !isNear(gauge))),
    play.help_message && element("h3", {}, word("help")),
    play.help_message && element("p", { class: "help-message", dir: "auto" }, play.help_message),
  ].filter(Boolean);
}

export async function showMyPlay() {
  const mine = fetch(myPlayPage.dataset.source, {
    redirect: "error",
    signal: AbortSignal.timeout(PATIENCE_MS),
  })
    .then((answer) => (answer.ok ? answer.json() : null))
    .catch(() => null);
  asking = mine;
  /** @type {Server.MyPlay | null} */
  const play = await mine;
  if (asking !== mine) return;
  // The seat may have changed hands while the answer was on its way.
  myPlay = play?.sitting === (seat.view.seat.sitting ?? null) ? play : null;
  patchChildren(myPlayPage, myPlay ? partsOf(myPlay) : [note(word("no_answer"))]);
}

export function forgetMyPlay() {
  [myPlay, asking] = [null, null];
  myPlayPage.replaceChildren();
}
