// Spellings of a few elements on a map: placed by their letters, and then by the network.

import { css, html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';

import { wordDraw, wordMap, wordSource, wordSpellingMap } from '../../wasm/groups';
import type { Clusters, Dot, Format, Word, WordMap } from '../../wasm/groups';
import type { Exports } from '../area';
import { badge, caption, choice, counted, statement } from '../components';
import type { ModelChoice } from '../jobs/models';
import { between, placed } from './sheet';
import { statements } from './statements';
import { abridged, scripted } from './typeset';
import { required, type Question, type View } from './view';
import type { Workbench } from './workbench';

const PLACINGS = ['Letter pairs', 'The network'];

/** In a figure's coordinates, which run to 10,000. */
const TOUCHING = 400;

const tint = (element: number) => `--tint: var(--colour-${element + 1})`;

export class Clustering implements View {
  readonly kind = 'embedding';
  readonly stepsPerSecond = 0.7;
  private clusters?: Clusters;
  private bySpelling?: WordMap;
  private byNetwork?: WordMap;
  private picked = 0;

  constructor(
    private readonly workbench: Workbench,
    readonly question: Question,
  ) {}

  get steps(): number {
    return this.byNetwork ? 1 : 0;
  }

  get fields(): Record<string, string> {
    const { group, generators, seed } = this.question.settings;
    return { view: 'map', seed: String(seed), ...(group === 'artin101' && { generators }) };
  }

  get exports(): Exports {
    const learned = this.workbench.player.position === 1;
    const title = `Equal words have the same letter. Placed by ${learned ? 'a network’s estimate' : 'their pairs of letters'}.`;
    const picture = (format: Format) => wordDraw(required(learned ? this.byNetwork : this.bySpelling).figure, format, title);
    return {
      svg: () => picture('svg'),
      tikz: () => picture('tikz'),
      source: (language) => {
        const { words } = required(this.clusters);
        return wordSource(this.question.settings.group, words.map((_, at) => `w${at + 1}`), words, language);
      },
    };
  }

  prove(): void {
    const { settings } = this.question;
    this.workbench.work('wordClusters', settings, (clusters) => {
      this.clusters = clusters;
      this.bySpelling = wordSpellingMap(settings.group, clusters.words, clusters.spellings);
    });
  }

  async estimate(model: ModelChoice): Promise<void> {
    const { words, spellings } = required(this.clusters);
    this.byNetwork = undefined;
    this.workbench.player.seek(0);
    const vectors = await this.workbench.network.run('wordEmbed', words, { model, heavy: true });
    if (!vectors) return;
    this.byNetwork = wordMap(vectors, spellings);
    this.workbench.player.playTo(1);
  }

  render(): unknown {
    const { clusters, bySpelling, byNetwork, workbench } = this;
    if (!clusters || !bySpelling) return html`<div class="chain"></div>${statements(workbench, nothing)}`;
    const { length } = clusters.words;
    const detail = `Each has ${clusters.spellings} tangled spellings in ${this.question.group.title}. By letter pairs, the nearest word is an equal one for ${bySpelling.beside_equal} of ${length}.`;
    const verdict = statement('proved', `Proved: ${counted(clusters.elements.length, 'different element')}.`, scripted(detail));
    const placing = choice({
      name: 'placing',
      legend: 'Placed by',
      options: byNetwork ? [0, 1] : [0],
      chosen: Math.round(workbench.player.exact),
      show: (option) => PLACINGS[option] ?? '',
      choose: (option) => workbench.player.playTo(option),
    });
    return html`
      <div class="shown" ?inert=${workbench.stale}>
        ${caption('Equal words have the same letter', workbench.player.exact > 0 ? badge('estimate') : 'no network')}
        <div class="atlas">
          <div class="map" role="img" aria-label="A map of ${length} words, on which near words have similar vectors.">
            ${this.dots(bySpelling.figure.dots)}
          </div>
          <div class="legend">
            <div class="no-print">${placing}</div>
            ${this.elements(clusters)} ${this.picker(clusters)}
          </div>
        </div>
      </div>
      ${statements(workbench, verdict, byNetwork && [`Estimate: ${byNetwork.beside_equal} of ${length}`, 'words have an equal word as their nearest.'])}
    `;
  }

  private pick(index: number): void {
    this.picked = index;
    this.workbench.host.requestUpdate();
  }

  /** Dots that hide one another are counted beside the first of them. */
  private dots(dots: Dot[]): unknown {
    const share = this.workbench.player.exact;
    const places = dots.map(({ at }, index) => between(at, this.byNetwork?.figure.dots[index]?.at ?? at, share * share * (3 - 2 * share)));
    const firsts = places.map(([x, y]) => places.findIndex((other) => Math.hypot(x - other[0], y - other[1]) < TOUCHING));
    return dots.map(({ at, colour, label }, index) => {
      const place = places[index] ?? at;
      const pile = firsts.filter((first) => first === index).length;
      return html`<span
        class=${index === this.picked ? 'picked' : ''}
        data-label=${label}
        data-count=${pile > 3 ? `×${pile}` : nothing}
        .style="${placed(place)}; ${tint(colour)}"
        @pointerenter=${() => this.pick(index)}
      ></span>`;
    });
  }

  private elements({ elements, spellings }: Clusters): unknown {
    const item = (word: Word, index: number) => html`
      <li .style=${tint(index)}>
        <b>${this.bySpelling?.figure.dots[index * spellings]?.label}</b>${abridged(word, this.question.group, 6)}
      </li>
    `;
    return html`<ul class="elements" aria-label="The elements">${elements.map(item)}</ul>`;
  }

  private picker({ words }: Clusters): unknown {
    const pick = (event: Event) => this.pick((event.target as HTMLInputElement).valueAsNumber - 1);
    const label = this.bySpelling?.figure.dots[this.picked]?.label;
    return html`
      <div class="no-print">
        <label>
          <span class="label">Word ${this.picked + 1} of ${words.length}, a spelling of ${label}</span>
          <input type="range" min="1" max=${words.length} .value=${live(String(this.picked + 1))} @input=${pick} />
        </label>
        <p class="spelling">${abridged(words[this.picked] ?? [], this.question.group, 20)}</p>
      </div>
    `;
  }
}

export const mapStyles = css`
  .atlas {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.6em 1.3em;
    margin-bottom: 0.7em;
  }
  .map {
    position: relative;
    min-height: calc(var(--picture) + 6.5em);
    border: 1px solid var(--rule);
    border-radius: 0.5em;
  }
  .map span {
    position: absolute;
    width: 1.75em;
    border: 1px solid var(--card);
    border-radius: 50%;
    background: var(--tint);
    font: 600 0.75em / calc(1.75em - 2px) var(--sans);
    text-align: center;
    color: var(--card);
    translate: -50% -50%;
    print-color-adjust: exact;
  }
  .map span::before {
    content: attr(data-label);
  }
  .map span::after {
    content: attr(data-count);
    position: absolute;
    top: 110%;
    left: 0;
    width: 100%;
    color: var(--muted);
  }
  .map .picked {
    z-index: 1;
    outline: 2px solid var(--ink);
  }
  .legend {
    display: grid;
    gap: 0.7em;
    align-content: start;
  }
  .legend [type='range'] {
    display: block;
    width: 100%;
    height: 1.6em;
    margin: 0;
    accent-color: var(--ink);
  }
  .elements {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 0.2em 0.6em;
    list-style: none;
  }
  .elements b {
    margin-right: 0.5em;
    font-family: var(--sans);
    color: var(--tint);
  }
  .spelling {
    min-height: 3em;
  }
  @container (width >= 36em) {
    .atlas {
      grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
    }
  }
`;
