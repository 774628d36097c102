// The playground's state as the fields of a link. docs/wu-page.md lists them.

import { wuRead, wuSpell, type Word } from '../../wasm/algebra';
import { misspelled, oneOf, SEEDS, wholeNumber } from '../fields';
import { hasClass, RANKS, upTo, type Rank } from './rank';

export const VIEWS = ['residuals', 'braid', 'batch'] as const;
export type View = (typeof VIEWS)[number];

/** The attempts in a batch. */
export const BATCH = 100;

export interface Settings {
  n: Rank;
  /** As it was typed. */
  prefix: string;
  nontrivial: boolean;
  seed: number;
}

export const DEFAULTS: Settings = { n: 3, prefix: '', nontrivial: false, seed: 0 };

export interface Link {
  settings: Settings;
  view: View;
  word?: Word;
  /** The strand that is removed from the word's braid. */
  strand?: number;
  /** The player's position, unless it is where the view rests. */
  step?: number;
  /** The network's side of a batch. The greedy side follows from the seed. */
  attempts?: Word[];
}

export const beginsWith = (word: Word, prefix: Word) => prefix.every((letter, at) => letter === word[at]);

export function writeLink({ settings: { n, prefix, nontrivial, seed }, view, word, strand, step, attempts }: Link): URLSearchParams {
  const fields = new URLSearchParams({ n: String(n), prefix });
  if (nontrivial) fields.set('nontrivial', '1');
  if (seed !== DEFAULTS.seed) fields.set('seed', String(seed));
  if (view !== VIEWS[0]) fields.set('view', view);
  if (strand !== undefined) fields.set('strand', String(strand));
  if (step !== undefined) fields.set('step', String(step));
  if (word?.length) fields.set('word', wuSpell(word, n));
  if (attempts) fields.set('attempts', attempts.map((attempt) => wuSpell(attempt, n)).join(','));
  return fields;
}

/** Throws an error that names the first bad field. */
export function readLink(fields: URLSearchParams): Link {
  const n = oneOf(fields, 'n', RANKS) ?? DEFAULTS.n;
  const nontrivial = oneOf(fields, 'nontrivial', [0, 1]) === 1;
  if (nontrivial && !hasClass(n)) throw new Error(`It asks for a non-trivial class, which is unknown for n = ${n}.`);
  const seed = wholeNumber(fields, 'seed', SEEDS) ?? DEFAULTS.seed;
  const settings = { n, prefix: fields.get('prefix') ?? '', nontrivial, seed };
  const strand = oneOf(fields, 'strand', upTo(n + 1));
  const [word, attempts] = [fields.get('word'), fields.get('attempts')];
  return {
    settings,
    view: oneOf(fields, 'view', VIEWS) ?? (strand ? 'braid' : VIEWS[0]),
    word: word ? readWord('word', word, n) : undefined,
    strand,
    step: wholeNumber(fields, 'step', Number.MAX_SAFE_INTEGER),
    attempts: attempts ? readAttempts(attempts, settings) : undefined,
  };
}

function readWord(name: string, text: string, n: Rank): Word {
  const { word, mistake } = wuRead(text, n);
  if (mistake) throw misspelled(name, mistake);
  return word;
}

function readAttempts(list: string, { n, prefix }: Settings): Word[] {
  const texts = list.split(',');
  if (texts.length !== BATCH) throw new Error(`Its attempts must be ${BATCH} words with commas between, not ${texts.length}.`);
  const start = readWord('prefix', prefix, n);
  return texts.map((text, index) => {
    const word = readWord(`attempt ${index + 1}`, text, n);
    if (!beginsWith(word, start)) throw new Error(`Its attempt ${index + 1} does not begin with its prefix.`);
    return word;
  });
}
