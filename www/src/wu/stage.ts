// The stage: the word on show, one of three views of it, and the verdict.

import { css, html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';

import { caption, counted, failure, progress, ranOn, statement, tabs, transport, type Choice } from '../components';
import type { Controls } from '../widget-types';
import { batchStyles, batchVerdict, batchView } from './batch-view';
import { braidStyles, braidVerdict, braidView } from './braid-view';
import './factoring';
import { VIEWS } from './link';
import { nextLetter, nextLetterStyles } from './next-letter';
import './residuals';
import { verdict, type Origin } from './verdict';
import './word';
import type { Workbench } from './workbench';

const TABS = { residuals: 'Residuals', braid: 'Braid', batch: 'Batch' };

const TITLES: Record<Origin, string> = {
  typed: 'Your word, reduced',
  known: 'A known cycle with this prefix',
  link: 'The given word',
  network: 'The network’s attempt',
  stopped: 'The network’s attempt',
  greedy: 'The greedy search’s attempt',
};

export function stage(workbench: Workbench, controls: Controls): TemplateResult {
  const { view, origin, writing, task, settings, batch } = workbench;
  const ran = view === 'batch' ? batch?.ran : (origin === 'network' || origin === 'stopped') && ranOn(task);
  const views: Choice<typeof view> = { name: 'view', legend: 'View', options: VIEWS, chosen: view, show: (tab) => TABS[tab], choose: (tab) => workbench.look(tab) };
  const body = {
    residuals: () => html`<div class="reading">${wordOnShow(workbench, controls)} ${controls === 'none' ? nothing : nextLetter(workbench)}</div>${residuals(workbench)}`,
    braid: () => html`${wordOnShow(workbench, controls)} ${braidView(workbench)}`,
    batch: () => batchView(workbench),
  }[view]();
  return html`
    <div class="wu ${view}" data-busy=${writing}>
      ${controls === 'none' ? nothing : tabs(views, html`<p class="hint">${ran ? `${ran}, seed ${settings.seed}` : nothing}</p>`)}
      ${body} ${failure(task)}
      <div role="status">${task.problem ? nothing : status(workbench)}</div>
    </div>
  `;
}

function wordOnShow({ word, origin, view, player, writing, settings, given, stale }: Workbench, controls: Controls): TemplateResult {
  return html`
    <div class="word">
      ${caption(stale ? 'Waiting for a word' : TITLES[origin])}
      <relator-wu-word
        .n=${settings.n}
        .word=${word}
        .given=${given}
        .position=${view === 'residuals' ? player.position : Infinity}
        .growing=${writing}
        ?inert=${stale}
      ></relator-wu-word>
      <relator-wu-factoring .n=${settings.n} .word=${writing || stale ? undefined : word} ?copyable=${controls !== 'none'}></relator-wu-factoring>
    </div>
  `;
}

function residuals({ word, player, writing, settings, stale }: Workbench): TemplateResult {
  const text = counted(player.position, 'letter');
  return html`
    ${caption('Residuals, letter by letter', html`<span class="label" aria-hidden="true">Length</span>`)}
    <relator-wu-residuals .n=${settings.n} .word=${word} .position=${player.position} ?inert=${stale}></relator-wu-residuals>
    ${transport(player, { label: 'Letters read', text, disabled: writing || stale, steps: false })}
  `;
}

function status(workbench: Workbench): unknown {
  const { task, view, writing, word, origin, settings, stale } = workbench;
  if (stale) return statement('plain', 'The prefix cannot be read yet.', 'The place is marked beneath it.');
  if (task.busy && (task.phase !== 'running' || view === 'batch')) return progress(task, 'Writing', () => workbench.stop());
  if (writing) return statement('plain', 'The network is writing…', 'The algebra will check its word.');
  if (view === 'batch') return batchVerdict(workbench);
  if (view === 'braid') return guard([workbench.unravelling], () => braidVerdict(workbench.unravelling));
  return guard([word, origin, settings], () => verdict(word, settings.n, origin, settings.nontrivial));
}

export const stageStyles = [
  nextLetterStyles,
  braidStyles,
  batchStyles,
  css`
    .wu {
      display: contents;
    }
    .wu.residuals {
      --columns: 4em minmax(0, 1fr) 4.4em;
      --column-gap: 0.7em;
      --chart-height: clamp(14.5em, 100svh - 34em, 24em);
    }
    :host(:not([controls='full'])) .wu {
      --chart-height: 11.5em;
    }
    .reading {
      display: flex;
      flex: 1;
      flex-wrap: wrap;
      gap: 0.3em 1.4em;
      margin-bottom: 0.4em;
    }
    .reading .word {
      flex: 99 1 14em;
      min-width: 0;
    }
    .reading .next {
      flex: 1 0 13em;
    }
    .braid relator-wu-word {
      --word-limit: calc(4.6 * var(--unit));
    }
    .word relator-wu-word {
      --word-height: calc(2.3 * var(--unit));
    }
    [role='status']:has(*) {
      min-height: 4.2em;
    }
    [inert] {
      opacity: 0.25;
    }
    @container (width < 30em) {
      .wu.residuals {
        --columns: auto minmax(0, 1fr) 4.4em;
        --chart-height: 18em;
      }
    }
  `,
];
