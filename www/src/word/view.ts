// What the four views have in common.

import type { Word, WordGroup } from '../../wasm/groups';
import type { Exports } from '../area';
import type { ModelChoice } from '../jobs/models';
import type { Settings } from './link';

/** Settings that can be read, and what they were read as. */
export interface Question {
  settings: Settings;
  group: WordGroup;
  left: Word;
  right: Word;
}

/** One question on the stage. A new one is made whenever the question changes. */
export interface View {
  readonly question: Question;
  /** The kind of network that it asks. */
  readonly kind: 'embedding' | 'length' | 'attack';
  /** The length and the pace of its player. */
  readonly steps: number;
  readonly stepsPerSecond: number;
  /** Its part of the link. */
  readonly fields: Record<string, string>;
  readonly exports: Exports;
  /** Starts the exact work. */
  prove(): void;
  /** Asks a network. It is called only once the exact work is done. */
  estimate(model: ModelChoice): Promise<void>;
  render(): unknown;
}

export function required<T>(result: T | undefined): T {
  if (result === undefined) throw new Error('The answer is not ready yet.');
  return result;
}
