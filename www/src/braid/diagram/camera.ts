// Which part of a braid is in view, and how large. Lengths on the screen are in pixels.

/** A length along the braid, and one across it. */
export type Pair = readonly [along: number, across: number];

export interface Scales {
  /** To show the whole braid, to show it well, and the largest. */
  least: number;
  fitting: number;
  most: number;
  /** The strands come no closer than this. */
  spacing: number;
}

const GLIDE_SECONDS = 0.18;
/** After the visitor pans, the camera leaves the moves alone for this long. */
const HOLD_MILLISECONDS = 2500;
/** The letters of straight strand that can be seen before the word and after it. */
export const LEAD = 1;

export const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

export class Camera {
  /** Pixels for each letter. */
  scale = 0;
  /** The place in the braid that is in the middle of the view. */
  centre: Pair = [0, 0];
  /** The visitor's own scale, which replaces the one that fits. */
  private zoom?: number;
  private scales: Scales = { least: 0, fitting: 0, most: Infinity, spacing: 0 };
  private target?: number;
  private heldUntil = 0;
  private then?: number;
  private view: Pair = [0, 0];
  private extent: Pair = [0, 0];

  /** Pixels between neighbouring strands. Seen from far away, a braid is a ribbon and not a thread. */
  get spacing(): number {
    return Math.max(this.scale, this.scales.spacing);
  }

  get zoomed(): boolean {
    return this.zoom !== undefined;
  }

  /** How far the centre can move each way from the middle of the braid. */
  get slack(): Pair {
    const slack = (axis: 0 | 1, margin: number) => this.extent[axis] / 2 + margin - this.view[axis] / this.scale / 2;
    return [Math.max(0, slack(0, LEAD)), Math.max(0, slack(1, 0.5))];
  }

  /** How far along the centre is from the middle of the braid. */
  get offset(): number {
    return this.centre[0] - this.extent[0] / 2;
  }

  /** The stretch of the braid that is in view. */
  get window(): [number, number] {
    const half = this.view[0] / this.scale / 2;
    return [this.centre[0] - half, this.centre[0] + half];
  }

  /** Pixels from the corner of the view to a place in the braid. */
  project([along, across]: Pair): Pair {
    const { view, centre, scale } = this;
    return [view[0] / 2 + (along - centre[0]) * scale, view[1] / 2 + (across - centre[1]) * this.spacing];
  }

  /** Moves towards where it should be, in one jump unless it may `glide`. True if it has further to go. */
  settle(view: Pair, extent: Pair, scales: Scales, glide: boolean): boolean {
    const now = performance.now();
    const seconds = this.then === undefined ? 1 / 60 : (now - this.then) / 1000;
    const resized = view[0] !== this.view[0];
    const share = glide && !resized ? 1 - Math.exp(-seconds / GLIDE_SECONDS) : 1;
    const start = this.scale > 0 ? Math.max(-LEAD, this.window[0]) : -LEAD;
    [this.view, this.extent, this.scales] = [view, extent, scales];

    const wanted = this.zoom ?? scales.fitting;
    this.scale += (wanted - this.scale) * share;
    if (Math.abs(wanted / this.scale - 1) < 0.002) this.scale = wanted;
    if (resized) this.centre = [start + view[0] / this.scale / 2, this.centre[1]];
    const target = this.within([this.target ?? this.centre[0], 0])[0];
    this.centre = this.within([this.centre[0] + (target - this.centre[0]) * share, this.centre[1]]);
    if (Math.abs(target - this.centre[0]) * this.scale < 0.5) this.target = undefined;

    const moving = this.target !== undefined || this.scale !== wanted;
    this.then = moving ? now : undefined;
    return moving;
  }

  /** Heads for `along` if that is near the edge of the view, or beyond it. */
  follow(along: number): void {
    const distance = Math.abs(along - (this.target ?? this.centre[0])) * this.scale;
    if (performance.now() >= this.heldUntil && distance > this.view[0] * 0.35) this.target = along;
  }

  /** Brings `place` into view at once, moving no further than it must. */
  reveal(place: Pair): void {
    const near = (axis: 0 | 1) => {
      const reach = Math.max(0, this.view[axis] / this.scale / 2 - 1);
      return clamp(this.centre[axis], place[axis] - reach, place[axis] + reach);
    };
    this.target = undefined;
    this.centre = this.within([near(0), near(1)]);
  }

  /** Drags the braid by `pixels`. */
  pan(pixels: Pair): void {
    this.target = undefined;
    this.heldUntil = performance.now() + HOLD_MILLISECONDS;
    this.centre = this.within([this.centre[0] - pixels[0] / this.scale, this.centre[1] - pixels[1] / this.scale]);
  }

  /** Magnifies the braid about the point that is `offset` pixels from the middle of the view. */
  magnify(factor: number, offset: Pair = [0, 0]): void {
    const scale = clamp(this.scale * factor, this.scales.least, this.scales.most);
    const shift = 1 - scale / this.scale;
    this.zoom = this.scale = scale;
    this.pan([offset[0] * shift, offset[1] * shift]);
  }

  /** Shows the whole braid, or goes back to the scale that fits. */
  toggleWhole(): void {
    this.zoom = this.zoomed ? undefined : this.scales.least;
  }

  private within(centre: Pair): Pair {
    const { slack, extent } = this;
    const near = (axis: 0 | 1) => clamp(centre[axis], extent[axis] / 2 - slack[axis], extent[axis] / 2 + slack[axis]);
    return [near(0), near(1)];
  }
}
