// The server books a form once however often its id is sent. This keeps that id for whoever gets
// no answer and goes Back. It also ignores a double tap, whose second answer would hide the first.

const DOUBLE_TAP_MS = 1500;
let sentAt = -Infinity;

const idFields = () => [...document.querySelectorAll("[name=form_id]")];

document.addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < DOUBLE_TAP_MS) return event.preventDefault();
  sentAt = event.timeStamp;
  history.replaceState({ sentIds: idFields().map((field) => field.value) }, "");
});

for (const [index, field] of idFields().entries()) {
  field.value = history.state?.sentIds?.[index] ?? field.value;
}
