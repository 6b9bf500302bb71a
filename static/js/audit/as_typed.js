// An export covers what is in the fields now, whether or not it has been shown yet.

document.addEventListener("formdata", ({ target, formData }) => {
  if (!(target instanceof HTMLFormElement && "asTyped" in target.dataset)) return;
  for (const field of document.getElementById("asking").elements) {
    if (field.name) formData.set(field.name, field.value);
  }
});
