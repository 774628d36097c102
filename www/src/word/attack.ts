// One bit in the Wagner-Magyarik scheme, and three ways to recover it: a network, shortcuts, and the algebra.

import { css, html, nothing } from 'lit';

import { wordAttackScores, wordListing, wordSource, wordSpell, type Format, type Word } from '../../wasm/groups';
import type { Exports } from '../area';
import { badge, caption, counted, statement, transport } from '../components';
import type { OutputOf } from '../jobs/catalogue';
import type { ModelChoice } from '../jobs/models';
import { decimal, meter, statements } from './statements';
import { abridged, scripted } from './typeset';
import { required, type Question, type View } from './view';
import type { Workbench } from './workbench';

const STAGES = ['The keys', 'The ciphertext', 'The network', 'The shortcuts', 'The answer'];

const key = (bit: number) => html`<span class="math"><i>k</i><sub>${bit}</sub></span>`;

export class Attack implements View {
  readonly kind = 'attack';
  readonly stepsPerSecond = 1.3;
  private trial?: OutputOf<'wordAttack'>;
  private scores?: number[];

  constructor(
    private readonly workbench: Workbench,
    readonly question: Question,
  ) {}

  get steps(): number {
    return this.trial ? STAGES.length - 1 : 0;
  }

  get fields(): Record<string, string> {
    const { group, variant, noise, seed, message = this.trial?.message } = this.question.settings;
    const spelled = (word: Word) => wordSpell(group, word);
    const words = message && { key0: spelled(message.keys[0]), key1: spelled(message.keys[1]), word: spelled(message.ciphertext) };
    return { view: 'attack', variant, noise: String(noise), seed: String(seed), ...words };
  }

  get exports(): Exports {
    const { group } = this.question.settings;
    const words = () => [...required(this.trial).message.keys, required(this.trial).message.ciphertext];
    const picture = (format: Format) =>
      wordListing(group, ['key 0:', 'key 1:', 'ciphertext:'], words(), format, 'Which key does the ciphertext equal?');
    return { svg: () => picture('svg'), tikz: () => picture('tikz'), source: (language) => wordSource(group, ['k0', 'k1', 'c'], words(), language) };
  }

  prove(): void {
    this.workbench.work('wordAttack', this.question.settings, (trial) => (this.trial = trial));
  }

  async estimate(model: ModelChoice): Promise<void> {
    this.scores = undefined;
    const vectors = await this.workbench.network.run('wordEmbed', required(this.trial).words, { model, heavy: true });
    this.scores = vectors && Array.from(wordAttackScores(vectors));
  }

  render(): unknown {
    const { player, stale } = this.workbench;
    const { trial, scores } = this;
    const from = (stage: number, content: unknown) => html`<div class=${player.position < stage ? 'later' : ''}>${content}</div>`;
    const [keys, ciphertext, network, shortcuts] = this.parts();
    const transportOptions = { label: 'Stage of the attack', text: STAGES[player.position] ?? '', disabled: stale };
    const told = player.position === this.steps;
    const guess = scores && Number((scores[1] ?? 0) > (scores[0] ?? 0));
    return html`
      <div class="shown attack" ?inert=${stale}>
        ${trial ? [keys, from(1, ciphertext), from(2, network), from(3, shortcuts)] : nothing}
      </div>
      ${transport(player, transportOptions)}
      ${statements(this.workbench, this.verdict(told), guess === undefined ? undefined : [`Estimate: the bit is ${guess}`, told ? this.judged(guess) : nothing])}
    `;
  }

  private judged(guess: number): string {
    const bit = this.trial?.bit ?? null;
    return bit === null ? '' : guess === bit ? 'That is right.' : 'That is wrong.';
  }

  private verdict(told: boolean): unknown {
    const bit = this.trial?.bit ?? null;
    const toy = 'This is a toy with short keys. It says nothing about real cryptosystems.';
    if (!told) return statement('plain', 'Which key does the ciphertext equal?', toy);
    if (bit === null) return statement('unknown', 'Unknown.', `The ciphertext was not proved equal to one key and different from the other. ${toy}`);
    return statement('proved', `Proved: the bit is ${bit}.`, html`The algebra finds <i>c</i> = ${key(bit)} and <i>c</i> ≠ ${key(1 - bit)}. ${toy}`);
  }

  private parts(): unknown[] {
    const { trial, scores, question, workbench } = this;
    if (!trial) return [];
    const { keys, ciphertext } = trial.message;
    const row = (name: unknown, word: Word, most: number) =>
      html`<li><span>${name}</span><span class="word">${abridged(word, question.group, most)}</span></li>`;
    const score = (bit: number) => {
      const value = scores?.[bit];
      return html`
        <li>
          <span class="math"><i>c</i>&hairsp;${key(bit)}<sup>−1</sup></span>
          ${value === undefined ? html`<span class="hint">not estimated</span>` : html`${meter(`Key ${bit}`, value)}<span>${decimal(value)}</span>`}
        </li>
      `;
    };
    const shortcut = ({ name, bit }: (typeof trial.shortcuts)[number]) => {
      const known = bit !== null && trial.bit !== null && workbench.player.position === this.steps;
      const [sign, word] = bit === trial.bit ? ['✓', 'right'] : ['✗', 'wrong'];
      return html`<li>${name}: <b>${bit ?? 'tie'}</b>${known ? html` <span class=${word} role="img" aria-label=${word}>${sign}</span>` : nothing}</li>`;
    };
    const most = question.group.names.length > 4 ? 16 : 26;
    return [
      html`<div>${caption('Public keys', scripted(`one for each bit, in ${question.group.title}`))}<ol class="lines">${keys.map((word, bit) => row(key(bit), word, most))}</ol></div>`,
      html`${caption('Ciphertext', `${trial.bit === null ? '' : 'one of the keys, spelled in '}${counted(ciphertext.length, 'letter')}`)}<ol class="lines">${row(html`<i>c</i>`, ciphertext, most)}</ol>`,
      html`${caption('Which looks like the identity to the network?', badge('estimate'))}<ol class="scores">${[0, 1].map(score)}</ol>`,
      html`${caption('Guesses from the spelling alone', 'no network')}<ul class="shortcuts">${trial.shortcuts.map(shortcut)}</ul>`,
    ];
  }
}

export const attackStyles = css`
  .attack {
    --lead: 1.6em;
    gap: 0.6em;
    justify-content: space-between;
    min-height: calc(var(--picture) + 5em);
    margin-bottom: 0.5em;
  }
  .attack .caption {
    margin: 0;
  }
  .attack .lines li {
    grid-template-columns: var(--lead) minmax(0, 1fr);
    padding: 0;
  }
  .later {
    visibility: hidden;
  }
  .scores li {
    display: grid;
    grid-template-columns: 3.2em minmax(0, 1fr) 3.2em;
    gap: 0.6em;
    align-items: center;
    font-variant-numeric: tabular-nums;
  }
  .scores li > :nth-child(3) {
    text-align: right;
  }
  .shortcuts {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(9.4em, 1fr));
    column-gap: 0.4em;
    font-size: 0.92em;
    list-style: none;
  }
  .right {
    color: var(--proved);
  }
  .wrong {
    color: var(--warning);
  }
`;
