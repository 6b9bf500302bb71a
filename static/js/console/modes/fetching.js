// What the console asks the server for only when it needs it.

import { word } from "../../table/words.js";

const { roundUrl, previewUrl, buyInsUrl, termsUrl, whoUrl } =
  document.querySelector(".console").dataset;
const PATIENCE_MS = 5000;

/** Undefined if the server is out of reach. */
const ask = (url) =>
  fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) })
    .then((answer) => answer.json())
    .catch(() => undefined);

/** An act that fetches something, and then opens a mode for it. */
const opening = (url, modeFor) => async (session) => {
  const { seq } = session.view;
  const fetched = await ask(url);
  if (fetched === undefined) session.refuse(word("not_sent"));
  else session.open(modeFor(fetched, seq));
};

/**
 * The round in play, or else the last one.
 * @type {(modeFor: (latest: Server.LatestRound | null, seq: number) => Mode) => Act}
 */
export const withRound = (modeFor) => opening(roundUrl, modeFor);

/** @type {(modeFor: (buyIns: Server.BuyInView[]) => Mode) => Act} */
export const withBuyIns = (modeFor) => opening(buyInsUrl, modeFor);

const asking = (url) => (question, then) => async (session) => {
  const answer = await ask(`${url}?${new URLSearchParams(question)}`);
  return answer ? then(answer)(session) : session.refuse(word("not_sent"));
};

/** @type {(question: Record<string, string>, then: (answer: Server.WhoIsIt) => Act) => Act} */
export const askingWho = asking(whoUrl);

/** @type {(buyIn: Record<string, string>, then: (terms: Server.BuyInTerms) => Act) => Act} */
export const askingTerms = asking(termsUrl);

/** @type {(round: number, edits: Server.Correct["edits"]) => Promise<Server.PreviewView>} */
export const fetchPreview = (round, edits) =>
  ask(
    `${previewUrl}?${new URLSearchParams({ round: String(round), edits: JSON.stringify(edits) })}`,
  );
