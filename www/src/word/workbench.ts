// What the area shows, and how typing, links, the algebra and the networks change it.

import { wordGroup, wordRead, type Mistake } from '../../wasm/groups';
import type { AreaElement } from '../area';
import { Player } from '../components';
import { wholeNumber } from '../fields';
import type { InputOf, OutputOf } from '../jobs/catalogue';
import type { ModelChoice } from '../jobs/models';
import { Task } from '../jobs/task';
import { Attack } from './attack';
import { exact } from './jobs';
import { DEFAULTS, readLink, type Settings } from './link';
import { Clustering } from './map';
import { Comparison, Measurement } from './questions';
import type { View } from './view';

/** The groups that have shipped models, and a button each. */
export const NAMED = ['bs12', 'artin101'];

const VIEWS = { equal: Comparison, length: Measurement, attack: Attack, map: Clustering };

export class Workbench {
  settings = DEFAULTS;
  mistakes: Partial<Record<'group' | 'left' | 'right', Mistake>> = {};
  /** The last question that could be read. */
  view?: View;
  /** Whether its exact work is done. */
  proved = false;
  /** Whether the networks may be fetched: not until the visitor, or autoplay, has done something. */
  consulting = false;
  readonly algebra: Task;
  readonly network: Task;
  readonly player: Player;
  /** Where the player goes once the exact work is done. */
  private start: number | 'play' = Infinity;

  constructor(readonly host: AreaElement) {
    this.algebra = new Task(host);
    this.network = new Task(host);
    const pace = () => this.view?.stepsPerSecond ?? 1;
    this.player = new Player(host, {
      length: () => this.view?.steps ?? 0,
      get stepsPerSecond() {
        return pace();
      },
      longestSeconds: 8,
      moved: () => host.changed(),
    });
  }

  get stale(): boolean {
    return Object.values(this.mistakes).some(Boolean);
  }

  /** The visitor's own model if it suits, or else the shipped one if there is one. */
  get model(): ModelChoice | undefined {
    if (!this.view) return undefined;
    const [{ kind }, { text }, own] = [this.view, this.view.question.group, this.host.ownModel];
    if (own?.card.group === text && (own.card.config.kind === 'length') === (kind === 'length')) return own;
    return NAMED.includes(text) ? `word-${text}-${kind}` : undefined;
  }

  get link(): URLSearchParams {
    const { view, player } = this;
    const fields = new URLSearchParams(view && { group: view.question.settings.group, ...view.fields });
    const step = this.proved ? player.position : this.start;
    if (!player.playing && typeof step === 'number' && step < (this.proved ? player.length : Infinity)) fields.set('step', String(step));
    return fields;
  }

  open(fields: URLSearchParams): void {
    this.show(readLink(fields), wholeNumber(fields, 'step', 1e6) ?? Infinity);
  }

  change(changes: Partial<Settings>, start: typeof this.start = Infinity): void {
    this.consulting = true;
    this.show({ ...this.settings, message: undefined, ...changes }, start);
    this.host.changed();
  }

  /** A link that names a step stays at it. */
  play(): void {
    if (this.start === Infinity) {
      this.start = 'play';
      if (this.proved) this.player.replay();
    }
    this.consult();
  }

  consult(): void {
    this.consulting = true;
    this.network.cancel();
    if (this.proved && this.model) void this.view?.estimate(this.model).then(() => this.host.requestUpdate());
  }

  /** Does a view's exact work: at once where it takes linear time, and otherwise in the worker. */
  work<Name extends keyof typeof exact>(job: Name, input: InputOf<Name>, use: (output: OutputOf<Name>) => void): void {
    const finish = (output: OutputOf<Name>) => {
      use(output);
      this.proved = true;
      if (this.start === 'play') this.player.replay();
      else this.player.seek(Math.min(this.start, this.player.length));
      if (this.consulting) this.consult();
    };
    if (this.view?.question.group.is_bs12) {
      finish((exact[job] as unknown as (input: InputOf<Name>) => OutputOf<Name>)(input));
      return;
    }
    void this.algebra.run(job, input).then((output) => {
      if (output === undefined) return;
      finish(output);
      // The attack's words are part of the link.
      if (job === 'wordAttack') this.host.changed();
    });
  }

  /** Half-typed notation leaves the last question in place, so that the picture does not flicker. */
  private show(settings: Settings, start: typeof this.start): void {
    this.settings = settings;
    const { group, mistake } = wordGroup(settings.group);
    const read = (text: string, used: boolean) => (group && used ? wordRead(settings.group, text) : { word: [], mistake: undefined });
    const left = read(settings.left, settings.view === 'equal' || settings.view === 'length');
    const right = read(settings.right, settings.view === 'equal');
    this.mistakes = { group: mistake, left: left.mistake, right: right.mistake };
    if (!group || !left.word || !right.word) return;
    this.algebra.cancel();
    this.network.cancel();
    this.player.seek(0);
    this.proved = false;
    this.start = start;
    this.view = new VIEWS[settings.view](this, { settings, group, left: left.word, right: right.word });
    this.view.prove();
  }
}
