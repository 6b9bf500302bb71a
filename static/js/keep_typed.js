// Sending one form loads the page again. This keeps what was typed in its other fields.

const KEY = "typed";
const typed = new Set();
let sentForm = null;

function selectorOf({ id, name }) {
  return id ? `#${CSS.escape(id)}` : `[name="${CSS.escape(name)}"]:not([type=hidden])`;
}

function keep() {
  const fields = [...typed]
    .filter((field) => field.form !== sentForm)
    .map((field) => [selectorOf(field), { value: field.value, checked: field.checked }]);
  sessionStorage.setItem(KEY, JSON.stringify({ path: location.pathname, fields }));
}

function restore() {
  const kept = JSON.parse(sessionStorage.getItem(KEY));
  sessionStorage.removeItem(KEY);
  for (const [selector, state] of kept?.path === location.pathname ? kept.fields : []) {
    const field = document.querySelector(selector);
    if (field) typed.add(Object.assign(field, state));
  }
}

document.addEventListener("input", ({ target }) => {
  const isKept = target instanceof Element && !target.matches("[type=password], [type=file]");
  if (isKept) typed.add(target);
});
document.addEventListener("submit", ({ target }) => {
  sentForm = target;
});
// A download leaves the page in place, and a link such as Clear or Cancel must keep nothing.
document.addEventListener("click", () => {
  sentForm = null;
});
addEventListener("pagehide", () => sentForm && keep());
restore();
