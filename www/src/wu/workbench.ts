// What the playground shows, and how typing, links and the network change it.

import type { ReactiveController } from 'lit';

import { wuRead, type Reading, type Word } from '../../wasm/algebra';
import type { Prediction } from '../../wasm/cpu';
import type { AreaElement } from '../area';
import { Player, ranOn } from '../components';
import type { PlayerOptions } from '../components/player';
import type { ModelChoice } from '../jobs/models';
import { run } from '../jobs/run';
import { SEEDS } from '../fields';
import { Task } from '../jobs/task';
import { Adviser } from './adviser';
import { Batch } from './batch';
import { OPENING } from './examples';
import type { Question } from './jobs';
import { BATCH, beginsWith, DEFAULTS, readLink, writeLink, type Settings, type View } from './link';
import { hasClass } from './rank';
import { Unravelling } from './unravelling';
import type { Origin } from './verdict';

export class Workbench implements ReactiveController {
  settings = DEFAULTS;
  view: View = 'residuals';
  /** The prefix as the algebra reads it. */
  reading: Reading = { word: [] };
  /** The word on show, and where it came from. */
  word: Word = [];
  origin: Origin = 'typed';
  batch?: Batch;
  /** Steps through the view's letters, moves or attempts. */
  readonly player: Player;
  readonly task: Task;
  readonly adviser: Adviser;
  /** Stands for the attempt or batch under way, until its last letter has been shown. */
  private attempt?: symbol;
  private braid?: Unravelling;

  constructor(private readonly host: AreaElement) {
    this.player = new Player(host, pacing(this, () => host.changed()));
    this.task = new Task(host);
    this.adviser = new Adviser(host, this);
    host.addController(this);
  }

  get writing(): boolean {
    return this.attempt !== undefined;
  }

  /** The word is left over from before a mistake in the prefix. */
  get stale(): boolean {
    return this.origin === 'typed' && this.reading.mistake !== undefined;
  }

  /** The visitor's own model if it is for this n, and otherwise the shipped one. */
  get model(): ModelChoice {
    const { n, nontrivial } = this.settings;
    const own = this.host.ownModel;
    return own?.card.config.n === n ? own : `wu-n${n}${nontrivial ? '-nontrivial' : ''}`;
  }

  /** The word, or the chosen attempt while a batch is in view. */
  get shown(): Word {
    return this.view === 'batch' && this.batch ? this.batch.attempt(this.player.position).word : this.word;
  }

  get unravelling(): Unravelling {
    return (this.braid ??= new Unravelling(this.word, this.settings.n));
  }

  get link(): URLSearchParams {
    const { settings, view, player } = this;
    return writeLink({
      settings,
      view,
      word: this.origin === 'typed' ? undefined : this.word,
      strand: view === 'braid' ? this.unravelling.strand : undefined,
      step: player.playing || player.position === (view === 'batch' ? 0 : player.length) ? undefined : player.position,
      attempts: this.batch?.network.attempts.map(({ word }) => word),
    });
  }

  /** How many letters of the word are a prefix that something else continued. */
  get given(): number {
    const prefix = this.reading.word ?? [];
    return this.origin !== 'typed' && beginsWith(this.word, prefix) ? prefix.length : 0;
  }

  /** Shows what a link holds. A bad link is refused whole, with its cause. */
  open(fields: URLSearchParams): void {
    const opening = !['n', 'prefix', 'word'].some((name) => fields.has(name));
    const { settings, view, word, strand, step, attempts } = readLink(
      opening ? new URLSearchParams([...fields, ...Object.entries(OPENING)]) : fields,
    );
    this.view = view;
    this.reset(settings);
    if (word) this.show(word, opening ? 'known' : 'link');
    if (attempts) this.batch = new Batch(attempts, this.question().prefix, settings);
    if (strand) this.braid = new Unravelling(this.word, settings.n, strand);
    if (step !== undefined && step > this.player.length) throw new Error(`Its step must be at most ${this.player.length}.`);
    this.player.seek(step ?? this.restingPlace);
  }

  /** Plays from the start, unless a link chose a moment. A batch has nothing to play. */
  play(): void {
    if (this.view !== 'batch' && this.player.position === this.restingPlace) this.player.replay();
  }

  /** Changes the settings, and shows the prefix alone. */
  change(changes: Partial<Settings>): void {
    const settings = { ...this.settings, ...changes };
    settings.nontrivial &&= hasClass(settings.n);
    this.reset(settings);
    this.host.changed();
  }

  /** Changes the view. The chosen attempt of a batch becomes the word. */
  look(view: View): void {
    if (this.view === 'batch' && this.batch) {
      this.batch.chosen = this.player.position;
      this.show(this.shown, this.batch.origin(this.batch.chosen));
    }
    this.view = view;
    this.player.scrub(this.restingPlace);
  }

  /** Removes `strand` from the whole braid and lets the rest fall, or with none puts it back. */
  remove(strand?: number): void {
    this.braid = new Unravelling(this.word, this.settings.n, strand);
    this.player.replay();
    this.host.changed();
  }

  /** Lets the network continue the prefix, once or for a batch. Each further press takes the next seed. */
  async generate(): Promise<void> {
    if (!this.reading.word) return;
    const again = this.batch !== undefined || (this.origin !== 'typed' && this.origin !== 'known');
    this.change({ seed: (this.settings.seed + Number(again)) % SEEDS });
    const attempt = (this.attempt = Symbol());
    const question = { ...this.question(), seed: this.settings.seed };
    await (this.view === 'batch' ? this.writeBatch(question) : this.write(question));
    if (this.attempt !== attempt) return;
    if (this.task.problem) this.show(question.prefix, 'typed');
    else this.adviser.start();
    await this.player.rest();
    if (this.attempt !== attempt) return;
    this.attempt = undefined;
    this.host.changed();
  }

  /** Keeps the letters that the visitor has seen. */
  stop(): void {
    const seen = this.view === 'residuals' ? this.word.slice(0, this.player.position) : this.word;
    this.reset(this.settings);
    if (seen.length > this.word.length) this.show(seen, 'stopped');
    this.host.changed();
  }

  /** The network's estimate of what follows `prefix`. */
  predict(prefix = this.question().prefix): Promise<Prediction> {
    return run('wuPredict', { prefix, nontrivial: this.settings.nontrivial }, { model: this.model, backend: this.host.backend });
  }

  hostDisconnected(): void {
    if (this.attempt) this.stop();
  }

  private get restingPlace(): number {
    return this.view === 'batch' ? (this.batch?.chosen ?? 0) : this.player.length;
  }

  private async write(question: Question & { seed: number }): Promise<void> {
    this.origin = 'network';
    const onUpdate = (word: Word) => {
      [this.word, this.braid] = [word, undefined];
      if (this.view === 'residuals') this.player.playTo(word.length);
    };
    await this.task.run('wuGenerate', question, { model: this.model, onUpdate });
  }

  private async writeBatch(question: Question & { seed: number }): Promise<void> {
    const words = await this.task.run('wuBatch', { ...question, count: BATCH }, { model: this.model, heavy: true });
    if (words) this.batch = new Batch(words, question.prefix, this.settings, ranOn(this.task));
  }

  private question(): Question {
    if (this.reading.mistake) throw new Error(this.reading.mistake.message);
    return { prefix: this.reading.word, nontrivial: this.settings.nontrivial };
  }

  private reset(settings: Settings): void {
    this.task.cancel();
    this.attempt = this.batch = undefined;
    // Half-typed notation leaves the last word in place, so that the picture does not flicker.
    const last = settings.n === this.settings.n ? this.word : [];
    this.settings = settings;
    this.reading = wuRead(settings.prefix, settings.n);
    this.show(this.reading.word ?? last, 'typed');
  }

  private show(word: Word, origin: Origin): void {
    [this.word, this.origin, this.braid] = [word, origin, undefined];
    this.player.seek(this.restingPlace);
  }
}

/** A strand leaves slowly, however many moves follow. */
function pacing(workbench: Workbench, moved: () => void): PlayerOptions {
  const pace = () => {
    if (workbench.view === 'braid') return workbench.player.exact < 1 ? { least: 0.8, seconds: Infinity } : { least: 2.5, seconds: 12 };
    return workbench.view === 'batch' ? { least: 4, seconds: Infinity } : { least: 16, seconds: 6 };
  };
  const lengths = {
    residuals: () => workbench.word.length,
    braid: () => workbench.unravelling.film?.steps ?? 0,
    batch: () => (workbench.batch ? 2 * BATCH - 1 : 0),
  };
  return {
    length: () => lengths[workbench.view](),
    get stepsPerSecond() {
      return pace().least;
    },
    get longestSeconds() {
      return pace().seconds;
    },
    moved,
  };
}
