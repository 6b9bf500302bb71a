// Mending a round by saying what each hand did. The felt shows the result before it is sent.

import { word } from "../../table/words.js";
import { withDeclines } from "../following.js";
import { during, key } from "../keys.js";
import { isBehind } from "../slots.js";
import { decisionKeys } from "./decisions.js";
import { fetchPreview, withRound } from "./fetching.js";
import { listKeys } from "./picking.js";

/** @typedef {import("./decisions.js").Decision} Decision */
/** @typedef {{decision: Decision, declined: number[], amount?: string}} Told */
/** @typedef {{box: number, recorded: Told[], told: Told[]}} Account */

/** @param {string | null} pad */
export const retellKey = (pad) => key(pad, word("retell"), withRound(retelling), { letter: "W" });

/** @type {(latest: Server.LatestRound | null, seq: number) => Mode} */
function retelling(latest, seq) {
  if (!latest) return () => ({ title: word("nothing_to_pick"), keys: [] });
  const accounts = accountsOf(latest);
  let chosen = Math.max(
    0,
    accounts.findLastIndex(({ recorded }) => recorded.length),
  );
  /** The first decision after choosing a box replaces what it had. */
  let isAdding = false;
  /** @type {Server.PreviewView} */
  let preview = null;

  const choose = (index) => {
    chosen = index;
    isAdding = false;
  };
  /** @type {(...decisions: Decision[]) => Act} */
  const tell =
    (...decisions) =>
    async (session) => {
      const account = accounts[chosen];
      const before = isAdding && decisions.length ? account.told : [];
      account.told = [...before, ...decisions.map((each) => asRecorded(account, before, each))];
      isAdding = true;
      const edits = editsFor(accounts);
      preview = edits.length ? await fetchPreview(latest.round, edits) : null;
      if (preview === undefined) session.refuse(word("not_sent"));
    };
  /** @type {Act} */
  const finish = (session) => {
    const edits = editsFor(accounts);
    return session.send({
      type: "correct",
      round: latest.round,
      edits,
      reason: word("reason_wrong_key"),
    });
  };

  // The preview would be out of date. Bets for the next round make no difference to it.
  const isAsItWas = (view) => view.round !== latest.round || view.seq === seq;
  return during(isAsItWas, () => {
    const label = word(preview?.needs_approval ? "ask_the_pit" : "record_it");
    const { box } = accounts[chosen];
    const remark = preview
      ? word(preview.felt ? "makes_a_round" : "makes_no_round", preview)
      : word("hint_retelling");
    return {
      title: word("what_box_did", { box }),
      box,
      felt: preview?.felt,
      hint: [remark, ...accounts.flatMap(declinesLost)].join(" "),
      list: accounts.map((each, index) => ({
        label: each.told.map(toldInWords).join(", ") || word("did_nothing"),
        place: word("box", each),
        isChosen: index === chosen,
      })),
      keys: [
        ...decisionKeys(tell),
        key(".", word("did_nothing"), tell()),
        ...listKeys(accounts.length, chosen, choose),
        preview?.felt && key("Enter", label, finish, { isSuggested: true }),
      ].filter(Boolean),
    };
  });
}

/** @type {(latest: Server.LatestRound) => Account[]} */
const accountsOf = ({ bets, script }) =>
  bets
    .filter((bet) => !isBehind(bet))
    .map(({ box }) => {
      const recorded = script.decisions
        .filter((each) => each.box === box)
        .map(({ value, paid, amount }) => ({
          decision: /** @type {Decision} */ (value),
          declined: paid[0]?.declined ?? [],
          amount: amount ?? undefined,
        }));
      return { box, recorded, told: recorded };
    });

/** @param {Told} told */
const toldInWords = ({ decision, declined }) => withDeclines(decision, declined);

/**
 * A box's second double, say, is the second that was recorded, with its declines and its amount.
 * @type {(account: Account, before: Told[], decision: Decision) => Told}
 */
function asRecorded({ recorded }, before, decision) {
  const isSame = (each) => each.decision === decision;
  return recorded.filter(isSame)[before.filter(isSame).length] ?? { decision, declined: [] };
}

/** @param {Account} account */
const declinesLost = ({ box, recorded, told }) =>
  recorded
    .filter((each) => each.declined.length && !told.includes(each))
    .map((each) => word("decline_goes", { box, decision: toldInWords(each) }));

/** @type {(one: Told, other?: Told) => boolean} */
const isAlike = (one, other) =>
  one.decision === other?.decision &&
  one.amount === other.amount &&
  one.declined.join() === other.declined.join();

/**
 * Each index counts after the edits before it, as `correct` takes them.
 * @param {Account[]} accounts
 */
function editsFor(accounts) {
  /** @type {Server.EditDecision[]} */
  const edits = [];
  let index = 0;
  for (const { recorded, told } of accounts) {
    for (const [nth, each] of told.entries()) {
      const action = nth < recorded.length ? "change" : "insert";
      if (!isAlike(each, recorded[nth])) edits.push({ edit: "decision", action, index, ...each });
      index += 1;
    }
    for (const _ of recorded.slice(told.length))
      edits.push({ edit: "decision", action: "remove", index });
  }
  return edits;
}
