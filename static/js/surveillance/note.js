// Keeps a half-written note in this tab, whatever is opened meanwhile, until the server has it.

const form = document.querySelector(".note-form");
const field = form.querySelector("textarea");
const { draftKey, lastSaved } = form.dataset;
const draft = sessionStorage.getItem(draftKey) ?? "";

if (draft.trim() === lastSaved) sessionStorage.removeItem(draftKey);
else field.value ||= draft;

field.addEventListener("input", () => sessionStorage.setItem(draftKey, field.value));
