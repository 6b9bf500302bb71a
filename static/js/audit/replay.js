// Steps through a round on the felt. The step is in the address, so that it can be shared.

import { byId, setText } from "../table/elements.js";
import { Felt } from "../table/felt.js";

const felts = JSON.parse(byId("felts").textContent);
const felt = new Felt(byId("felt"), { seenBy: "players" });
const list = byId("steps");
const steps = [...list.querySelectorAll("button")];
const last = steps.length - 1;
let current = last;

function show(wanted) {
  current = Math.max(0, Math.min(wanted, last));
  const step = steps[current];
  felt.draw({ felt: felts[current] });
  setText(byId("caption"), step.querySelector("[data-caption]").textContent);
  for (const each of steps) {
    each.ariaCurrent = each === step ? "step" : null;
    each.tabIndex = each === step ? 0 : -1;
  }
  if (list.contains(document.activeElement)) step.focus({ preventScroll: true });
  // scrollIntoView would move the page as well as the list.
  list.scrollTop = step.offsetTop - (list.clientHeight - step.offsetHeight) / 2;
}

function go(wanted) {
  show(wanted);
  history.replaceState(null, "", `#step-${current}`);
}

const moves = {
  first: () => 0,
  back: () => current - 1,
  // From the end, where the page opens, the next step is the start.
  forward: () => (current === last ? 0 : current + 1),
  last: () => last,
};
const KEYS = { ArrowLeft: moves.back, ArrowRight: moves.forward };

for (const [id, move] of Object.entries(moves)) byId(id).onclick = () => go(move());
for (const [index, step] of steps.entries()) step.onclick = () => go(index);
document.addEventListener("keydown", (event) => {
  const isOthers =
    event.altKey || event.ctrlKey || event.metaKey || event.target.closest(".scrolls");
  if (KEYS[event.key] && !isOthers) go(KEYS[event.key]());
});

show(Number(location.hash.match(/^#step-(\d+)$/)?.[1] ?? last));
