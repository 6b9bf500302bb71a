// Keeps a list that others add to up to date, and greys it when it cannot.

const EVERY_MS = 3000;
const list = document.getElementById("fresh");
const warning = document.getElementById("not-fresh");

async function refresh() {
  const response = await fetch(location.pathname, { signal: AbortSignal.timeout(EVERY_MS) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.getElementById("fresh");
  if (fresh.innerHTML !== list.innerHTML) list.replaceChildren(...fresh.childNodes);
}

function show(isFresh) {
  warning.hidden = isFresh;
  list.classList.toggle("muted", !isFresh);
}

while (true) {
  await new Promise((wake) => setTimeout(wake, EVERY_MS));
  await refresh().then(
    () => show(true),
    () => show(false),
  );
}
