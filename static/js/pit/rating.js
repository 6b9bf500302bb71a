// The usual amounts take one tap.

import { amount, toDecimal } from "../table/formats.js";
import { centsIn } from "./typed_amount.js";

function stepped(text, step) {
  return amount(toDecimal(Math.max(centsIn(text) + step, 0)));
}

for (const row of document.querySelectorAll(".amounts")) {
  const field = row.previousElementSibling;
  for (const button of row.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      const { step } = button.dataset;
      field.value = step ? stepped(field.value, Number(step)) : button.textContent;
    });
  }
}

// A card reader ends with Enter, which would send the form before the bet is in.
document.querySelector("input[data-swiped]")?.addEventListener("keydown", (event) => {
  if (event.key === "Enter") event.preventDefault();
});
