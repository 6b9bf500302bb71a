// The Menu. What does not fit is turned like pages, since nothing at a table scrolls.

import { byId, setText } from "../table/elements.js";
import { word } from "../table/words.js";
import { showLastRounds } from "./last_rounds.js";
import { forgetMyPlay, showMyPlay } from "./my_play.js";
import { keepPrivate, openPanel } from "./panels.js";

const menu = byId("menu");
const pages = byId("pages");
const tabs = [...menu.querySelectorAll("[data-tab]")];

let page = 0;

function turnTo(wanted) {
  if (menu.hidden) return;
  const gap = Number.parseFloat(getComputedStyle(pages).columnGap);
  const stride = pages.getBoundingClientRect().width + gap;
  pages.style.removeProperty("--turned");
  const count = Math.ceil((pages.scrollWidth + gap) / stride - 0.02);
  page = Math.max(0, Math.min(wanted, count - 1));
  pages.style.setProperty("--turned", `${-page * stride}px`);
  setText(byId("page-number"), word("page", { page: page + 1, pages: count }));
  byId("pager").toggleAttribute("data-needed", count > 1);
  byId("page-back").disabled = page === 0;
  byId("page-on").disabled = page === count - 1;
}

/** Fetches a page that the server writes on request. */
async function fill(name) {
  if (name === "rounds") await showLastRounds(pages.querySelector("[data-page=rounds]"));
  if (name === "my-play") await showMyPlay();
  turnTo(page);
}

function showTab(name) {
  keepPrivate(name === "my-play" ? forgetMyPlay : null);
  for (const tab of tabs) tab.ariaCurrent = tab.dataset.tab === name;
  for (const each of pages.children) each.hidden = each.dataset.page !== name;
  pages.dataset.showing = name;
  turnTo(0);
  fill(name);
}

export function openMenu(name) {
  openPanel(menu);
  showTab(name);
}

/**
 * An open My play follows each round and each notice, and asks nothing for a card.
 * @param {View} before
 * @param {View} view
 */
export function refreshMenu(before, view) {
  if (menu.hidden || pages.dataset.showing !== "my-play") return;
  /** @type {(view: View) => string} */
  const momentOf = ({ round, felt, seat }) =>
    JSON.stringify([round, felt?.is_over, seat.sitting, seat.player, seat.limit_notice]);
  if (momentOf(before) !== momentOf(view)) fill("my-play");
}

byId("open-menu").addEventListener("click", () => openMenu("settings"));
for (const tab of tabs) tab.addEventListener("click", () => showTab(tab.dataset.tab));
byId("page-back").addEventListener("click", () => turnTo(page - 1));
byId("page-on").addEventListener("click", () => turnTo(page + 1));
new ResizeObserver(() => turnTo(page)).observe(pages);
