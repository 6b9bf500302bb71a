// What the editor draws: its felt with the chosen card or hand marked, the cards that are on no
// hand, and what the touches come to.

import { key } from "../console/keys.js";
import { keyCap } from "../console/pad.js";
import { card } from "../table/cards.js";
import { element } from "../table/elements.js";
import { word } from "../table/words.js";
import { whole } from "./lies.js";

const PLACES = { dealer: "dealer", side: "side-cards", loose: "loose" };
// A line that one page cuts through is whole on the next.
const PAGE = 0.8;

/**
 * What a touch on the felt landed on, if anything.
 * @type {(target: EventTarget) => Spot | null}
 */
export function spotUnder(target) {
  const { box, place } = target.closest("[data-box], [data-place]")?.dataset ?? {};
  const row = box ? "box" : Object.keys(PLACES).find((each) => PLACES[each] === place);
  if (!row) return null;
  const hand = Number(target.closest("[data-hand]")?.dataset.hand ?? 0);
  const lie = /** @type {Server.Lie} */ (box ? { row, box: Number(box), hand } : { row });
  const { card: code, nth } = target.closest("[data-card]")?.dataset ?? {};
  return code ? { ...lie, nth: Number(nth), card: code === "down" ? null : code } : lie;
}

/** @param {Server.Lie} lie */
function selectorOf(lie) {
  const { row, box, hand, nth } = whole(lie);
  const cards =
    row === "box" ? `[data-box="${box}"] [data-hand="${hand}"]` : `[data-place="${PLACES[row]}"]`;
  return [nth !== null && `${cards} [data-nth="${nth}"]`, cards];
}

/** Turns the page of a preview that is too long for the pane, and after its last goes to its first. */
export function readOnKey() {
  const turn = () => {
    const text = document.querySelector(".editor-text");
    const isAtTheEnd = text.scrollTop + text.clientHeight >= text.scrollHeight - 1;
    text.scrollTop = isAtTheEnd ? 0 : text.scrollTop + text.clientHeight * PAGE;
  };
  return key(null, word("read_on"), turn, { letter: "M", alias: "*", kind: "step" });
}

export class Pane {
  #root;
  #pane;
  #felt;
  #shown = null;

  /** @param {import("../table/felt.js").Felt} felt */
  constructor(root, felt) {
    this.#root = root;
    this.#pane = root.querySelector(".editor");
    this.#felt = felt;
  }

  /**
   * Draws the felt too, if there is a `sketch`. Call it before the felt is drawn otherwise.
   * @param {View} view
   * @param {Panel["sketch"]} sketch
   * @param {Key[]} keys
   */
  draw(view, sketch, keys) {
    if (!sketch && !this.#shown) return;
    const { shown = null, chosen } = sketch ?? {};
    this.#root.toggleAttribute("data-editing", Boolean(shown));
    if (shown !== this.#shown) this.#pane.replaceChildren(...(shown ? contentsOf(shown) : []));
    this.#shown = shown;
    for (const each of this.#root.querySelectorAll("[data-chosen]")) delete each.dataset.chosen;
    if (!shown) return;
    const [text, readOn] = this.#pane.children;
    readOn.toggleAttribute("hidden", true);
    if (keys.some(({ means }) => means === word("read_on")))
      readOn.toggleAttribute("hidden", text.scrollHeight <= text.clientHeight + 1);
    this.#felt.draw({ ...view, felt: shown.felt }, { selected: chosen?.box });
    const marked = chosen && selectorOf(chosen).map((it) => it && this.#root.querySelector(it));
    marked?.find(Boolean)?.toggleAttribute("data-chosen", true);
  }
}

/** @param {Server.EditorView} shown */
function contentsOf({ loose, question, preview, remark }) {
  const verdict = (kind, text) =>
    text && element("p", { class: "editor-verdict", "data-verdict": kind }, text);
  const lines = (kind, texts = []) =>
    texts.length > 0 &&
    element(
      "ul",
      { class: kind },
      texts.map((text) => element("li", {}, text)),
    );
  const says = [
    verdict("untouched", !(question || preview || remark) && word("untouched")),
    verdict("question", question?.text),
    verdict("refusal", remark),
    verdict(preview?.waits ? "waits" : "stands", preview?.verdict),
    lines("editor-pay", preview?.pay),
    lines("editor-changes", preview?.changes),
  ];
  const text = element("div", { class: "editor-text", tabindex: preview && 0 }, says);
  const attributes = { type: "button", class: "editor-read-on", "data-press": "*" };
  const readOn = element("button", attributes, keyCap("*"), word("read_on"));
  return [text, readOn, ...(loose.length ? [looseCards(loose)] : [])];
}

/** @param {(string | null)[]} loose */
function looseCards(loose) {
  const cards = loose.map((code, nth) => {
    const drawn = card(code);
    drawn.dataset.nth = String(nth);
    return drawn;
  });
  const caption = element("small", {}, word("loose"));
  return element("div", { class: "editor-loose", "data-place": "loose" }, caption, cards);
}
