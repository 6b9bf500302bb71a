// The server books a form once however often it is sent. This ignores a double tap, whose
// second answer would hide the first.

const DOUBLE_TAP_MS = 1500;
let sentAt = -Infinity;

document.addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < DOUBLE_TAP_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});
