import { createStore } from '../../api/store.ts';
import type { Tone } from '../tag.tsx';

const MUTE_KEY = 'lendonce-muted';
const VOLUME = 0.15;

/** Told apart without looking: rising is good, three pips need a look, a low buzz is a refusal. */
const TUNES: Record<Tone, { wave: OscillatorType; noteSeconds: number; hertz: number[] }> = {
  good: { wave: 'sine', noteSeconds: 0.08, hertz: [880, 1320] },
  info: { wave: 'sine', noteSeconds: 0.12, hertz: [740] },
  plain: { wave: 'triangle', noteSeconds: 0.08, hertz: [587, 587] },
  warn: { wave: 'triangle', noteSeconds: 0.12, hertz: [988, 740, 988] },
  bad: { wave: 'sawtooth', noteSeconds: 0.22, hertz: [196, 147] },
};

export const isMuted = createStore(localStorage.getItem(MUTE_KEY) === 'true');

export function toggleSound() {
  isMuted.set(!isMuted.get());
  localStorage.setItem(MUTE_KEY, String(isMuted.get()));
}

let audio: AudioContext | undefined;

export function sound(tone: Tone) {
  if (isMuted.get()) return;
  audio ??= new AudioContext();
  void audio.resume();
  const { wave, noteSeconds, hertz } = TUNES[tone];
  for (const [index, frequency] of hertz.entries()) {
    const start = audio.currentTime + index * noteSeconds;
    const note = new OscillatorNode(audio, { type: wave, frequency });
    const loudness = new GainNode(audio, { gain: VOLUME });
    loudness.gain.setTargetAtTime(0, start + noteSeconds * 0.7, noteSeconds / 10);
    note.connect(loudness).connect(audio.destination);
    note.start(start);
    note.stop(start + noteSeconds);
  }
}
