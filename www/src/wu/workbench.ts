// What the playground shows, and how typing, links and the network change it.

import type { ReactiveController, ReactiveControllerHost } from 'lit';

import { read, type Reading, type Word } from '../../wasm/algebra';
import type { Prediction } from '../../wasm/cpu';
import { Player } from '../components/player';
import { messageOf } from '../errors';
import { run } from '../inference/client';
import type { Backend, Question, Report } from '../inference/protocol';
import { OPENING } from './examples';
import { DEFAULTS, hasClass, readLink, SEEDS, writeLink, type Settings } from './link';
import type { Origin } from './verdict';
import { weightsFor } from './weights';

/** Fires `link-change` on its host whenever `link` has changed through the visitor's doing. */
export class Workbench implements ReactiveController {
  settings = DEFAULTS;
  /** The prefix as the algebra reads it. */
  reading: Reading = { word: [] };
  /** The word on show, and where it came from. */
  word: Word = [];
  origin: Origin = 'typed';
  /** Present while the network is at work. */
  attempt?: { loaded: boolean; stop: AbortController };
  problem?: { headline: string; detail: string };
  readonly player: Player;

  constructor(private readonly host: ReactiveControllerHost & EventTarget) {
    this.player = new Player(host);
    host.addController(this);
  }

  /** The CPU is the default: one stream is too little work to pay for a GPU's round trips. */
  get backend(): Backend {
    return this.settings.backend ?? 'cpu';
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
    try {
      const opening = !['n', 'prefix', 'word'].some((name) => fields.has(name));
      const { settings, word } = readLink(opening ? new URLSearchParams([...fields, ...Object.entries(OPENING)]) : fields);
      this.reset(settings);
      if (word) this.show(word, opening ? 'known' : 'link');
      this.replay();
    } catch (error) {
      this.reset(DEFAULTS);
      this.problem = { headline: 'This link cannot be opened.', detail: messageOf(error) };
    }
  }

  /** Changes the settings, and shows the prefix alone. */
  change(changes: Partial<Settings>): void {
    const settings = { ...this.settings, ...changes };
    settings.nontrivial &&= hasClass(settings.n);
    this.reset(settings);
    this.announce();
  }

  replay(): void {
    this.player.seek(0);
    this.player.playTo(this.word.length);
  }

  /** Lets the network continue the prefix. Each further attempt takes the next seed. */
  async generate(): Promise<void> {
    if (!this.reading.word) return;
    const again = this.origin !== 'typed' && this.origin !== 'known';
    this.change({ seed: (this.settings.seed + Number(again)) % SEEDS });
    const attempt = { loaded: false, stop: new AbortController() };
    this.attempt = attempt;
    this.origin = 'network';
    const listen = (report: Report) => {
      if (report.kind === 'loaded') attempt.loaded = true;
      if (report.kind === 'word') this.word = report.word;
      this.player.playTo(this.word.length);
    };
    try {
      await run({ kind: 'generate', ...this.question(), seed: this.settings.seed }, listen, attempt.stop.signal);
      await this.player.rest();
    } catch (error) {
      if (this.attempt !== attempt) return;
      this.reset(this.settings);
      this.problem = { headline: 'The network could not run.', detail: messageOf(error) };
    }
    if (this.attempt !== attempt) return;
    this.attempt = undefined;
    this.announce();
  }

  /** Keeps the letters that the visitor has seen. */
  stop(): void {
    const seen = this.word.slice(0, this.player.position);
    this.reset(this.settings);
    if (seen.length > this.word.length) this.show(seen, 'stopped');
    this.announce();
  }

  /** The network's estimate of what follows the prefix. */
  predict(): Promise<Prediction> {
    return new Promise((resolve, reject) => {
      run({ kind: 'predict', ...this.question() }, (report) => {
        if (report.kind === 'prediction') resolve(report.prediction);
      }).catch(reject);
    });
  }

  hostDisconnected(): void {
    if (this.attempt) this.stop();
  }

  private question(): Question {
    if (this.reading.mistake) throw new Error(this.reading.mistake.message);
    const { n, nontrivial } = this.settings;
    return { backend: this.backend, weights: weightsFor(n, nontrivial), prefix: this.reading.word, nontrivial };
  }

  private reset(settings: Settings): void {
    this.attempt?.stop.abort();
    this.attempt = this.problem = undefined;
    // Half-typed notation leaves the last word in place, so that the picture does not flicker.
    const last = settings.n === this.settings.n ? this.word : [];
    this.settings = settings;
    this.reading = read(settings.prefix, settings.n);
    this.show(this.reading.word ?? last, 'typed');
  }

  private show(word: Word, origin: Origin): void {
    this.word = word;
    this.origin = origin;
    this.player.seek(word.length);
  }

  private announce(): void {
    this.host.requestUpdate();
    this.host.dispatchEvent(new Event('link-change'));
  }
}
