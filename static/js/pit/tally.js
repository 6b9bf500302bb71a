// Adds up a count while it is typed. It is only a guide: the server reads the amounts itself.

import { amount, toDecimal } from "../table/formats.js";
import { word } from "../table/words.js";
import { centsIn } from "./typed_amount.js";

const sheet = document.querySelector("[data-tally]");

function differenceText(difference) {
  if (difference === 0) return word("agrees");
  const gap = amount(toDecimal(Math.abs(difference)));
  return word(difference > 0 ? "over" : "short", { amount: gap });
}

function addUp() {
  let total = 0;
  for (const row of sheet.querySelectorAll("[data-chip]")) {
    const worth = centsIn(row.querySelector("input").value);
    const number = worth / row.dataset.chip;
    row.querySelector("[data-number]").textContent = Number.isInteger(number) ? number || "" : "?";
    total += worth;
  }
  sheet.querySelector("[data-total]").textContent = amount(toDecimal(total));
  if ("expected" in sheet.dataset) {
    const difference = total - sheet.dataset.expected;
    const cell = sheet.querySelector("[data-difference]");
    cell.textContent = total ? differenceText(difference) : "";
    cell.className = difference ? "number bad" : "number good";
  }
}

/** Enter goes to the next stack, as on an adding machine, and does not send half a count. */
function goOnAtEnter(event) {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const fields = [...event.target.form.querySelectorAll("input:not([type=hidden]), button")];
  fields[fields.indexOf(event.target) + 1].focus();
}

sheet.addEventListener("input", addUp);
sheet.addEventListener("keydown", goOnAtEnter);
addUp();
