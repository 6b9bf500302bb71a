// A player's own settings. They outlast a reload, but not the sitting.

// `readTo` is the latest change to the balance that the player has acknowledged, and
// `readNotice` the notice about a limit.
const USUAL = { sound: true, caution: true, turbo: false, readTo: 0, readNotice: "" };
const KEY = `settings ${location.pathname}`;
const switches = document.querySelectorAll("[data-setting]");

export const settings = { ...USUAL };
let owner = null;

function show() {
  document.documentElement.toggleAttribute("data-turbo", settings.turbo);
  for (const each of switches) {
    each[each.role === "switch" ? "ariaChecked" : "ariaPressed"] = settings[each.dataset.setting];
  }
}

export function loadSettings(sitting = null) {
  owner = sitting;
  const kept = JSON.parse(localStorage.getItem(KEY));
  const isTheirs = kept?.owner === owner;
  if (!isTheirs) localStorage.removeItem(KEY);
  Object.assign(settings, USUAL, isTheirs && kept.settings);
  show();
}

export function keep(changes) {
  Object.assign(settings, changes);
  localStorage.setItem(KEY, JSON.stringify({ owner, settings }));
  show();
}

for (const each of switches) {
  const name = each.dataset.setting;
  each.addEventListener("click", () => keep({ [name]: !settings[name] }));
}
show();
