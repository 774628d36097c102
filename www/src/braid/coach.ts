// What the agent says of the braid on show: a hint when it is asked, and its preference among the moves.

import type { ReactiveController } from 'lit';

import { BraidFilm, braidWithNetwork, type Braid, type Untangling } from '../../wasm/algebra';
import type { Preferences } from '../../wasm/cpu';
import type { AreaElement } from '../area';
import type { ModelChoice } from '../jobs/models';
import { Task } from '../jobs/task';
import type { Workbench } from './workbench';

/** From this many crossings on, a beam search is enough work for a GPU. */
const HEAVY_CROSSINGS = 40;

export const usesNetwork = (method?: string) => method === 'beam' || method === 'policy';

/** Untangles `braid` as the command line does. Without a `model`, `auto` leaves out the network. */
export async function search(
  task: Task,
  braid: Braid,
  method: string,
  model?: ModelChoice,
): Promise<Untangling | undefined> {
  const ours = model && braidWithNetwork(braid, method);
  if (ours) {
    const heavy = ours === 'beam' && braid.word.length >= HEAVY_CROSSINGS;
    const found = await task.run('braidUntangle', { braid, method: ours }, { model, heavy });
    if (!found || found.solved || method !== 'auto') return found;
  }
  return task.run('braidSearch', { braid, method });
}

/** An answer counts only while the braid that it is about is on show. */
interface About<Answer> {
  braid: Braid;
  model?: ModelChoice;
  answer?: Answer;
}

export class Coach implements ReactiveController {
  readonly hinting: Task;
  readonly rating: Task;
  private hinted?: About<Untangling>;
  /** What is left of the last hint once it is taken. Keeping to it means that hints never go round in a circle. */
  private plan?: Untangling;
  private rated?: About<Preferences>;

  constructor(
    private readonly host: AreaElement,
    private readonly workbench: Workbench,
  ) {
    this.hinting = new Task(host);
    this.rating = new Task(host);
    host.addController(this);
  }

  get model(): ModelChoice {
    return this.host.ownModel ?? 'braid';
  }

  /** Whether there is a move to recommend. */
  get useful(): boolean {
    const { reading, subject, settings, current } = this.workbench;
    return !reading.mistake && subject.check.trivial && settings.mode !== 'build' && current.word.length > 0;
  }

  /** An untangling of the braid on show, whose first move is the hint. */
  get hint(): Untangling | undefined {
    return this.hinted?.braid === this.workbench.current ? this.hinted.answer : undefined;
  }

  get preferences(): Preferences | undefined {
    return this.workbench.settings.preferences && this.rated?.braid === this.workbench.current
      ? this.rated.answer
      : undefined;
  }

  async askForHint(): Promise<void> {
    const asked: About<Untangling> = (this.hinted = { braid: this.workbench.current });
    const { plan } = this;
    const onCourse = plan?.strands === asked.braid.strands && plan.word.join() === asked.braid.word.join();
    const hint = (asked.answer = onCourse ? plan : await search(this.hinting, asked.braid, 'auto', this.model));
    if (hint) {
      const word = new BraidFilm(hint, hint.moves.slice(0, 1)).wordAfter(1);
      this.plan = { ...hint, word, moves: hint.moves.slice(1) };
    }
    this.host.requestUpdate();
  }

  hostUpdated(): void {
    const { settings, player } = this.workbench;
    if (this.hinted && this.hinted.braid !== this.workbench.current) {
      this.hinted = undefined;
      this.hinting.cancel();
    }
    if (!settings.preferences || player.running || !this.useful) {
      if (this.rated) this.rating.cancel();
      this.rated = undefined;
    } else if (this.rated?.braid !== this.workbench.current || this.rated.model !== this.model) {
      void this.rate();
    }
  }

  private async rate(): Promise<void> {
    const asked: About<Preferences> = (this.rated = { braid: this.workbench.current, model: this.model });
    asked.answer = await this.rating.run('braidPredict', asked.braid, { model: this.model });
    this.host.requestUpdate();
  }
}
