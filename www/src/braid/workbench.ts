// The braid on show and its moves, and how typing, links, searches and the visitor's hand change them.

import {
  braidCheck,
  BraidFilm,
  braidLowerBound,
  type Braid,
  type BraidCheck,
  type BraidReading,
  type Move,
  type Word,
} from '../../wasm/algebra';
import type { AreaElement } from '../area';
import { Player, ranOn } from '../components';
import { Task } from '../jobs/task';
import { Coach, search } from './coach';
import { read, type Entry } from './entry';
import { DEFAULTS, readLink, writeLink, type Settings } from './link';

const MOVES_PER_SECOND = 0.9;
const REWOUND_PER_SECOND = 5;
/** Past this, only handle reduction keeps up with typing. */
const QUICK_CROSSINGS = 120;

/** A readable entry, and what is proved about it. */
export interface Subject {
  entry: Entry;
  braid: Braid;
  check: BraidCheck;
  /** The braid with no moves. */
  still: BraidFilm;
}

export interface Solution {
  film: BraidFilm;
  /** A link cannot vouch for its method. `quick` is the search that runs unasked, with no network. */
  source: 'link' | 'quick' | 'asked';
  method?: string;
  /** Where the network ran, as in "on CPU". */
  backend?: string;
  solved: boolean;
  /** No untangling has fewer moves. */
  atLeast: number;
}

const subjectOf = (entry: Entry, braid: Braid): Subject => ({
  entry,
  braid,
  check: braidCheck(braid),
  still: new BraidFilm(braid, []),
});

export class Workbench {
  entry: Entry = { text: '' };
  reading: BraidReading = read(this.entry);
  /** Half-typed notation leaves the last braid in place, so that the picture does not flicker. */
  subject = subjectOf(this.entry, { word: [], strands: 1 });
  settings = DEFAULTS;
  solution?: Solution;
  /** The visitor's own moves. */
  played = this.subject.still;
  /** The sign of the first letter of the pairs that the visitor is inserting, or 0. */
  inserting: -1 | 0 | 1 = 0;
  readonly player: Player;
  readonly task: Task;
  readonly coach: Coach;
  /** Whether the latest search gave an answer. */
  private searching = Promise.resolve(true);
  private readonly pace = {
    length: () => this.film.steps,
    stepsPerSecond: MOVES_PER_SECOND,
    longestSeconds: 45,
    moved: () => this.host.changed(),
  };
  /** The agent is asked once for each braid, so that cancelling it lasts. */
  private challenged?: Subject;
  private seen?: { film: BraidFilm; step: number; braid: Braid };

  constructor(private readonly host: AreaElement) {
    this.player = new Player(host, this.pace);
    this.task = new Task(host);
    this.coach = new Coach(host, this);
  }

  get film(): BraidFilm {
    const { still } = this.subject;
    return { watch: this.solution?.film ?? still, play: this.played, build: still }[this.settings.mode];
  }

  /** The braid on show, or the one that the move under way makes. It is the same object until it changes. */
  get current(): Braid {
    const [film, step] = [this.film, Math.ceil(this.player.exact)];
    if (this.seen?.film !== film || this.seen.step !== step) {
      this.seen = { film, step, braid: { word: film.wordAfter(step), strands: this.subject.braid.strands } };
    }
    return this.seen.braid;
  }

  get stale(): boolean {
    return Boolean(this.reading.mistake);
  }

  get link(): URLSearchParams {
    const { subject, settings, solution, played, player } = this;
    // A visitor's moves open at their end, and a search's at their start.
    const step = player.position === (settings.mode === 'play' ? played.steps : 0) ? undefined : player.position;
    return writeLink({ entry: subject.entry, settings, moves: solution?.film, by: solution?.method, played, step });
  }

  open(fields: URLSearchParams): void {
    const { entry, settings, moves, by, played, step } = readLink(fields);
    this.settings = settings;
    this.reset(entry);
    this.played = played ?? this.played;
    if (moves && this.subject.check.trivial) {
      const solved = moves.wordAfter(moves.steps).length === 0;
      this.solution = { film: moves, source: 'link', method: by, solved, atLeast: braidLowerBound(this.subject.braid) };
    } else {
      this.solve('quick', 'auto', step);
    }
    this.player.seek(Math.min(this.film.steps, step ?? (settings.mode === 'play' ? Infinity : 0)));
  }

  write(entry: Entry): void {
    this.reset(entry);
    if (this.reading.braid) {
      this.solve('quick');
      void this.challenge();
    }
    this.host.changed();
  }

  /** Replaces the word, and keeps the strands. */
  build(word: Word): void {
    this.write({ text: word.join(' '), strands: this.subject.braid.strands });
  }

  change(changes: Partial<Settings>): void {
    const before = this.settings.mode;
    const { mode } = (this.settings = { ...this.settings, ...changes });
    if (mode !== before) this.player.seek(mode === 'play' ? this.played.steps : 0);
    if (mode === 'build' && this.subject.braid.strands === 1) this.write({ ...this.subject.entry, strands: 3 });
    void this.challenge();
    this.host.changed();
  }

  /** In a game, asks the agent for the count to beat. The quick search's count stands until then. */
  async challenge(): Promise<void> {
    const { searching } = this;
    await searching;
    const settled = this.solution?.solved && this.solution.source !== 'quick';
    if (this.settings.mode !== 'play' || searching !== this.searching || settled || this.challenged === this.subject)
      return;
    this.challenged = this.subject;
    this.solve('asked', 'auto');
  }

  /** Searches by the chosen method, and plays what it finds. */
  async untangle(): Promise<void> {
    if (!this.reading.braid) return;
    this.change({ mode: 'watch' });
    this.player.seek(0);
    this.solve('asked', this.settings.method);
    if (await this.perform()) this.host.changed();
  }

  /** Waits for the search under way and plays its moves, unless it fails or the visitor moves on. True if it did. */
  async perform(): Promise<boolean> {
    const { searching, player } = this;
    if (!(await searching) || searching !== this.searching || this.settings.mode !== 'watch') return false;
    player.replay();
    await player.rest();
    return true;
  }

  /** Plays quickly back to the start. */
  async rewind(): Promise<void> {
    this.pace.stepsPerSecond = REWOUND_PER_SECOND;
    this.player.playTo(0);
    await this.player.rest();
    this.pace.stepsPerSecond = MOVES_PER_SECOND;
  }

  /** Makes the visitor's move on the braid on show. Moves that had been taken back are dropped. */
  make(move: Move): void {
    const step = Math.ceil(this.player.exact);
    this.played = new BraidFilm(this.subject.braid, [...this.film.moves().slice(0, step), move]);
    this.inserting = 0;
    this.change({ mode: 'play' });
    this.player.seek(step);
    this.player.step(1);
  }

  insert(sign: -1 | 0 | 1): void {
    this.inserting = sign;
    this.host.requestUpdate();
  }

  restart(): void {
    this.played = this.subject.still;
    this.player.scrub(0);
  }

  private reset(entry: Entry): void {
    this.entry = entry;
    this.reading = read(entry);
    if (!this.reading.braid) {
      this.player.seek(this.player.position);
      return;
    }
    this.task.cancel();
    this.subject = subjectOf(entry, this.reading.braid);
    this.solution = undefined;
    this.played = this.subject.still;
    this.player.seek(0);
  }

  private solve(source: 'quick' | 'asked', method = 'auto', step = 0): void {
    const { braid, check } = this.subject;
    if (!check.trivial) return;
    const model = source === 'asked' ? this.coach.model : undefined;
    if (source === 'quick' && braid.word.length > QUICK_CROSSINGS) method = 'handle';
    this.searching = search(this.task, braid, method, model).then((found) => {
      if (!found) return false;
      const [film, backend] = [new BraidFilm(braid, found.moves), ranOn(this.task)];
      this.solution = {
        film,
        source,
        method: found.method ?? undefined,
        backend,
        solved: found.solved,
        atLeast: found.at_least ?? 0,
      };
      if (this.settings.mode === 'watch') this.player.seek(Math.min(step, film.steps));
      // What runs unasked is not the visitor's change.
      if (source === 'asked') this.host.changed();
      return true;
    });
  }
}
