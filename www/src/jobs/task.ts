// One piece of long work at a time, as a component sees it. `progress` and `failure` draw it.

import type { ReactiveController, ReactiveControllerHost } from 'lit';

import { messageOf } from '../errors';
import type { InputOf, JobName, OutputOf } from './catalogue';
import type { Backend, ExactTier, Tier } from './protocol';
import { run, type Phase, type RunOptions } from './run';

export type TaskHost = ReactiveControllerHost & EventTarget & { backend?: Backend; exact?: ExactTier };

export class Task implements ReactiveController {
  /** Absent when there is no work. */
  phase?: Phase;
  fraction?: number;
  /** Where the latest job ran, or is running. */
  tier: Tier = 'algebra';
  /** Why the latest job failed. */
  problem?: string;
  private stop?: AbortController;

  constructor(private readonly host: TaskHost) {
    host.addController(this);
  }

  get busy(): boolean {
    return this.phase !== undefined;
  }

  /** Cancels the job before it. Never rejects: gives `undefined` if the job fails or is cancelled. */
  async run<Name extends JobName>(
    job: Name,
    input: InputOf<Name>,
    options: Pick<RunOptions<Name>, 'model' | 'heavy' | 'onUpdate'> = {},
  ): Promise<OutputOf<Name> | undefined> {
    this.cancel();
    const { signal } = (this.stop = new AbortController());
    const cancelled = new Promise<undefined>((resolve) => signal.addEventListener('abort', () => resolve(undefined)));
    const change = (changes: Partial<Task>) => {
      if (signal.aborted) return false;
      Object.assign(this, changes);
      this.host.requestUpdate();
      return true;
    };
    const work = run(job, input, {
      ...options,
      backend: this.host.backend,
      exact: this.host.exact,
      signal,
      onPhase: (phase, tier) => change({ phase, tier }),
      onUpdate: (update, fraction) => {
        if (change({ fraction })) options.onUpdate?.(update, fraction);
      },
    });
    try {
      const output = await Promise.race([work, cancelled]);
      return change({ phase: undefined }) ? output : undefined;
    } catch (error) {
      const detail = messageOf(error);
      if (change({ phase: undefined, problem: detail })) this.host.dispatchEvent(new CustomEvent('area-error', { detail }));
      return undefined;
    }
  }

  /** Stops the work, and clears the problem. */
  cancel(): void {
    this.stop?.abort();
    this.stop = this.phase = this.fraction = this.problem = undefined;
    this.host.requestUpdate();
  }

  hostDisconnected(): void {
    this.cancel();
  }
}
