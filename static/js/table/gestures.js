/** Calls `act` within every touch, click and key. Safari allows some things only then. */
export function onEveryGesture(act) {
  for (const type of ["touchend", "click", "keydown"]) {
    addEventListener(type, act, { capture: true, passive: true });
  }
}
