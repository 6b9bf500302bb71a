// A live screen must not dim or lock itself. Browsers offer the means only over HTTPS.

import { onEveryGesture } from "./gestures.js";

let isHeld = false;

async function hold() {
  if (isHeld || document.hidden) return;
  isHeld = true;
  // eslint-disable-next-line no-restricted-properties -- Firefox has it from 126.
  const lock = await navigator.wakeLock?.request("screen").catch(() => null);
  if (lock) await new Promise((resolve) => lock.addEventListener("release", resolve));
  isHeld = false;
}

/** A browser lets go whenever the page is hidden, and Safari refuses until it is touched. */
export function keepAwake() {
  document.addEventListener("visibilitychange", hold);
  onEveryGesture(hold);
  hold();
}
