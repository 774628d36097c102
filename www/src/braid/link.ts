// The area's state as the fields of a link. docs/braid-page.md lists them.

import { BraidFilm, braidMethod, type Braid, type Orientation } from '../../wasm/algebra';
import { messageOf } from '../errors';
import { misspelled, oneOf, wholeNumber } from '../fields';
import { BASES, MAX_STRANDS, read, type Entry } from './entry';
import { OPENING } from './examples';

export const MODES = ['watch', 'play', 'build'] as const;
export const METHODS = ['auto', 'policy', 'exact', 'cancel', 'handle'] as const;
const ORIENTATIONS = ['horizontal', 'vertical'] as const;
/** The longest untangling that a search can give the page: `Film::MAX_MOVES`. */
const MAX_MOVES = 100_000;

export interface Settings {
  mode: (typeof MODES)[number];
  /** What the Untangle button uses. */
  method: (typeof METHODS)[number];
  orientation: Orientation;
  /** Whether the policy's preference is drawn. */
  preferences: boolean;
}

export const DEFAULTS: Settings = { mode: 'watch', method: 'auto', orientation: 'horizontal', preferences: false };

export interface Link {
  entry: Entry;
  settings: Settings;
  /** The moves of a search, and the name of its method. */
  moves?: BraidFilm;
  by?: string;
  /** The visitor's own moves. */
  played?: BraidFilm;
  /** How many moves of the film on show have been made. */
  step?: number;
}

export function writeLink({ entry, settings, moves, by, played, step }: Link): URLSearchParams {
  const changed = <Name extends keyof Settings>(name: Name) =>
    settings[name] === DEFAULTS[name] ? undefined : settings[name];
  const values = {
    word: entry.text,
    strands: entry.strands,
    base: entry.base,
    mode: changed('mode'),
    method: changed('method'),
    orientation: changed('orientation'),
    preferences: settings.preferences ? 1 : undefined,
    by,
    step,
    played: played?.steps ? played.script() : undefined,
    moves: moves?.script(),
  };
  return new URLSearchParams(
    Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]])),
  );
}

/** Replays the moves. Throws an error that names the first bad field. */
export function readLink(fields: URLSearchParams): Link {
  const strands = wholeNumber(fields, 'strands', MAX_STRANDS + 1);
  if (strands === 0) throw new Error('Its strands must be at least 1.');
  const entry = { text: fields.get('word') ?? OPENING.text, strands, base: oneOf(fields, 'base', BASES) };
  const { braid, mistake, needs_base } = read(entry);
  if (needs_base) throw new Error(`${misspelled('word', mistake).message} Give a base of 0 or 1.`);
  if (mistake) throw misspelled('word', mistake);
  const settings = {
    mode: oneOf(fields, 'mode', MODES) ?? DEFAULTS.mode,
    method: oneOf(fields, 'method', METHODS) ?? DEFAULTS.method,
    orientation: oneOf(fields, 'orientation', ORIENTATIONS) ?? DEFAULTS.orientation,
    preferences: oneOf(fields, 'preferences', [0, 1]) === 1,
  };
  const [moves, played, by] = [
    film(fields, 'moves', braid),
    film(fields, 'played', braid),
    fields.get('by') ?? undefined,
  ];
  if (by !== undefined && !braidMethod(by)) throw new Error('Its by must name a method, such as beam.');
  const shown = { watch: moves, play: played, build: undefined }[settings.mode];
  const most = shown?.steps ?? (settings.mode === 'watch' ? MAX_MOVES : 0);
  return { entry, settings, moves, by, played, step: wholeNumber(fields, 'step', most + 1) };
}

function film(fields: URLSearchParams, name: string, braid: Braid): BraidFilm | undefined {
  const script = fields.get(name);
  try {
    return script === null ? undefined : BraidFilm.fromScript(braid, script);
  } catch (cause) {
    throw new Error(`Its ${name} cannot be replayed: ${messageOf(cause)}.`, { cause });
  }
}
