// How the element's box is divided: the strands, gutters for their numbers, and lanes for letters and moves.

import type { Orientation } from '../../../wasm/algebra';
import { clamp, LEAD, type Pair, type Scales } from './camera';
import type { Xy } from './gestures';

/** In em. */
const GUTTER = 1.5;
const LETTER_LANE = 1.7;
const MOVE_LANE = 4;
const LARGEST_SCALE = 3.9;
/** A braid is not shrunk below the first to fit, nor below the second when it has things to press. */
const READABLE_SCALE = 1.1;
const PRESSABLE_SCALE = 1.7;
/** For a braid that must be panned anyway. */
const COMFORTABLE_SCALE = 2.1;

export class Sheet {
  /** The part of the box that holds the strands. */
  readonly view: Pair;
  private readonly box: Pair;

  constructor(
    readonly size: Xy,
    readonly em: number,
    readonly orientation: Orientation,
    private readonly hasMoves: boolean,
  ) {
    this.box = this.upright ? [size[1], size[0]] : size;
    const lanes = LETTER_LANE + (hasMoves ? MOVE_LANE : 0);
    this.view = [Math.max(em, this.box[0] - 2 * GUTTER * em), Math.max(em, this.box[1] - lanes * em)];
  }

  get upright(): boolean {
    return this.orientation === 'vertical';
  }

  /** Takes pixels along and across the view to the box. A vertical braid is the horizontal one, turned. */
  get transform(): string {
    const [x, y] = this.place([0, 0]);
    return `translate(${x} ${y}) rotate(${this.upright ? -90 : 0})`;
  }

  /** The same, for one point. */
  place([along, across]: Pair): Xy {
    const inset = along + GUTTER * this.em;
    return this.upright ? [across, this.box[0] - inset] : [inset, across];
  }

  /** Takes a distance on the screen to one along and across. */
  unturn([x, y]: Xy): Pair {
    return this.upright ? [-y, x] : [x, y];
  }

  /** Takes an offset from the middle of the box to one from the middle of the view. */
  fromMiddle(offset: Xy): Pair {
    const [along, across] = this.unturn(offset);
    return [along, across + (this.box[1] - this.view[1]) / 2];
  }

  /** The middles of the two gutters, along. */
  get gutters(): Pair {
    return [(-GUTTER * this.em) / 2, this.view[0] + (GUTTER * this.em) / 2];
  }

  /** The middles of the lanes, across, when the strands reach as far as `edge`. */
  lanes(edge: number): { letters: number; moves: number } {
    const start = Math.min(edge, this.view[1]);
    return { letters: start + (LETTER_LANE / 2) * this.em, moves: start + (LETTER_LANE + 1.4) * this.em };
  }

  scales([length, breadth]: Pair, anchored: boolean): Scales {
    const [along, across] = [this.view[0] / (length + 2 * LEAD), this.view[1] / (breadth + 1)];
    const least = Math.min(along, across, LARGEST_SCALE * this.em);
    const readable = Math.min(READABLE_SCALE * this.em, across);
    const comfortable = Math.min(
      across,
      clamp(this.view[0] / 20, COMFORTABLE_SCALE * this.em, LARGEST_SCALE * this.em),
    );
    const fitting = least >= readable && !anchored ? least : comfortable;
    const floor = anchored || this.hasMoves ? PRESSABLE_SCALE * this.em : 0;
    return { least, fitting: Math.max(fitting, floor), most: 2 * LARGEST_SCALE * this.em, spacing: readable };
  }
}
