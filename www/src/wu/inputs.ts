// What to ask the network: the number of generators, the prefix and the aim.

import { css, html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';

import { choice, COMMUTATOR, toggle, type WordField } from '../components';
import { BATCH } from './link';
import { hasClass, RANKS, upTo } from './rank';
import { letters } from './typeset';
import type { Workbench } from './workbench';

export function inputs(workbench: Workbench, full: boolean, generate: () => void): TemplateResult {
  const { n, prefix, nontrivial } = workbench.settings;
  const aim = hasClass(n) ? 'Aim at a non-trivial class' : html`The class is unknown for <i>n</i> = ${n}`;
  const ranks = choice({
    name: 'n',
    legend: 'Generators',
    options: RANKS,
    chosen: n,
    show: (rank) => html`<i>n</i> = ${rank}`,
    choose: (rank) => workbench.change({ n: rank }),
  });
  return html`
    ${full ? ranks : nothing}
    <relator-word-field
      label="Prefix"
      .value=${live(prefix)}
      .mistake=${workbench.reading.mistake}
      @input=${(event: Event) => workbench.change({ prefix: (event.target as WordField).value })}
      @enter=${generate}
    >
      Letters <span class="alphabet">${letters(upTo(n), n)}</span> with capitals for inverses, powers like
      <i>x</i>^-2, and commutators ${COMMUTATOR}.
    </relator-word-field>
    ${full ? toggle(aim, nontrivial, (on) => workbench.change({ nontrivial: on }), !hasClass(n)) : nothing}
    <button
      type="button"
      class="primary"
      ?disabled=${Boolean(workbench.reading.mistake)}
      @click=${workbench.writing ? () => workbench.stop() : generate}
    >
      ${workbench.writing ? 'Stop' : workbench.view === 'batch' ? `Generate ${BATCH}` : 'Generate'}
    </button>
  `;
}

export const inputStyles = css`
  .alphabet i + i {
    margin-left: 0.3em;
  }
`;
