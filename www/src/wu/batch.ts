// A batch of the network's attempts at one prefix, and as many of the greedy search's.

import { wuGreedy, wuTally, type Word, type WuAttempt, type WuTally } from '../../wasm/algebra';
import { BATCH, type Settings } from './link';
import type { Origin } from './verdict';

/** Attempts are numbered from 0, the network's first. */
export class Batch {
  readonly network: WuTally;
  readonly greedy: WuTally;
  /** The attempt that was chosen when the batch was last in view. */
  chosen = 0;

  /** `ran` says where the network ran. It is absent for words from a link, which cannot vouch for them. */
  constructor(
    words: Word[],
    prefix: Word,
    { n, seed }: Settings,
    readonly ran?: string,
  ) {
    this.network = wuTally(words, prefix, n);
    this.greedy = wuGreedy(prefix, n, BATCH, seed);
  }

  attempt(index: number): WuAttempt {
    const attempt = index < BATCH ? this.network.attempts[index] : this.greedy.attempts[index - BATCH];
    if (!attempt) throw new RangeError(`A batch has no attempt ${index}.`);
    return attempt;
  }

  origin(index: number): Origin {
    return index >= BATCH ? 'greedy' : this.ran ? 'network' : 'link';
  }
}
