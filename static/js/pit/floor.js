import { setText } from "../table/elements.js";
import { countInTitle, followRegions } from "./regions.js";

const TICK_MS = 5000;

const search = document.getElementById("find");
const fold = /** @type {HTMLDetailsElement} */ (document.getElementById("closed-tables"));
const alerts = document.querySelector('[data-region="alerts"]');
const more = document.getElementById("more-alerts");
const { timeOn } = document.querySelector("[data-time-on]").dataset;
let wasOpenedBySearch = false;

function showMatchingTables() {
  const words = search.value.toLowerCase().split(/\s+/);
  for (const tile of document.querySelectorAll(".tile")) {
    tile.hidden = !words.every((word) => tile.dataset.find.toLowerCase().includes(word));
  }
  const count = fold.querySelectorAll(".tile:not([hidden])").length;
  setText(fold.querySelector("summary span"), String(count));
}

/** A search opens the closed tables, and clearing it leaves them as they were. */
function unfoldForSearch() {
  if (search.value.trim()) {
    wasOpenedBySearch ||= !fold.open;
    fold.open = true;
  } else if (wasOpenedBySearch) {
    fold.open = wasOpenedBySearch = false;
  }
}

/** The minutes are counted here, so that time passing sends no tile again. */
function showTimesOn() {
  for (const figure of document.querySelectorAll("[data-since]")) {
    const minutes = Math.max(0, Math.floor((socket.now() - Number(figure.dataset.since)) / 60));
    setText(figure, timeOn.replace("{minutes}", String(minutes)));
  }
}

function countAlertsBelow() {
  const edge = alerts.getBoundingClientRect().bottom + 1;
  const below = [...alerts.children].filter((it) => it.getBoundingClientRect().bottom > edge);
  more.hidden = !below.length;
  setText(more, more.dataset.text.replace("{count}", String(below.length)));
}

const socket = followRegions({
  afterEach() {
    showMatchingTables();
    showTimesOn();
    countAlertsBelow();
    countInTitle(Number(document.querySelector("[data-alert-count]").textContent));
  },
});
search.addEventListener("input", () => {
  unfoldForSearch();
  showMatchingTables();
});
more.addEventListener("click", () => alerts.scrollBy(0, alerts.clientHeight * 0.8));
alerts.addEventListener("scroll", countAlertsBelow);
addEventListener("resize", countAlertsBelow);
setInterval(showTimesOn, TICK_MS);
