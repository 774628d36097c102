// The two questions that have proofs: are these words equal, and how short can this one be?

import { html, nothing } from 'lit';

import { wordDraw, wordListing, wordSheet, wordSource } from '../../wasm/groups';
import type { Figure, Format, Proof, Word, WordEquality, WordLength } from '../../wasm/groups';
import type { Exports } from '../area';
import { caption, counted, statement, transport } from '../components';
import type { ModelChoice } from '../jobs/models';
import { chain, readings, table } from './proof';
import { sheet } from './sheet';
import { decimal, meter, statements } from './statements';
import { abridged, scripted } from './typeset';
import { required, type Question, type View } from './view';
import type { Workbench } from './workbench';

/** From this many letters on, a GPU pays for its round trips. */
const LONG = 5_000;
/** The most lines of a chain in an exported picture. */
const EXPORTED = 30;

/** A proof about two named words, stepped through. */
abstract class Proving {
  protected proof?: Proof;
  protected words: [string, Word][] = [];
  /** The verdict in plain text, for a picture. */
  protected summary = '';
  private figure?: Figure;

  constructor(
    protected readonly workbench: Workbench,
    readonly question: Question,
  ) {}

  get steps(): number {
    return Math.max(0, (this.proof?.lines.length ?? 0) - 1);
  }

  get stepsPerSecond(): number {
    return this.proof?.lines[0]?.rewrites ? 1.2 : 5;
  }

  get exports(): Exports {
    const { group } = this.question.settings;
    const [names, words] = [this.words.map(([name]) => name), this.words.map(([, word]) => word)];
    const picture = (format: Format) => {
      const { lines } = required(this.proof);
      if (this.figure) return wordDraw(this.figure, format, this.summary);
      const fits = lines.length > 1 && lines.length <= EXPORTED && lines.every(({ rewrites, hidden }) => rewrites && hidden[0] + hidden[1] === 0);
      const leads = fits ? lines.map(({ step, part }) => (step > 0 ? '=' : `${part.split(':')[0] ?? ''}:`)) : names.map((name) => `${name} =`);
      return wordListing(group, leads, fits ? lines.map(({ word }) => word) : words, format, this.summary);
    };
    return {
      svg: () => picture('svg'),
      tikz: () => picture('tikz'),
      source: (language) => wordSource(group, names.map((name) => name.toLowerCase()), words, language),
    };
  }

  protected conclude(proof: Proof, words: [string, Word][], summary: string): void {
    Object.assign(this, { proof, words, summary });
    const labels = words.map(([name]) => name).join('');
    this.figure = wordSheet(this.question.settings.group, labels, words.map(([, word]) => word)) ?? undefined;
  }

  protected stage(verdict: unknown, estimate?: [unknown, unknown]): unknown {
    const { player, stale } = this.workbench;
    const { lines = [], count = 0 } = this.proof ?? {};
    const line = lines[player.position];
    const { title } = this.question.group;
    const heading = line?.rewrites ? `${line.part}, in ${title}` : title;
    const text = `${player.position} of ${this.steps}`;
    const digest = count > lines.length ? ` (${lines.length} of its ${counted(count, 'line')} are shown)` : '';
    return html`
      <div class="shown" ?inert=${stale}>
        ${caption(html`Proof${digest}`, scripted(heading))} ${this.lines(lines)}
      </div>
      ${transport(player, { label: 'Step of the proof', text, disabled: stale })} ${statements(this.workbench, verdict, estimate)}
    `;
  }

  private lines(lines: Proof['lines']): unknown {
    const [{ exact, position }, { group }] = [this.workbench.player, this.question];
    const line = lines[position];
    if (!line) return html`<div class="chain"></div>`;
    if (line.rewrites) return chain(lines, position, group);
    const next = lines[position + 1];
    const onward = next?.part === line.part ? (next.step - line.step) * (exact - position) : 0;
    const read = readings(lines, position).map((reading) => reading.step + (reading === line ? onward : 0));
    const description = `Each word as a walk from the identity. ${this.summary}`;
    return html`${this.figure ? sheet(this.figure, read, description) : nothing}
      <div class=${this.figure ? '' : 'roomy'}>${table(lines, position, this.words, group)}</div>`;
  }
}

const HEADLINES = {
  equal: html`Proved: <span class="math"><i>U</i> = <i>V</i></span>.`,
  different: html`Proved: <span class="math"><i>U</i> ≠ <i>V</i></span>.`,
  unknown: 'Unknown.',
};

export class Comparison extends Proving implements View {
  readonly kind = 'embedding';
  private answer?: WordEquality;
  private similarity?: number;

  get fields(): Record<string, string> {
    return { word: `${this.question.settings.left} = ${this.question.settings.right}` };
  }

  prove(): void {
    const { settings, left, right } = this.question;
    this.words = [['U', left], ['V', right]];
    this.workbench.work('wordEqual', { group: settings.group, left, right }, (answer) => {
      this.answer = answer;
      const known = answer.verdict !== 'unknown';
      this.conclude(answer.proof, this.words, known ? `Proved: U and V are ${answer.verdict}.` : 'Whether U equals V is unknown.');
    });
  }

  async estimate(model: ModelChoice): Promise<void> {
    const { left, right } = this.question;
    this.similarity = await this.workbench.network.run('wordSimilarity', { left, right }, { model, heavy: left.length + right.length >= LONG });
  }

  render(): unknown {
    const { answer, similarity } = this;
    const tone = answer?.verdict === 'unknown' ? 'unknown' : 'proved';
    const verdict = answer && statement(tone, HEADLINES[answer.verdict], scripted(answer.proof.explanation));
    if (similarity === undefined) return this.stage(verdict);
    const detail = html`${meter('Similarity', similarity)} Near 1 suggests equal.`;
    return this.stage(verdict, [`Estimate: similarity ${decimal(similarity)}`, detail]);
  }
}

export class Measurement extends Proving implements View {
  readonly kind = 'length';
  private answer?: WordLength;
  private guess?: number;

  get fields(): Record<string, string> {
    return { word: this.question.settings.left };
  }

  prove(): void {
    const { settings, left } = this.question;
    this.words = [['W', left]];
    this.workbench.work('wordLength', { group: settings.group, word: left }, (answer) => {
      this.answer = answer;
      const { lower, upper } = answer;
      const length = lower === upper ? `${upper}` : `between ${lower} and ${upper}`;
      this.conclude(answer.proof, [['W', left], ['S', answer.witness]], `Proved: the length is ${length}.`);
    });
  }

  async estimate(model: ModelChoice): Promise<void> {
    const { left } = this.question;
    this.guess = await this.workbench.network.run('wordLengthEstimate', left, { model, heavy: left.length >= LONG });
  }

  render(): unknown {
    const { answer, guess, question } = this;
    if (!answer) return this.stage(nothing);
    const witness = html`${answer.lower === answer.upper ? 'A geodesic' : 'The shortest equal word found'} is <i>S</i> = ${abridged(answer.witness, question.group, 24)}.`;
    const verdict = statement('proved', this.summary, html`${witness} ${scripted(answer.proof.explanation)}`);
    if (guess === undefined) return this.stage(verdict);
    const miss = Math.max(answer.lower - guess, guess - answer.upper);
    const exact = answer.lower === answer.upper;
    const remark = miss > 0 ? `Wrong by ${exact ? '' : 'at least '}${miss}.` : exact ? 'That is right.' : 'That lies within the bounds.';
    return this.stage(verdict, [`Estimate: length ${guess}`, remark]);
  }
}
