// The usual amounts take one tap.

for (const row of document.querySelectorAll(".amounts")) {
  const field = row.previousElementSibling;
  for (const button of row.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      field.value = button.textContent;
    });
  }
}

// A card reader ends with Enter, which would send the form before the bet is in.
document.querySelector("input[data-swiped]")?.addEventListener("keydown", (event) => {
  if (event.key === "Enter") event.preventDefault();
});
