import { Felt } from "../table/felt.js";
import { followRegions } from "./regions.js";

const felt = new Felt(document.getElementById("felt"));

function drawFelt(changed) {
  const view = JSON.parse(changed[""]);
  felt.draw(view, { bets: view.console.bets });
}

followRegions({ takers: { view: drawFelt } });
