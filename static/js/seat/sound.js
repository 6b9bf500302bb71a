// A few quiet tones, made here, so there is nothing to download.

import { withAudio } from "../table/audio.js";
import { toCents } from "../table/formats.js";
import { outcomeOf } from "./outcome.js";
import { ownBoxes } from "./own_bets.js";
import { takesBets } from "./phase.js";
import { settings } from "./settings.js";
import { isOwnTurn } from "./status.js";

// Pitches in hertz, played in turn, and each one's length in seconds.
const SOUNDS = {
  chip: [[2400, 1900], 0.03],
  card: [[320], 0.05],
  turn: [[660, 880], 0.14],
  win: [[523, 659, 784, 1047], 0.11],
};
const VOLUME = 0.07;

function play(name) {
  if (settings.sound) withAudio((audio) => playTones(audio, SOUNDS[name]));
}

/** @param {AudioContext} audio */
function playTones(audio, [pitches, length]) {
  for (const [index, frequency] of pitches.entries()) {
    const start = audio.currentTime + index * length;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const loudness = new GainNode(audio);
    loudness.gain.setValueAtTime(VOLUME, start);
    loudness.gain.exponentialRampToValueAtTime(0.001, start + length * 2);
    tone.connect(loudness).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length * 2);
  }
}

/** @param {View} view */
const cardCount = ({ felt }) =>
  ownBoxes(felt).flatMap((box) => box.hands.flatMap((hand) => hand.cards)).length;
// Getting part of a stake back is no win, and does not sound like one.
/** @param {View} view */
const hasWon = ({ felt }) => toCents(outcomeOf(felt)?.net) > 0;
/** @param {View} view */
const isAsked = (view) => isOwnTurn(view) || Boolean(view.seat.insurance);
/** @param {View} view */
const betsOf = (view) => JSON.stringify(view.seat.bets);

/** @param {View} view */
export function soundChanges(before, view) {
  if (hasWon(view) && !hasWon(before)) play("win");
  else if (isAsked(view) && !isAsked(before)) play("turn");
  else if (cardCount(view) > cardCount(before)) play("card");
  else if (takesBets(view) && betsOf(view) !== betsOf(before)) play("chip");
}
