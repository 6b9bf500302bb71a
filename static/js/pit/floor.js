import { countInTitle, followRegions } from "./regions.js";

const search = document.getElementById("find");

function showMatchingTables() {
  const words = search.value.toLowerCase().split(/\s+/);
  for (const tile of document.querySelectorAll(".tile")) {
    tile.hidden = !words.every((word) => tile.dataset.find.toLowerCase().includes(word));
  }
}

search.addEventListener("input", showMatchingTables);
followRegions({
  afterEach() {
    showMatchingTables();
    countInTitle(Number(document.querySelector("[data-alert-count]").textContent));
  },
});
