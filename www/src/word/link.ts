// The area's state as the fields of a link. docs/word-page.md lists them.

import { wordGroup, wordRead, type Message, type Variant, type Word, type WordGroup } from '../../wasm/groups';
import { misspelled, oneOf, SEEDS, wholeNumber } from '../fields';

export const VIEWS = ['equal', 'length', 'attack', 'map'] as const;
export const VARIANTS = ['paper', 'hard'] as const;
export const NOISES = [20, 100, 1000] as const;
export const GENERATORS = ['five', 'all'] as const;

export type ViewName = (typeof VIEWS)[number];

/** The group and the words are as they were typed. */
export interface Settings {
  view: ViewName;
  group: string;
  left: string;
  right: string;
  variant: Variant;
  noise: (typeof NOISES)[number];
  /** Which of artin101's generators the words of a map use. */
  generators: (typeof GENERATORS)[number];
  seed: number;
  /** The attack's words. Without them, `bit` is encrypted from the seed. */
  message?: Message;
  bit: number;
}

export const DEFAULTS: Settings = {
  view: 'equal',
  group: 'bs12',
  left: 'a^11 b',
  right: 'b^2 a^3 b^-2 a^-1 b',
  variant: 'paper',
  noise: 100,
  generators: 'five',
  seed: 0,
  bit: 1,
};

/** Two words to begin with in any group. */
export function starters({ text, names }: WordGroup): Pick<Settings, 'left' | 'right'> {
  if (text === DEFAULTS.group) return { left: DEFAULTS.left, right: DEFAULTS.right };
  const [first = '', second = first] = names.map((name) => name.normalize('NFKC'));
  return { left: `${first} ${second} ${first}`, right: `${second} ${first} ${second}` };
}

/** `U = V` as its sides. A single word has no second. */
export function sides(text: string): [string, string?] {
  const sign = text.indexOf('=');
  return sign < 0 ? [text] : [text.slice(0, sign).trim(), text.slice(sign + 1).trim()];
}

/** Throws an error that names the first bad field. */
export function readLink(fields: URLSearchParams): Settings {
  const text = fields.get('group') ?? DEFAULTS.group;
  const { group, mistake } = wordGroup(text);
  if (mistake) throw misspelled('group', mistake);
  const read = (name: string, spelling = fields.get(name) ?? ''): Word => {
    const reading = wordRead(text, spelling);
    if (reading.mistake) throw misspelled(name, reading.mistake);
    return reading.word;
  };

  const word = fields.get('word');
  const [left, right] = sides(word ?? '');
  const settings: Settings = {
    ...DEFAULTS,
    ...starters(group),
    group: text,
    view: oneOf(fields, 'view', VIEWS) ?? (word !== null && right === undefined ? 'length' : 'equal'),
    variant: oneOf(fields, 'variant', VARIANTS) ?? DEFAULTS.variant,
    noise: oneOf(fields, 'noise', NOISES) ?? DEFAULTS.noise,
    generators: oneOf(fields, 'generators', GENERATORS) ?? DEFAULTS.generators,
    seed: wholeNumber(fields, 'seed', SEEDS) ?? DEFAULTS.seed,
  };
  if (word === null) return settings;
  if (settings.view === 'attack') {
    if (!fields.has('key0') || !fields.has('key1')) throw new Error('Its word is a ciphertext, and needs key0 and key1.');
    return { ...settings, message: { keys: [read('key0'), read('key1')], ciphertext: read('word') } };
  }
  if (settings.view === 'length' && right !== undefined) throw new Error('Its word is an equation, and a length is that of one word.');
  read('word', left);
  read('word’s right side', right ?? '');
  return { ...settings, left, right: right ?? '1' };
}
