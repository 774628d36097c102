// Keeps the network's estimate of the next letter up with the letters that have been read.

import type { ReactiveController } from 'lit';

import type { Prediction } from '../../wasm/cpu';
import type { AreaElement } from '../area';
import { messageOf } from '../errors';
import type { Workbench } from './workbench';

/** It asks one question at a time, so a slow backend skips positions and builds no queue. */
export class Adviser implements ReactiveController {
  /** False until the visitor has asked for a network, because that downloads one. */
  started = false;
  prediction?: Prediction;
  problem?: string;
  /** The answer on show is to an earlier question. */
  asking = false;
  private asked?: string;

  constructor(
    private readonly host: AreaElement,
    private readonly workbench: Workbench,
  ) {
    host.addController(this);
  }

  /** Also asks again after a failure. */
  start(): void {
    this.started = true;
    this.asked = this.problem = undefined;
    this.host.requestUpdate();
  }

  hostUpdate(): void {
    const { view, word, player, model, settings, stale, task } = this.workbench;
    if (this.prediction?.next.length !== 2 * settings.n + 1) this.prediction = undefined;
    if (!this.started || this.asking || view !== 'residuals' || stale || task.busy || task.problem) return;
    if (this.problem && player.playing) return;
    const read = word.slice(0, player.position);
    const question = [typeof model === 'string' ? model : model.key, this.host.backend, settings.nontrivial, read].join(' ');
    if (question === this.asked) return;
    [this.asked, this.asking] = [question, true];
    const answer = (prediction?: Prediction, problem?: string) => {
      [this.prediction, this.problem, this.asking] = [prediction, problem, false];
      this.host.requestUpdate();
    };
    this.workbench.predict(read).then(answer, (error: unknown) => answer(undefined, messageOf(error)));
  }
}
