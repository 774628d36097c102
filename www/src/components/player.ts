// Moves a position through a sequence at a pace that the eye can follow.

import type { ReactiveController, ReactiveControllerHost } from 'lit';

export const prefersStillness = () => matchMedia('(prefers-reduced-motion: reduce)').matches;

export interface PlayerOptions {
  /** The number of steps in the sequence on show. */
  length: () => number;
  stepsPerSecond: number;
  /** A long sequence plays faster, so as to take no longer than this. */
  longestSeconds: number;
  /** Called when the visitor has moved the position and it has come to rest. */
  moved?: () => void;
}

export class Player implements ReactiveController {
  /** The position with its fraction: 2.5 is half-way through the third step. */
  exact = 0;
  private end = 0;
  private stepping = false;
  private touched = false;
  private frame: number | undefined;
  private waiting: (() => void)[] = [];

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly options: PlayerOptions,
  ) {
    host.addController(this);
  }

  get length(): number {
    return this.options.length();
  }

  get position(): number {
    return Math.floor(this.exact);
  }

  /** In motion, if only for one step. */
  get playing(): boolean {
    return this.frame !== undefined;
  }

  /** Playing on, rather than taking a step. */
  get running(): boolean {
    return this.playing && !this.stepping;
  }

  /** Jumps to `position` and rests there. */
  seek(position: number): void {
    if (this.frame !== undefined) cancelAnimationFrame(this.frame);
    this.frame = undefined;
    this.stepping = this.touched = false;
    this.exact = position;
    for (const resume of this.waiting.splice(0)) resume();
    this.host.requestUpdate();
  }

  /** Plays on or back to `end`, which a later call may move. Jumps if the visitor wants less motion. */
  playTo(end: number): void {
    this.end = end;
    this.stepping = false;
    if (prefersStillness()) this.arrive();
    else if (!this.playing) this.advanceFrom(performance.now());
  }

  replay(): void {
    this.seek(0);
    this.playTo(this.length);
  }

  /** The visitor's jump. */
  scrub(position: number): void {
    this.seek(position);
    this.options.moved?.();
  }

  /** The visitor's step. Quick presses add up. */
  step(count: number): void {
    const from = this.playing && this.stepping ? this.end : count > 0 ? this.position : Math.ceil(this.exact);
    this.touched = true;
    this.playTo(Math.max(0, Math.min(this.length, from + count)));
    this.stepping = this.playing;
  }

  pause(): void {
    if (this.playing) this.scrub(Math.round(this.exact));
  }

  /** The visitor's play or pause. */
  toggle(): void {
    if (this.running) {
      this.pause();
      return;
    }
    if (this.position >= this.length) this.seek(0);
    this.touched = true;
    this.playTo(this.length);
  }

  /** Resolves once the player is at rest. */
  async rest(): Promise<void> {
    if (this.playing) await new Promise<void>((resume) => this.waiting.push(resume));
  }

  hostDisconnected(): void {
    this.seek(this.position);
  }

  private arrive(): void {
    if (this.touched) this.scrub(this.end);
    else this.seek(this.end);
  }

  private advanceFrom(then: number): void {
    this.frame = requestAnimationFrame((now) => {
      const { stepsPerSecond, longestSeconds } = this.options;
      const left = this.end - this.exact;
      const pace = this.stepping
        ? stepsPerSecond * Math.max(1, Math.abs(left))
        : Math.max(stepsPerSecond, this.length / longestSeconds);
      const stride = (Math.max(0, now - then) / 1000) * pace;
      if (stride >= Math.abs(left)) {
        this.arrive();
      } else {
        this.exact += Math.sign(left) * stride;
        this.advanceFrom(now);
      }
    });
    this.host.requestUpdate();
  }
}
