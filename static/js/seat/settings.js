// A player's own settings. They outlast a reload, but not the sitting.

const USUAL = { sound: true, caution: true, turbo: false };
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

for (const each of switches) {
  each.addEventListener("click", () => {
    settings[each.dataset.setting] = !settings[each.dataset.setting];
    localStorage.setItem(KEY, JSON.stringify({ owner, settings }));
    show();
  });
}
show();
