// The playground's controls: what to ask the network, and examples.

import { css, html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';

import { choice } from '../components/choice';
import '../components/word-field';
import type { WordField } from '../components/word-field';
import { BACKENDS, type Backend } from '../inference/protocol';
import { EXAMPLES, type Example } from './examples';
import { hasClass, RANKS } from './link';
import type { Workbench } from './workbench';
import { letters } from './typeset';

/** `reveal` brings the stage into view. */
export function controls(workbench: Workbench, reveal: () => void): TemplateResult {
  const { n, prefix, nontrivial } = workbench.settings;
  const generate = () => {
    void workbench.generate();
    if (workbench.attempt) reveal();
  };
  const generators = Array.from({ length: n }, (_, index) => index + 1);
  return html`
    <div class="controls">
      ${choice({
        name: 'n',
        legend: 'Generators',
        options: RANKS,
        chosen: n,
        show: (rank) => html`<i>n</i> = ${rank}`,
        choose: (rank) => workbench.change({ n: rank }),
      })}
      <relator-word-field
        label="Prefix"
        .value=${live(prefix)}
        .mistake=${workbench.reading.mistake}
        @input=${(event: Event) => workbench.change({ prefix: (event.target as WordField).value })}
        @enter=${generate}
      >
        Letters <span class="alphabet">${letters(generators, n)}</span> with capitals for inverses, powers like
        <i>x</i>^-2, and commutators
        <span class="math">[<i>u</i>,<i>v</i>] = <i>u</i><sup>−1</sup><i>v</i><sup>−1</sup><i>uv</i>.</span>
      </relator-word-field>
      <label class="switch">
        <input
          type="checkbox"
          role="switch"
          .checked=${live(nontrivial)}
          ?disabled=${!hasClass(n)}
          @change=${() => workbench.change({ nontrivial: !nontrivial })}
        />
        ${hasClass(n) ? 'Aim at a non-trivial class' : html`<span>The class is unknown for <i>n</i> = ${n}</span>`}
      </label>
      <button
        type="button"
        class="generate"
        ?disabled=${Boolean(workbench.reading.mistake)}
        @click=${workbench.attempt ? () => workbench.stop() : generate}
      >
        ${workbench.attempt ? 'Stop' : 'Generate'}
      </button>
    </div>
  `;
}

export function extras(workbench: Workbench, reveal: () => void): TemplateResult {
  const example = ({ name, text }: Example) => {
    const choose = () => {
      workbench.change({ prefix: text });
      workbench.replay();
      reveal();
    };
    const current = text === workbench.settings.prefix ? 'true' : 'false';
    return html`<li><button type="button" aria-current=${current} @click=${choose}>${name}</button></li>`;
  };
  return html`
    <div class="controls extras">
      <div>
        <h2 class="label">Examples</h2>
        <ul class="examples">
          ${EXAMPLES[workbench.settings.n].map(example)}
        </ul>
      </div>
      ${choice({
        name: 'backend',
        legend: 'The network runs on',
        options: Object.keys(BACKENDS) as Backend[],
        chosen: workbench.backend,
        show: (backend) => BACKENDS[backend],
        choose: (backend) => workbench.change({ backend }),
      })}
    </div>
  `;
}

export const controlStyles = css`
  .controls {
    display: grid;
    gap: 0.85rem;
    align-content: start;
  }
  .extras {
    align-content: space-between;
  }
  .alphabet i + i {
    margin-left: 0.3em;
  }
  .switch {
    display: flex;
    gap: 0.6rem;
    align-items: center;
    font-size: 1.05rem;
  }
  .switch:has(:disabled) {
    color: var(--muted);
  }
  .switch input {
    flex: none;
    width: 2.1rem;
    height: 1.2rem;
    margin: 0;
    border: 1px solid var(--edge);
    border-radius: 0.6rem;
    background: radial-gradient(circle closest-side, var(--edge) 68%, transparent 76%) left / 1.1rem no-repeat;
    appearance: none;
  }
  .switch input:checked {
    border-color: var(--ink);
    background: radial-gradient(circle closest-side, var(--paper) 68%, transparent 76%) right / 1.1rem no-repeat
      var(--ink);
  }
  .switch input:disabled {
    opacity: 0.4;
  }
  @media (forced-colors: active) {
    .switch input {
      appearance: auto;
    }
  }
  .generate {
    padding: 0.6rem;
    border: 1px solid transparent;
    border-radius: 0.5rem;
    background: var(--ink);
    font: 600 0.95rem / 1.4 var(--sans);
    color: var(--paper);
  }
  .generate:disabled {
    opacity: 0.35;
  }
  .generate:enabled:hover {
    background: color-mix(in srgb, var(--ink) 85%, var(--paper));
  }
  .examples {
    margin-top: 0.15rem;
    list-style: none;
  }
  .examples button {
    padding: 0.05rem 0;
    border: 0;
    background: none;
    font-size: 1.05rem;
    text-align: left;
    text-decoration: underline 1px var(--rule);
    text-underline-offset: 0.2em;
  }
  .examples button:is(:hover, [aria-current='true']) {
    text-decoration-color: currentColor;
  }
`;
