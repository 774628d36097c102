// The word on show, its residuals, and the verdict on it.

import { css, html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';

import { caption, failure, progress, ranOn, statement, transport } from '../components';
import './residuals';
import type { Workbench } from './workbench';
import { verdict, type Origin } from './verdict';
import './word';

const TITLES: Record<Origin, string> = {
  typed: 'Your word, reduced',
  known: 'A known cycle with this prefix',
  link: 'The given word',
  network: 'The network’s attempt',
  stopped: 'The network’s attempt',
};

export function stage(workbench: Workbench): TemplateResult {
  const { word, origin, player, writing, task, settings } = workbench;
  const stale = origin === 'typed' && workbench.reading.mistake !== undefined;
  const ran = origin === 'network' || origin === 'stopped';
  const text = `${player.position} ${player.position === 1 ? 'letter' : 'letters'}`;
  return html`
    <div class="wu" data-busy=${writing}>
      ${caption(stale ? 'Waiting for a word' : TITLES[origin], ran ? `${ranOn(task)}, seed ${settings.seed}` : nothing)}
      <relator-wu-word
        .n=${settings.n}
        .word=${word}
        .given=${workbench.given}
        .position=${player.position}
        .growing=${writing}
        ?inert=${stale}
      ></relator-wu-word>
      ${caption('Residuals, letter by letter', html`<span class="label" aria-hidden="true">Length</span>`)}
      <relator-wu-residuals
        .n=${settings.n}
        .word=${word}
        .position=${player.position}
        ?inert=${stale}
      ></relator-wu-residuals>
      ${transport(player, { label: 'Letters read', text, disabled: writing || stale, steps: false })} ${failure(task)}
      <div role="status">${task.problem ? nothing : status(workbench, stale)}</div>
    </div>
  `;
}

function status(workbench: Workbench, stale: boolean): unknown {
  const { task, writing, word, origin, settings } = workbench;
  if (stale) return statement('plain', 'The prefix cannot be read yet.', 'The place is marked beneath it.');
  if (task.busy && task.phase !== 'running') return progress(task, 'Writing', () => workbench.stop());
  if (writing) return statement('plain', 'The network is writing…', 'The algebra will check its word.');
  return guard([word, origin, settings], () => verdict(word, settings.n, origin, settings.nontrivial));
}

export const stageStyles = css`
  .wu {
    --columns: 4em minmax(0, 1fr) 4.4em;
    --column-gap: 0.7em;
    --chart-height: clamp(14em, 100svh - 33em, 24em);
    display: contents;
  }
  :host(:not([controls='full'])) .wu {
    --chart-height: 13em;
  }
  [role='status']:has(*) {
    min-height: 4.2em;
  }
  relator-wu-word {
    flex: 1;
    margin-bottom: 0.5em;
  }
  [inert] {
    opacity: 0.25;
  }
  @container (width < 30em) {
    .wu {
      --columns: auto minmax(0, 1fr) 4.4em;
      --chart-height: 18em;
    }
  }
`;
