// Sends the form without leaving the page, so that the file stays chosen for the next sending.

import { waitingFor } from "../waiting.js";

const form = document.querySelector("form#import");
const plan = document.getElementById("plan");
/** The questions that were last answered, which hold for the same file once it is mended. */
let answered = { about: "", panels: [] };

function subjectAndFile() {
  const body = new FormData(form);
  return `${body.get("subject")} ${/** @type {File} */ (body.get("file")).name}`;
}

function say(text, tone = "") {
  const message = document.createElement("p");
  message.className = `message ${tone}`;
  message.textContent = text;
  plan.replaceChildren(message);
}

async function answerTo(body) {
  const answer = await fetch(location.href, { method: "POST", body });
  if (answer.status === 413) return form.dataset.tooLarge;
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  return page.getElementById("plan") ?? form.dataset.failed;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const body = new FormData(form, event.submitter);
  const panels = [...plan.querySelectorAll(".questions")];
  if (panels.length) answered = { about: subjectAndFile(), panels };
  // An import's answer may hold passwords that are shown once, so nothing may overtake it.
  form.inert = true;
  say(form.dataset.working);
  const answer = await waitingFor(answerTo(body)).catch(() => form.dataset.failed);
  form.inert = false;
  if (typeof answer === "string") say(answer, "error");
  else plan.replaceChildren(...answer.childNodes);
});

form.addEventListener("change", ({ target }) => {
  if (!plan.contains(target)) {
    plan.replaceChildren(...(answered.about === subjectAndFile() ? answered.panels : []));
  } else if (target instanceof HTMLSelectElement) {
    // After a new answer, the plan on the page is no longer what Import would do.
    plan.querySelector(".actions")?.remove();
  }
});
