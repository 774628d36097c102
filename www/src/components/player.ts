// Moves a position through a sequence at a pace that the eye can follow.

import type { ReactiveController, ReactiveControllerHost } from 'lit';

const STEPS_PER_SECOND = 16;
/** A long sequence plays faster, so as to take no longer than this. */
const LONGEST_SECONDS = 6;

export class Player implements ReactiveController {
  private exact = 0;
  private end = 0;
  private frame: number | undefined;
  private waiting: (() => void)[] = [];

  constructor(private readonly host: ReactiveControllerHost) {
    host.addController(this);
  }

  get position(): number {
    return Math.floor(this.exact);
  }

  get playing(): boolean {
    return this.frame !== undefined;
  }

  /** Jumps to `position` and rests there. */
  seek(position: number): void {
    if (this.frame !== undefined) cancelAnimationFrame(this.frame);
    this.frame = undefined;
    this.exact = position;
    for (const resume of this.waiting.splice(0)) resume();
    this.host.requestUpdate();
  }

  /** Plays on to `end`, which a later call may move further. Jumps if the visitor wants less motion. */
  playTo(end: number): void {
    this.end = end;
    if (matchMedia('(prefers-reduced-motion: reduce)').matches) this.seek(end);
    else if (!this.playing) this.advanceFrom(performance.now());
  }

  /** Resolves once the player is at rest. */
  async rest(): Promise<void> {
    if (this.playing) await new Promise<void>((resume) => this.waiting.push(resume));
  }

  hostDisconnected(): void {
    this.seek(this.position);
  }

  private advanceFrom(then: number): void {
    this.frame = requestAnimationFrame((now) => {
      const pace = Math.max(STEPS_PER_SECOND, this.end / LONGEST_SECONDS);
      this.exact += (Math.max(0, now - then) / 1000) * pace;
      if (this.exact >= this.end) this.seek(this.end);
      else this.advanceFrom(now);
    });
    this.host.requestUpdate();
  }
}
