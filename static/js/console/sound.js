// A dealer's eyes are on the felt, so a refusal or a question is heard as well as seen.

import { withAudio } from "../table/audio.js";

const SETTING = "cutcard-console-muted";
const PITCHES = { refusal: 220, question: 660 };
const SECONDS = 0.18;

export const isMuted = () => localStorage.getItem(SETTING) !== null;

export function toggleSound(session) {
  if (isMuted()) localStorage.removeItem(SETTING);
  else localStorage.setItem(SETTING, "yes");
  session.close();
}

export function sound(kind) {
  if (!isMuted()) withAudio((audio) => beep(audio, PITCHES[kind]));
}

/** @param {AudioContext} audio */
function beep(audio, frequency) {
  const tone = new OscillatorNode(audio, { type: "triangle", frequency });
  const fade = new GainNode(audio);
  fade.gain.setValueAtTime(0.25, audio.currentTime);
  fade.gain.linearRampToValueAtTime(0, audio.currentTime + SECONDS);
  tone.connect(fade).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + SECONDS);
}
