// The word on show, its residuals, and the verdict on it.

import { css, html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';

import { sentence } from '../components/sentence';
import { transport } from '../components/transport';
import { BACKENDS } from '../inference/protocol';
import './residuals';
import type { Workbench } from './workbench';
import { statement, verdict, type Origin } from './verdict';
import './word';

const TITLES: Record<Origin, string> = {
  typed: 'Your word, reduced',
  known: 'A known cycle with this prefix',
  link: 'The word in this link',
  network: 'The network’s attempt',
  stopped: 'The network’s attempt',
};

export function stage(workbench: Workbench): TemplateResult {
  const { word, origin, player, attempt, problem, settings } = workbench;
  const stale = origin === 'typed' && workbench.reading.mistake !== undefined;
  const ran = origin === 'network' || origin === 'stopped';
  return html`
    <section class="stage" aria-labelledby="title" data-busy=${Boolean(attempt)}>
      <div class="caption">
        <h2 id="title" class="label">${stale ? 'Waiting for a word' : TITLES[origin]}</h2>
        ${ran ? html`<p class="hint run">on ${BACKENDS[workbench.backend]}, seed ${settings.seed}</p>` : nothing}
      </div>
      <relator-wu-word
        .n=${settings.n}
        .word=${word}
        .given=${workbench.given}
        .position=${player.position}
        .growing=${Boolean(attempt)}
        ?inert=${stale}
      ></relator-wu-word>
      <div class="caption">
        <h2 class="label">Residuals, letter by letter</h2>
        <p class="label" aria-hidden="true">Length</p>
      </div>
      <relator-wu-residuals
        .n=${settings.n}
        .word=${word}
        .position=${player.position}
        ?inert=${stale}
      ></relator-wu-residuals>
      ${transport(player, word.length, Boolean(attempt) || stale || word.length === 0)}
      <div role="alert">${problem ? statement('warning', problem.headline, sentence(problem.detail)) : nothing}</div>
      <div role="status">${problem ? nothing : status(workbench, stale)}</div>
    </section>
  `;
}

function status({ attempt, word, origin, settings, backend }: Workbench, stale: boolean): unknown {
  if (stale) return statement('', 'The prefix cannot be read yet.', 'The place is marked beneath it.');
  if (attempt?.loaded) return statement('', 'The network is writing…', 'The algebra will check its word.');
  if (attempt) return statement('', 'Loading the network…', `It will run on ${BACKENDS[backend]}, in this browser.`);
  return guard([word, origin, settings], () => verdict(word, settings.n, origin, settings.nontrivial));
}

export const stageStyles = css`
  .stage {
    --columns: 4rem minmax(0, 1fr) 4.4rem;
    --column-gap: 0.7rem;
    --chart-height: clamp(16rem, 100svh - 30rem, 24rem);
    display: flex;
    flex-direction: column;
    min-width: 0;
    padding: 1rem clamp(0.7rem, 2cqw, 1.4rem) clamp(0.7rem, 2cqw, 1.2rem);
    border: 1px solid var(--rule);
    border-radius: 0.8rem;
    background: var(--card);
  }
  .caption {
    display: flex;
    gap: 1rem;
    align-items: center;
    justify-content: space-between;
    min-height: 1.3rem;
    margin-bottom: 0.3rem;
  }
  relator-wu-word {
    flex: 1;
    margin-bottom: 0.5rem;
  }
  [inert] {
    opacity: 0.25;
  }
  .transport {
    margin-block: 0.2rem 0.6rem;
  }
  @container (width < 30rem) {
    .stage {
      --columns: auto minmax(0, 1fr) 4.4rem;
      --chart-height: 18rem;
    }
  }
`;
