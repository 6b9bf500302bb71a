// A live page that may have a felt: the pit's page of a table, and surveillance's pages.

import { Felt } from "../table/felt.js";
import { countInTitle, followRegions } from "./regions.js";

const cloth = document.getElementById("felt");
const felt = cloth && new Felt(cloth);

function drawFelt(changed) {
  const view = JSON.parse(changed[""]);
  felt.draw(view, { bets: view.console.bets });
}

const countSightings = () => countInTitle(document.querySelectorAll(".sightings li").length);
followRegions({ takers: { view: drawFelt }, afterEach: countSightings });
