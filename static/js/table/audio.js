// A page's one audio output. Opened during a gesture, it may then sound at any time.

import { onEveryGesture } from "./gestures.js";

/** @type {AudioContext} */
let audio = null;
/** The latest sound that was asked for while the output was still starting. */
let waiting = null;

function playWhatWaits() {
  if (audio.state !== "running") return;
  waiting?.(audio);
  waiting = null;
}

/** A tablet suspends the output whenever the page is hidden. */
function start() {
  if (audio.state !== "running") audio.resume().then(playWhatWaits, () => {});
}

onEveryGesture(() => {
  // A sound that had to wait for this gesture would seem to be about it.
  waiting = null;
  audio ??= new AudioContext();
  start();
});

/** @param {(audio: AudioContext) => void} play */
export function withAudio(play) {
  if (!audio) return;
  waiting = play;
  playWhatWaits();
  start();
}
