// What the console asks the server for only when it needs it.

import { word } from "../../table/words.js";
import { pageData } from "../page-data.js";

const { buyInsUrl, termsUrl, whoUrl } = pageData;
const PATIENCE_MS = 5000;

/** Undefined if the server is out of reach. */
const ask = (url) =>
  fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) })
    .then((answer) => answer.json())
    .catch(() => undefined);

/** @type {(modeFor: (buyIns: Server.BuyInView[]) => Mode) => Act} */
export const withBuyIns = (modeFor) => async (session) => {
  const buyIns = await ask(buyInsUrl);
  if (buyIns === undefined) session.refuse(word("not_sent"));
  else session.open(modeFor(buyIns));
};

const asking = (url) => (question, then) => async (session) => {
  const answer = await ask(`${url}?${new URLSearchParams(question)}`);
  return answer ? then(answer)(session) : session.refuse(word("not_sent"));
};

/** @type {(question: Record<string, string>, then: (answer: Server.WhoIsIt) => Act) => Act} */
export const askingWho = asking(whoUrl);

/** @type {(buyIn: Record<string, string>, then: (terms: Server.BuyInTerms) => Act) => Act} */
export const askingTerms = asking(termsUrl);
