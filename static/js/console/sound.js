// A dealer's eyes are on the felt, so a refusal or a question is heard as well as seen.

const SETTING = "cutcard-console-muted";
const PITCHES = { refusal: 220, question: 660 };
const SECONDS = 0.18;

let audio = null;

export const isMuted = () => localStorage.getItem(SETTING) !== null;

export function toggleSound(session) {
  if (isMuted()) localStorage.removeItem(SETTING);
  else localStorage.setItem(SETTING, "yes");
  session.close();
}

export function sound(kind) {
  // A browser stays silent until its page has been touched.
  if (isMuted() || !navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: PITCHES[kind] });
  const fade = new GainNode(audio);
  fade.gain.setValueAtTime(0.25, audio.currentTime);
  fade.gain.linearRampToValueAtTime(0, audio.currentTime + SECONDS);
  tone.connect(fade).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + SECONDS);
}
