// The pairing page's keys, for a screen that has no keyboard.

import { restUntil } from "../table/taps.js";

const DIGITS = 8;
const code = document.querySelector("[name=code]");

// A refused code stays in view to be checked, and the next digit starts a new one.
let wasRefused = code.value !== "";

function show(text) {
  const digits = text.replace(/\D/g, "").slice(0, DIGITS);
  code.value = digits.replace(/^(\d{4})(?=\d)/, "$1 ");
  wasRefused = false;
}

document.querySelector(".keypad").addEventListener("click", ({ target }) => {
  const { digit, erase } = target.closest("button")?.dataset ?? {};
  if (digit) show((wasRefused ? "" : code.value) + digit);
  else if (erase !== undefined) show(code.value.slice(0, -1));
});
// A code works once, and a second request would cancel the answer to the first.
code.form.addEventListener("submit", () => {
  restUntil(new Promise((resolve) => addEventListener("pagehide", resolve)));
});
code.addEventListener("input", () => show(code.value));
code.select();
