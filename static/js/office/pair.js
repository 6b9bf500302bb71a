// The pairing page's keys, for a screen that has no keyboard.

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
  if (target.dataset.digit) {
    show((wasRefused ? "" : code.value) + target.dataset.digit);
  } else if ("erase" in target.dataset) {
    show(code.value.slice(0, -1));
  }
});
code.addEventListener("input", () => show(code.value));
code.select();
