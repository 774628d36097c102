// A `Task` on the page: its progress with a way to stop it, where it ran, and its failure.

import { css, html, nothing, type TemplateResult } from 'lit';

import { BACKENDS, isBackend } from '../jobs/protocol';
import type { Task } from '../jobs/task';
import { sentence } from './sentence';
import { statement } from './statement';

/** "on CPU" or "on WebGPU", once a network has been asked. */
export function ranOn({ tier }: Task): string {
  return isBackend(tier) ? `on ${BACKENDS[tier]}` : '';
}

/** Nothing unless the task is busy. `doing` is a phrase such as "Searching". */
export function progress(task: Task, doing: string, stop = () => task.cancel()): TemplateResult | typeof nothing {
  if (!task.phase) return nothing;
  const loading = isBackend(task.tier) ? 'Loading the network' : doing;
  const text = { loading, waiting: 'Waiting for other work', running: `${doing} ${ranOn(task)}`.trim() }[task.phase];
  return html`
    <div class="progress">
      <span class="hint">${text}…</span>
      <progress aria-label=${doing} value=${task.fraction ?? nothing}></progress>
      <button type="button" class="quiet" @click=${stop}>Cancel</button>
    </div>
  `;
}

/** An alert that is empty unless the task failed. */
export function failure({ problem }: Task, headline = 'The network could not run.'): TemplateResult {
  return html`<div role="alert">${problem ? statement('warning', headline, sentence(problem)) : nothing}</div>`;
}

export const progressStyles = css`
  .progress {
    display: flex;
    gap: 0.8em;
    align-items: center;
    margin-block: 0.3em;
    /* Quick work is over before this would flash. */
    animation: appear 0.25s step-end;
  }
  progress {
    flex: 1;
    width: 2em;
    height: 0.5em;
    accent-color: var(--ink);
  }
  @keyframes appear {
    from {
      opacity: 0;
    }
  }
  @media (prefers-reduced-motion: reduce) {
    .progress {
      animation: none;
    }
    progress:indeterminate {
      opacity: 0;
    }
  }
`;
