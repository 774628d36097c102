// A word's braid, and what becomes of it without a strand.

import { BraidFilm, wuBraid, wuCheck, wuResiduals, wuUnravel, type Braid, type Word, type WuCheck } from '../../wasm/algebra';
import { messageOf } from '../errors';
import type { Rank } from './rank';

export class Unravelling {
  readonly braid: Braid;
  readonly check: WuCheck;
  readonly residuals: Word[];
  /** The removal, and then the moves, replayed. Absent if the braid is too long to show, and `problem` says so. */
  readonly film?: BraidFilm;
  readonly problem?: string;

  constructor(
    word: Word,
    n: Rank,
    readonly strand?: number,
  ) {
    this.braid = wuBraid(word, n);
    this.check = wuCheck(word, n);
    this.residuals = wuResiduals(word, n);
    try {
      this.film = strand ? BraidFilm.removing(this.braid, strand, wuUnravel(word, n, strand)) : new BraidFilm(this.braid, []);
    } catch (error) {
      this.problem = messageOf(error);
    }
  }

  /** The braid after `steps` steps. */
  after(steps: number): Braid {
    return steps > 0 && this.film ? { word: this.film.wordAfter(steps), strands: this.braid.strands - 1 } : this.braid;
  }

  /** The same, but the whole braid once nothing is left to draw. */
  pictured(steps: number): Braid {
    const rest = this.after(steps);
    return rest.word.length > 0 ? rest : this.braid;
  }
}
