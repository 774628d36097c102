// What the visitor has written, and how the algebra reads it.

import { braidRead, type BraidReading } from '../../wasm/algebra';

export const BASES = ['0', '1'] as const;

/** More could not be told apart on a screen. */
export const MAX_STRANDS = 32;

export interface Entry {
  text: string;
  /** Absent for as few as the word needs. */
  strands?: number;
  /** Whether `s1` is the second generator, as in Sage, or the first. */
  base?: (typeof BASES)[number];
}

export function read({ text, strands, base }: Entry): BraidReading {
  const reading = braidRead(text.trim() === '' ? '[]' : text, strands, base);
  if (reading.mistake) {
    // The command line's flags are controls here.
    const { message, help } = reading.mistake;
    const plain = (clause: string) =>
      clause.replace('--strands', 'the number of strands').replace('--base', 'counting from');
    const advice = reading.needs_base ? 'choose one below' : help && plain(help);
    return { ...reading, mistake: { ...reading.mistake, message: plain(message), help: advice } };
  }
  if (reading.braid.strands <= MAX_STRANDS) return reading;
  const message = `this braid has ${reading.braid.strands} strands, and the page draws at most ${MAX_STRANDS}`;
  return { mistake: { message, help: 'the command line takes more', start: 0, end: text.length }, needs_base: false };
}
