// Finishes a search that has shown only its first findings. If this fails, the link remains.

const link = document.getElementById("search-the-rest");
const waiting = document.getElementById("searching");

waiting.hidden = false;
link.hidden = true;
try {
  const response = await fetch(link.href);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  document.getElementById("results").replaceChildren(...page.getElementById("results").children);
} catch {
  waiting.hidden = true;
  link.hidden = false;
}
