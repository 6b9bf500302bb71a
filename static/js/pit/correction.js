import { Felt } from "../table/felt.js";

new Felt(document.getElementById("felt")).draw(
  JSON.parse(document.getElementById("view").textContent),
);
