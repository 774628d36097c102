// The algebra's verdict and the network's estimate, side by side and never in each other's place.

import { css, html, nothing, type TemplateResult } from 'lit';

import { failure, progress, ranOn, statement } from '../components';
import type { Workbench } from './workbench';

/** `estimate` is absent until a network has answered. Its detail goes on to say where that ran. */
export function statements(workbench: Workbench, verdict: unknown, estimate?: [headline: unknown, detail: unknown]): TemplateResult {
  const { algebra, network, stale } = workbench;
  const stopped = statement('unknown', 'Unknown: the search was stopped.', retry(() => workbench.change({ message: workbench.settings.message })));
  const pending = algebra.busy ? progress(algebra, 'Working') : algebra.problem ? nothing : stopped;
  const unreadable = statement('plain', 'This cannot be read yet.', 'The place is marked beneath it.');
  return html`
    ${stale ? nothing : [failure(algebra, 'The algebra could not answer.'), failure(network)]}
    <div class="statements" role="status">
      ${stale ? unreadable : workbench.proved ? html`${verdict}${guess(workbench, estimate)}` : pending}
    </div>
  `;
}

const retry = (press: () => void, label = 'Try again') => html`<button type="button" class="quiet" @click=${press}>${label}</button>`;

function guess(workbench: Workbench, estimate?: [unknown, unknown]): unknown {
  const { network, model } = workbench;
  if (!model) {
    const how = html`No model is shipped for this group. Train one with <code>trainer train</code>, and drop its file here.`;
    return html`<p class="hint no-print absent">${how}</p>`;
  }
  if (network.busy) return html`<div class="absent">${progress(network, 'Estimating')}</div>`;
  if (!estimate || network.problem) return html`<p class="absent no-print">${retry(() => workbench.consult(), 'Ask the network')}</p>`;
  const who = typeof model === 'string' ? 'The network' : 'Your model';
  return statement('estimate', estimate[0], html`${estimate[1]} <span class="hint">${who} ran ${ranOn(network)}.</span>`);
}

/** A cosine, from −1 to 1. */
export const meter = (label: string, value: number) => html`
  <span class="meter" role="meter" aria-label=${label} aria-valuemin="-1" aria-valuemax="1" aria-valuenow=${value} .style="--filled: ${50 + 50 * value}%"></span>
`;

export const decimal = (value: number) => value.toFixed(3).replace('-', '−');

export const statementsStyles = css`
  .statements {
    display: grid;
    gap: 0.6em;
    min-height: 6.4em;
    font-size: 0.95em;
  }
  [role='alert'] .statement {
    margin-bottom: 0.6em;
  }
  .absent {
    align-self: center;
  }
  .absent .progress {
    flex-wrap: wrap;
  }
  .meter {
    display: block;
    height: 0.45em;
    margin-block: 0.35em;
    border-radius: 1em;
    background: linear-gradient(90deg, var(--estimate) var(--filled), var(--rule) 0);
    print-color-adjust: exact;
  }
  @container (width >= 36em) {
    .statements:has(> :nth-child(2)) {
      grid-template-columns: minmax(0, 2fr) minmax(0, 1fr);
    }
  }
`;
