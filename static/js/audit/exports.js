// Keeps the rows of unfinished exports up to date.

const EVERY_MS = 1000;

const pendingRows = () => [...document.querySelectorAll("#jobs [data-pending]")];

async function refresh() {
  // The server may be restarting, which the export survives.
  const response = await fetch(location.pathname).catch(() => null);
  const page = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
  if (!page.getElementById("jobs")) return;
  for (const row of pendingRows()) {
    const fresh = page.getElementById(row.id);
    if (!fresh) row.remove();
    // Only the progress, so that the Cancel button keeps its focus.
    else if (fresh.hasAttribute("data-pending")) row.cells[2].replaceWith(fresh.cells[2]);
    else row.replaceWith(fresh);
  }
}

while (pendingRows().length) {
  await new Promise((wake) => setTimeout(wake, EVERY_MS));
  await refresh().catch(console.warn);
}
