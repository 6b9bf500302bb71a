// Says that the server is at work when a link, a form or a request has no answer for a while.

const QUIET_SECONDS = 1;
/** A download leaves the page in place, so the server sets this cookie with the file. */
const DOWNLOADED = "cutcard_downloaded=1";

const notice = document.getElementById("waiting");
let timer;

function begin() {
  end();
  // biome-ignore lint/suspicious/noDocumentCookie: older browsers have no cookie store.
  document.cookie = `${DOWNLOADED}; path=/; max-age=0`;
  const began = performance.now();
  timer = setInterval(() => {
    if (document.cookie.includes(DOWNLOADED)) return end();
    const seconds = Math.floor((performance.now() - began) / 1000);
    notice.querySelector("time").textContent = `${seconds} s`;
    notice.hidden = seconds < QUIET_SECONDS;
  }, 250);
}

function end() {
  clearInterval(timer);
  notice.hidden = true;
}

/**
 * @template T
 * @param {Promise<T>} answer
 */
export function waitingFor(answer) {
  begin();
  return answer.finally(end);
}

/** @param {MouseEvent} click */
function leavesThePage(click) {
  const link = /** @type {Element} */ (click.target).closest("a[href]");
  if (!(link instanceof HTMLAnchorElement) || link.origin !== location.origin) return false;
  const opensElsewhere =
    link.target || click.ctrlKey || click.metaKey || click.shiftKey || click.altKey;
  const onlyScrolls =
    link.href.includes("#") && link.pathname + link.search === location.pathname + location.search;
  return !(opensElsewhere || onlyScrolls);
}

// On the window, these run after whichever script may keep the event for itself.
addEventListener("click", (event) => !event.defaultPrevented && leavesThePage(event) && begin());
addEventListener("submit", (event) => !event.defaultPrevented && begin());
// Escape stops a page from loading, and Back may bring this one back as it was left.
addEventListener("keydown", ({ key }) => key === "Escape" && end());
addEventListener("pagehide", end);
