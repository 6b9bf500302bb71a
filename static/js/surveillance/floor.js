import { followRegions } from "../pit/regions.js";
import { Felt } from "../table/felt.js";

const cloth = document.getElementById("felt");
const felt = cloth && new Felt(cloth);
const plainTitle = document.title;

function drawFelt(changed) {
  const view = JSON.parse(changed[""]);
  felt.draw(view, { bets: view.console.bets });
}

/** Counts the sightings in the title, where a tab in the background still shows them. */
function countSightingsInTitle() {
  const count = document.querySelectorAll(".sightings li").length;
  document.title = count ? `(${count}) ${plainTitle}` : plainTitle;
}

followRegions({ takers: { view: drawFelt }, afterEach: countSightingsInTitle });
