// The network's probabilities for the next letter, as bars. Pressing a letter writes it.

import { css, html, nothing, type TemplateResult } from 'lit';

import { wuSpell } from '../../wasm/algebra';
import { badge, caption, sentence } from '../components';
import { upTo } from './rank';
import { colour, percent } from './typeset';
import type { Workbench } from './workbench';

export function nextLetter(workbench: Workbench): TemplateResult {
  const { adviser, word, player, settings, writing, stale } = workbench;
  const { prediction, problem } = adviser;
  const chance = (letter: number | null) => prediction?.next.find((next) => next.letter === letter)?.probability;
  const taken = prediction && word[prediction.word.length];
  const bar = (probability: number | undefined) => html`
    <span class="bar" .style=${`--share:${probability ?? 0}`}>${probability !== undefined && probability >= 0.005 ? percent(probability) : nothing}</span>
  `;
  const column = (letter: number) => {
    const [name, probability] = [wuSpell([letter], settings.n), chance(letter)];
    return html`<button
      type="button"
      class=${letter === taken ? 'taken' : ''}
      .style=${colour(Math.abs(letter))}
      aria-label="Write ${name}${probability === undefined ? '' : `, estimated at ${percent(probability)}%`}"
      ?disabled=${writing || stale}
      @click=${() => workbench.change({ prefix: wuSpell([...word.slice(0, player.position), letter], settings.n) })}
    >
      ${bar(probability)}<i>${name}</i>
    </button>`;
  };
  const ask = html`<button type="button" class="quiet" @click=${() => adviser.start()}>${problem ? 'Ask again' : 'Ask the network'}</button>`;
  const waiting = adviser.started && !problem ? html`<span class="hint">Loading the network…</span>` : ask;
  return html`
    <div class="next no-print" role="group" aria-label="The next letter" aria-busy=${adviser.asking} ?inert=${stale}>
      ${caption(prediction ? 'Next letter, %' : 'Next letter', prediction ? badge('estimate') : nothing)}
      <div class="bars">
        ${upTo(settings.n).flatMap((letter) => [column(letter), column(-letter)])}
        <span>${bar(chance(null))}<small>end</small></span>
        ${prediction ? nothing : html`<div class="cover">${waiting}</div>`}
      </div>
      ${problem ? html`<p class="hint">${sentence(problem)}</p>` : nothing}
    </div>
  `;
}

export const nextLetterStyles = css`
  .next .caption {
    margin: 0;
  }
  .next > .hint {
    contain: inline-size;
  }
  .bars {
    position: relative;
    display: grid;
    grid-auto-columns: minmax(1.5em, 1fr);
    grid-auto-flow: column;
  }
  .bars > :is(button, span) {
    display: grid;
    grid-template-rows: 3.1em 1.6em;
    align-items: end;
    padding: 0;
    border: 0;
    border-radius: 0.3em;
    background: none;
    text-align: center;
  }
  .bars > button:enabled:hover {
    background: color-mix(in srgb, currentColor 10%, transparent);
  }
  .bars :is(i, small) {
    align-self: stretch;
    border-top: 1px dashed var(--estimate);
    font-size: 1.15em;
    line-height: calc(1.5 * var(--unit));
  }
  .bars small {
    font-size: 0.85em;
    color: var(--muted);
  }
  .taken i {
    text-decoration: underline 2px var(--ink);
    text-underline-offset: 0.25em;
  }
  .bar {
    font: 0.7em / 1.4 var(--sans);
    font-variant-numeric: tabular-nums;
    color: var(--muted);
  }
  .bar::after {
    content: '';
    display: block;
    width: 1.5em;
    margin-inline: auto;
    border-top: calc(var(--share) * 3em) solid var(--estimate);
    transition: border-top-width 0.12s;
  }
  .bars:has(.cover) > button {
    grid-template-rows: 0 1.6em;
    align-self: end;
  }
  .cover {
    position: absolute;
    inset: 0 0 1.6em;
    display: grid;
    place-items: center;
  }
  @media (prefers-reduced-motion: reduce) {
    .bar::after {
      transition: none;
    }
  }
`;
