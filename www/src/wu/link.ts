// The playground's state as the fields of a link. docs/playground.md lists them.

import { wuRead, wuSpell, type Word } from '../../wasm/algebra';
import { misspelled, oneOf, wholeNumber } from '../fields';

export const RANKS = [3, 4, 5] as const;
export type Rank = (typeof RANKS)[number];

export const FIELDS = ['n', 'prefix', 'nontrivial', 'seed', 'word'];
export const SEEDS = 2 ** 32;

export interface Settings {
  n: Rank;
  /** As it was typed. */
  prefix: string;
  nontrivial: boolean;
  seed: number;
}

export const DEFAULTS: Settings = { n: 3, prefix: '', nontrivial: false, seed: 0 };

/** The ranks for which the class can be computed, and so be asked for. */
export const hasClass = (n: Rank) => n <= 4;

export function writeLink({ n, prefix, nontrivial, seed }: Settings, word?: Word): URLSearchParams {
  const fields = new URLSearchParams({ n: String(n), prefix });
  if (nontrivial) fields.set('nontrivial', '1');
  if (seed !== DEFAULTS.seed) fields.set('seed', String(seed));
  if (word?.length) fields.set('word', wuSpell(word, n));
  return fields;
}

/** Throws an error that names the first bad field. */
export function readLink(fields: URLSearchParams): { settings: Settings; word?: Word } {
  const n = oneOf(fields, 'n', RANKS) ?? DEFAULTS.n;
  const nontrivial = oneOf(fields, 'nontrivial', [0, 1]) === 1;
  if (nontrivial && !hasClass(n)) throw new Error(`It asks for a non-trivial class, which is unknown for n = ${n}.`);
  const seed = wholeNumber(fields, 'seed', SEEDS) ?? DEFAULTS.seed;
  const settings = { n, prefix: fields.get('prefix') ?? '', nontrivial, seed };

  const text = fields.get('word');
  if (!text) return { settings };
  const { word, mistake } = wuRead(text, n);
  if (mistake) throw misspelled('word', mistake);
  return { settings, word };
}
