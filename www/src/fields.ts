// Reads the fields of a link or a widget. Each reader throws an error that names a bad field.

import type { Mistake } from '../wasm/algebra';

/** A seed is below this. */
export const SEEDS = 2 ** 32;

/** `undefined` if the field is absent. */
export function oneOf<T extends string | number>(fields: URLSearchParams, name: string, options: readonly T[]) {
  const text = fields.get(name);
  const option = options.find((candidate) => String(candidate) === text);
  if (text !== null && option === undefined) throw new Error(`Its ${name} must be one of ${options.join(', ')}.`);
  return option;
}

/** `undefined` if the field is absent. */
export function wholeNumber(fields: URLSearchParams, name: string, below: number): number | undefined {
  const text = fields.get(name);
  if (text === null) return undefined;
  if (!/^\d+$/.test(text) || Number(text) >= below) throw new Error(`Its ${name} must be a whole number below ${below}.`);
  return Number(text);
}

export function misspelled(name: string, { start, message }: Mistake): Error {
  return new Error(`Its ${name} goes wrong at character ${start + 1}: ${message}.`);
}
