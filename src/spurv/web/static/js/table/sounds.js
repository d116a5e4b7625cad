// Quiet sounds, made on the spot.

import { recall } from "../preferences.js";

/** @type {AudioContext | undefined} */
let audio;

// A browser allows sound only after a touch or a key, and iOS stops it again when the screen locks.
for (const gesture of ["pointerup", "touchend", "keydown"]) {
  addEventListener(gesture, () => resume((audio ??= new AudioContext())));
}
document.addEventListener("visibilitychange", () => audio && !document.hidden && resume(audio));

/** @param {AudioContext} context */
function resume(context) {
  if (context.state !== "running") context.resume().catch(() => {}); // the next touch tries again
}

/** For each sound, its tones as pitch, start, length and loudness. */
const SOUNDS = {
  tile: [[1900, 0, 0.03, 0.05], [620, 0, 0.05, 0.07]],
  call: [[523, 0, 0.25, 0.05], [784, 0.09, 0.35, 0.05]],
  asked: [[880, 0, 0.2, 0.03]],
  win: [[523, 0, 0.4, 0.05], [659, 0.1, 0.4, 0.05], [784, 0.2, 0.4, 0.05], [1047, 0.3, 0.7, 0.05]],
};

/** @param {keyof SOUNDS} name */
export function sound(name) {
  // Tones given to a stopped context would all sound together when it resumes.
  if (audio?.state !== "running" || !recall("sound", true)) return;
  for (const [frequency, delay, length, gain] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(gain, start).exponentialRampToValueAtTime(0.0005, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
