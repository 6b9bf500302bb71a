// The card of keys to print. Every key on it is read from the modes that the console runs, given
// the table's view at each stage, so the two cannot differ.

import { byId, element } from "../table/elements.js";
import { word } from "../table/words.js";
import { listenToKeys } from "./keyboard.js";
import { dealing } from "./modes/dealing.js";
import { keyCap } from "./pad.js";

/** @type {Record<string, View>} */
const views = JSON.parse(byId("views").textContent);
const DIGITS = [..."1234567890"];
// The card lists all the keys of these stages. The others repeat them, and add a suggested few.
const IN_FULL = ["bets", "insurance", "decision"];

/**
 * The keys that work. Of two on one key of the pad, the later has only its letter.
 * @type {(panel: Panel) => Key[]}
 */
const working = ({ keys }) =>
  keys
    .map((key) => (onPad(keys, key.pad) === key ? key : { ...key, pad: null }))
    .filter((key) => key.label && !key.isIdle && (key.pad || key.letter));

/** @type {(keys: Key[], pad: string) => Key} */
const onPad = (keys, pad) => keys.find((key) => key.pad === pad);

const keysAt = (stage) => working(dealing(views[stage]));

/**
 * The keys that `key` leads to, between rounds.
 * @type {(key: Key) => Key[]}
 */
function behind(key) {
  const opened = [];
  key.act(/** @type {any} */ ({ open: (mode) => opened.push(mode) }));
  return working(opened[0](views.bets));
}

/** @type {(key: Key) => (other: Key) => boolean} */
const isSame = (key) => (other) => other.pad === key.pad && other.label === key.label;

const always = keysAt("bets").filter((key) =>
  IN_FULL.every((stage) => keysAt(stage).some(isSame(key))),
);

/** @type {(keys: Key[]) => Partial<Key>[]} */
function withBoxesAsOne(keys) {
  const boxes = keys.filter((key) => key.label === word("box", { box: key.pad }));
  const all = { pad: [...new Set([boxes[0]?.pad, boxes.at(-1)?.pad])].join("–") };
  return keys.flatMap((key) => {
    if (!boxes.includes(key)) return key;
    return key === boxes[0] ? { ...all, label: word("box_heading") } : [];
  });
}

const ownKeys = (stage) =>
  withBoxesAsOne(keysAt(stage).filter((key) => !always.some(isSame(key)))).filter(
    (key) => IN_FULL.includes(stage) || key.isSuggested,
  );

const padCap = (pad) => element("kbd", { class: "on-pad" }, pad);

/** @param {Partial<Key>[]} keys */
const list = (keys) =>
  element(
    "ul",
    {},
    keys.map(({ pad, letter, label }) =>
      element(
        "li",
        {},
        element("span", {}, pad && padCap(pad)),
        element("span", {}, letter && keyCap(letter)),
        element("span", {}, label),
      ),
    ),
  );

/** @type {(section: Element, ...parts: Node[]) => void} */
const fill = (section, ...parts) => section.querySelector("h2").after(...parts);

/** @param {HTMLElement} section */
function fillStages(section) {
  const stages = section.dataset.keys.split(" ").filter((stage) => views[stage]);
  if (!stages.length) return section.remove();
  const { hint } = dealing(views[stages.at(-1)]);
  fill(section, list(stages.flatMap(ownKeys)), element("p", {}, hint));
}

/** A row for each page of amounts, and a column for each digit. */
function fillBet() {
  const keys = behind(onPad(keysAt("bets"), "1"));
  const pages = ["+", "*"].map((pad) => onPad(keys, pad)).filter(Boolean);
  const row = (pad, amounts) =>
    element(
      "tr",
      {},
      pad ? element("th", { scope: "row" }, padCap(pad)) : element("td"),
      DIGITS.map((digit) => element("td", {}, onPad(amounts, digit)?.label)),
    );
  const digits = DIGITS.map((digit) => element("th", { scope: "col" }, padCap(digit)));
  const rows = [row("", keys), ...pages.map((page) => row(page.pad, behind(page)))];
  const table = element("table", {}, element("tr", {}, element("td"), digits), rows);
  const others = keys.filter((key) => !DIGITS.includes(key.pad) && !pages.includes(key));
  fill(byId("bet"), table, list(others));
}

function fillCard() {
  const ranks = behind(onPad(always, "/")).filter((key) => key.kind === "rank");
  const suits = behind(ranks[0]).map((key) => ({ ...key, label: key.label.at(-1) }));
  const plain = ranks.filter((key) => !key.letter);
  const span = `${plain[0].pad}–${plain.at(-1).pad}`;
  const named = ranks.filter((key) => key.letter);
  fill(byId("card"), list([{ pad: span, label: span }, ...named]), list(suits));
}

for (const section of document.querySelectorAll("[data-keys]")) fillStages(section);
fill(byId("always"), list(always));
fill(byId("menu"), list(behind(onPad(always, "*"))));
fillBet();
fillCard();

byId("print").addEventListener("click", () => print());
// A console may have nothing but a number pad.
listenToKeys(({ name }) => {
  if (name === "Enter") print();
  if (["-", "Escape"].includes(name)) byId("back").click();
});
