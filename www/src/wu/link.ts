// The playground's state as the fields of a link. docs/playground.md lists them.

import { read, spell, type Word } from '../../wasm/algebra';
import { BACKENDS, type Backend } from '../inference/protocol';

export const RANKS = [3, 4, 5] as const;
export type Rank = (typeof RANKS)[number];

export const FIELDS = ['n', 'prefix', 'nontrivial', 'backend', 'seed', 'word'];
export const SEEDS = 2 ** 32;
/** Far above any word that the page takes, however it is spelled. */
const LONGEST_FIELD = 100_000;

export interface Settings {
  n: Rank;
  /** As it was typed. */
  prefix: string;
  nontrivial: boolean;
  /** Absent until the visitor chooses. */
  backend?: Backend;
  seed: number;
}

export const DEFAULTS: Settings = { n: 3, prefix: '', nontrivial: false, seed: 0 };

/** The ranks for which the class can be computed, and so be asked for. */
export const hasClass = (n: Rank) => n <= 4;

export function writeLink({ n, prefix, nontrivial, backend, seed }: Settings, word?: Word): URLSearchParams {
  const fields = new URLSearchParams({ n: String(n), prefix });
  if (nontrivial) fields.set('nontrivial', '1');
  if (backend) fields.set('backend', backend);
  if (seed !== DEFAULTS.seed) fields.set('seed', String(seed));
  if (word?.length) fields.set('word', spell(word, n));
  return fields;
}

/** Throws an error that names the first bad field. */
export function readLink(fields: URLSearchParams): { settings: Settings; word?: Word } {
  const long = FIELDS.find((name) => (fields.get(name) ?? '').length > LONGEST_FIELD);
  if (long) throw new Error(`Its ${long} is too long: the limit is ${LONGEST_FIELD} characters.`);

  const n = oneOf(fields, 'n', RANKS) ?? DEFAULTS.n;
  const nontrivial = oneOf(fields, 'nontrivial', [0, 1]) === 1;
  if (nontrivial && !hasClass(n)) throw new Error(`It asks for a non-trivial class, which is unknown for n = ${n}.`);
  const backend = oneOf(fields, 'backend', Object.keys(BACKENDS) as Backend[]);
  const seed = fields.get('seed') ?? String(DEFAULTS.seed);
  if (!/^\d+$/.test(seed) || Number(seed) >= SEEDS) {
    throw new Error(`Its seed must be a whole number below ${SEEDS}.`);
  }
  const settings = { n, prefix: fields.get('prefix') ?? '', nontrivial, backend, seed: Number(seed) };

  const text = fields.get('word');
  if (!text) return { settings };
  const { word, mistake } = read(text, n);
  if (mistake) throw new Error(`Its word goes wrong at character ${mistake.start + 1}: ${mistake.message}.`);
  return { settings, word };
}

function oneOf<T extends string | number>(fields: URLSearchParams, name: string, options: readonly T[]) {
  const text = fields.get(name);
  const option = options.find((candidate) => String(candidate) === text);
  if (text !== null && option === undefined) throw new Error(`Its ${name} must be one of ${options.join(', ')}.`);
  return option;
}
