// One lane for each of a word's n+1 residuals: a chart of its length, and the residual itself.

import { css, html, LitElement, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';

import { wuRelators, wuResidualLengths, wuResiduals, wuSpell, type Word } from '../../wasm/algebra';
import { baseStyles } from '../components/styles';
import type { Rank } from './rank';
import { colour, letters, subgroup } from './typeset';

/** A residual changes at its right end, so that end is shown. No lane has room for this many letters. */
const MAX_LETTERS = 120;
/** The least height of the chart in letters, so that a short word does not make mountains. */
const LEAST_HEIGHT = 6;

@customElement('relator-wu-residuals')
export class ResidualsView extends LitElement {
  @property({ attribute: false }) n: Rank = 3;
  @property({ attribute: false }) word: Word = [];
  @property({ attribute: false }) position = 0;

  /** For each residual, its length after 0, 1, 2… letters. */
  private lengths: number[][] = [];

  override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('word') || changed.has('n')) this.lengths = wuResidualLengths(this.word, this.n);
  }

  override render(): TemplateResult {
    const relations = wuRelators(this.n).map((relator) => wuSpell(relator, this.n));
    const lane = (residual: Word, index: number) => {
      const all = this.lengths[index] ?? [0];
      const soFar = all.slice(0, this.position + 1);
      return html`
        <li .style=${colour(index)}>
          <span class="name">${subgroup(index)} <small><i>${relations[index]}</i> = 1</small></span>
          ${this.chart(soFar, Math.max(LEAST_HEIGHT, ...all))}
          <span class="residual">
            <bdi>${residual.length > 0 ? letters(residual.slice(-MAX_LETTERS), this.n) : 'empty'}</bdi>
          </span>
          <span class="figures">
            <span class="length">${residual.length}</span> <small>peak ${Math.max(...soFar)}</small>
          </span>
        </li>
      `;
    };
    return html`
      <ul aria-label="Residuals and their lengths" .style=${`--lanes: ${this.n + 1}`}>
        ${wuResiduals(this.word.slice(0, this.position), this.n).map(lane)}
      </ul>
    `;
  }

  /** Drawn in units of letters and stretched to fit, so each lane has its own scale. Strokes keep their width. */
  private chart(lengths: number[], height: number): TemplateResult {
    const width = Math.max(this.word.length, 1);
    const points = lengths.map((length, at) => `${at},${height - length}`);
    const line = `M${points.join(' ')}`;
    return html`
      <svg viewBox="0 0 ${width} ${height}" preserveAspectRatio="none" aria-hidden="true">
        <path class="axis" d="M0,${height}H${width}" />
        <path class="area" d="${line}V${height}Z" />
        <path class="line" d=${line} />
        <path class="dot" d="M${points.at(-1)}h0" />
      </svg>
    `;
  }

  static override styles = [
    baseStyles,
    css`
      ul {
        display: grid;
        row-gap: 0.25em;
        list-style: none;
      }
      li {
        display: grid;
        grid-template-columns: var(--columns);
        grid-template-areas: 'name chart figures' 'name residual figures';
        column-gap: var(--column-gap);
        align-items: center;
        break-inside: avoid;
      }
      .name {
        grid-area: name;
      }
      .figures {
        grid-area: figures;
        text-align: right;
        font-variant-numeric: tabular-nums;
      }
      .name,
      .figures {
        font-size: 1.25em;
        line-height: 1.2;
      }
      small {
        display: block;
        font-size: calc(0.85 * var(--unit));
        white-space: nowrap;
        color: var(--muted);
      }
      svg {
        grid-area: chart;
        width: 100%;
        height: calc(var(--chart-height) / var(--lanes) - 1.35em);
        overflow: visible;
      }
      path {
        fill: none;
        stroke: currentColor;
        stroke-linecap: round;
        stroke-linejoin: round;
        vector-effect: non-scaling-stroke;
      }
      .axis {
        stroke: var(--rule);
      }
      .area {
        fill: currentColor;
        fill-opacity: 0.13;
        stroke: none;
      }
      .line {
        stroke-width: 0.1em;
      }
      .dot {
        stroke-width: 0.42em;
      }
      /* Right-to-left puts the ellipsis at the left end; the letters inside keep their order. */
      .residual {
        grid-area: residual;
        overflow: hidden;
        font-size: 0.95em;
        line-height: 1.42;
        letter-spacing: 0.04em;
        white-space: nowrap;
        text-align: left;
        text-overflow: ellipsis;
        direction: rtl;
        color: var(--muted);
      }
      bdi {
        padding-inline: 0.1em;
      }
      @container (width < 30em) {
        li {
          grid-template-columns: auto minmax(0, 1fr) auto;
          grid-template-areas: 'chart chart chart' 'name residual figures';
          align-items: baseline;
        }
        .name,
        .figures {
          font-size: 1em;
        }
        small {
          display: inline;
          margin-left: 0.2em;
        }
      }
    `,
  ];
}
