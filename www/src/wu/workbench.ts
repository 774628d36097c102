// What the playground shows, and how typing, links and the network change it.

import type { ReactiveController } from 'lit';

import { wuRead, type Reading, type Word } from '../../wasm/algebra';
import type { Prediction } from '../../wasm/cpu';
import type { AreaElement } from '../area';
import { Player } from '../components';
import type { ModelChoice } from '../jobs/models';
import { run } from '../jobs/run';
import { Task } from '../jobs/task';
import { OPENING } from './examples';
import type { Question } from './jobs';
import { DEFAULTS, hasClass, readLink, SEEDS, writeLink, type Settings } from './link';
import type { Origin } from './verdict';

export class Workbench implements ReactiveController {
  settings = DEFAULTS;
  /** The prefix as the algebra reads it. */
  reading: Reading = { word: [] };
  /** The word on show, and where it came from. */
  word: Word = [];
  origin: Origin = 'typed';
  readonly player: Player;
  readonly task: Task;
  /** Stands for the attempt under way, until its last letter has been shown. */
  private attempt?: symbol;

  constructor(private readonly host: AreaElement) {
    this.player = new Player(host, { length: () => this.word.length, stepsPerSecond: 16, longestSeconds: 6 });
    this.task = new Task(host);
    host.addController(this);
  }

  get writing(): boolean {
    return this.attempt !== undefined;
  }

  /** The visitor's own model if it is for this n, and otherwise the shipped one. */
  get model(): ModelChoice {
    const { n, nontrivial } = this.settings;
    const own = this.host.ownModel;
    return own?.card.config.n === n ? own : `wu-n${n}${nontrivial ? '-nontrivial' : ''}`;
  }

  get link(): URLSearchParams {
    return writeLink(this.settings, this.origin === 'typed' ? undefined : this.word);
  }

  /** How many letters of the word are a prefix that something else continued. */
  get given(): number {
    const prefix = this.reading.word ?? [];
    const continued = this.origin !== 'typed' && prefix.every((letter, at) => letter === this.word[at]);
    return continued ? prefix.length : 0;
  }

  /** Shows what a link holds. A bad link is refused whole, with its cause. */
  open(fields: URLSearchParams): void {
    const opening = !['n', 'prefix', 'word'].some((name) => fields.has(name));
    const { settings, word } = readLink(opening ? new URLSearchParams([...fields, ...Object.entries(OPENING)]) : fields);
    this.reset(settings);
    if (word) this.show(word, opening ? 'known' : 'link');
  }

  /** Changes the settings, and shows the prefix alone. */
  change(changes: Partial<Settings>): void {
    const settings = { ...this.settings, ...changes };
    settings.nontrivial &&= hasClass(settings.n);
    this.reset(settings);
    this.host.changed();
  }

  /** Lets the network continue the prefix. Each further attempt takes the next seed. */
  async generate(): Promise<void> {
    if (!this.reading.word) return;
    const again = this.origin !== 'typed' && this.origin !== 'known';
    this.change({ seed: (this.settings.seed + Number(again)) % SEEDS });
    const attempt = (this.attempt = Symbol());
    this.origin = 'network';
    const onUpdate = (word: Word) => {
      this.word = word;
      this.player.playTo(word.length);
    };
    await this.task.run('wuGenerate', { ...this.question(), seed: this.settings.seed }, { model: this.model, onUpdate });
    if (this.attempt === attempt && this.task.problem) this.show(this.question().prefix, 'typed');
    await this.player.rest();
    if (this.attempt !== attempt) return;
    this.attempt = undefined;
    this.host.changed();
  }

  /** Keeps the letters that the visitor has seen. */
  stop(): void {
    const seen = this.word.slice(0, this.player.position);
    this.reset(this.settings);
    if (seen.length > this.word.length) this.show(seen, 'stopped');
    this.host.changed();
  }

  /** The network's estimate of what follows the prefix. */
  predict(): Promise<Prediction> {
    return run('wuPredict', this.question(), { model: this.model, backend: this.host.backend });
  }

  hostDisconnected(): void {
    if (this.attempt) this.stop();
  }

  private question(): Question {
    if (this.reading.mistake) throw new Error(this.reading.mistake.message);
    return { prefix: this.reading.word, nontrivial: this.settings.nontrivial };
  }

  private reset(settings: Settings): void {
    this.task.cancel();
    this.attempt = undefined;
    // Half-typed notation leaves the last word in place, so that the picture does not flicker.
    const last = settings.n === this.settings.n ? this.word : [];
    this.settings = settings;
    this.reading = wuRead(settings.prefix, settings.n);
    this.show(this.reading.word ?? last, 'typed');
  }

  private show(word: Word, origin: Origin): void {
    this.word = word;
    this.origin = origin;
    this.player.seek(word.length);
  }
}
