import { followRegions } from "./regions.js";

const search = document.getElementById("find");
const plainTitle = document.title;

function showMatchingTables() {
  const words = search.value.toLowerCase().split(/\s+/);
  for (const tile of document.querySelectorAll(".tile")) {
    tile.hidden = !words.every((word) => tile.dataset.find.toLowerCase().includes(word));
  }
}

/** Counts the alerts in the title, where a tab in the background still shows them. */
function countAlertsInTitle() {
  const count = Number(document.querySelector("[data-alert-count]").textContent);
  document.title = count ? `(${count}) ${plainTitle}` : plainTitle;
}

search.addEventListener("input", showMatchingTables);
followRegions({
  afterEach() {
    showMatchingTables();
    countAlertsInTitle();
  },
});
