// The diagram, the controls of each mode, and the verdict.

import { css, html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';

import { counted, failure, progress, tabs, transport, type Choice } from '../components';
import type { Controls } from '../widget-types';
import './diagram/element';
import type { Mark } from './diagram/marks';
import { advice, buildTools, moveLine, playTools, preferenceLegend, scores } from './game';
import { MODES } from './link';
import { crossingMarks, moveMarks } from './marks';
import { spoken } from './typeset';
import { verdict } from './verdict';
import type { Workbench } from './workbench';

const TABS = { watch: 'Watch', play: 'Play by hand', build: 'Build' };
const NO_MARKS: readonly Mark[] = [];
/** A longer word is not read aloud. */
const SPOKEN_LETTERS = 24;

/** The diagram is made afresh, with its camera, whenever `take` changes. `printing` turns a finished film back. */
export function stage(workbench: Workbench, controls: Controls, take: number, printing: boolean): TemplateResult {
  const { settings, subject, player, film, task, coach } = workbench;
  const { mode, orientation } = settings;
  // The last braid stays in view while the field cannot be read, and nothing is said of it.
  const stale = Boolean(workbench.reading.mistake);
  const rating = settings.preferences && subject.check.trivial && mode !== 'build';
  const lane = mode === 'play' || rating;
  const { word, strands } = player.running ? subject.braid : workbench.current;
  const letters = word.length > 0 && word.length <= SPOKEN_LETTERS ? `: ${spoken(word)}` : '';
  const diagram = html`<relator-braid-diagram
    class="${orientation} ${lane ? 'lane' : ''}"
    .style=${`--rows:${strands};--letters:${subject.braid.word.length + 2}`}
    label="A braid of ${counted(word.length, 'crossing')} on ${counted(strands, 'strand')}${letters}"
    .film=${film}
    .time=${printing ? (word.length === 0 ? 0 : player.position) : player.exact}
    .orientation=${orientation}
    .marks=${marks(workbench, lane)}
    .lane=${lane}
    .anchored=${mode === 'build'}
    .zoomable=${controls === 'full'}
    ?inert=${stale}
  ></relator-braid-diagram>`;
  const modes: Choice<typeof mode> = {
    name: 'mode',
    legend: 'Mode',
    options: MODES,
    chosen: mode,
    show: (tab) => TABS[tab],
    choose: (tab) => workbench.change({ mode: tab }),
  };
  const score = mode === 'play' && !stale ? scores(workbench) : nothing;
  const line = {
    watch: () => guard([film, player.position, player.playing], () => moveLine(workbench)),
    play: () => advice(workbench),
    build: () => 'Press between two strands to add a crossing, again to invert it, and again to remove it.',
  }[mode]();
  const steps = transport(player, { label: 'Moves made', text: `${player.position} of ${film.steps}`, disabled: stale });
  return html`
    ${controls === 'none' ? score : tabs(modes, score)}
    ${keyed(take, diagram)} ${rating ? preferenceLegend(workbench) : nothing}
    <p class="line no-print" aria-live=${player.running ? 'off' : 'polite'}>${stale ? nothing : line}</p>
    ${mode === 'build' ? buildTools(workbench) : steps} ${mode === 'play' ? playTools(workbench) : nothing}
    <div role="status" data-busy=${task.busy}>${verdict(workbench)}</div>
    ${progress(task, 'Untangling')} ${progress(coach.hinting, 'Finding a hint')}
    ${progress(coach.rating, 'Rating the moves', () => workbench.change({ preferences: false }))}
    ${failure([task, coach.hinting, coach.rating].find(({ problem }) => problem) ?? task, 'That could not be done.')}
  `;
}

function marks(workbench: Workbench, lane: boolean): unknown {
  const { settings, subject, player, coach, inserting } = workbench;
  if (settings.mode === 'build') return guard([subject], () => crossingMarks(workbench));
  if (!lane || player.running) return NO_MARKS;
  return guard([workbench.current, coach.hint, coach.preferences, inserting], () => moveMarks(workbench));
}

export const stageStyles = css`
  .scores {
    display: flex;
    gap: 1.2em;
  }
  .scores div {
    display: flex;
    gap: 0.4em;
    align-items: baseline;
  }
  .scores dd {
    font-size: 1.4em;
    line-height: 1;
    font-variant-numeric: tabular-nums;
  }

  /* As tall as the strands need at the scale that the width allows. */
  relator-braid-diagram {
    --gap: clamp(2.1em, (100cqw - 3em) / var(--letters), 3em);
    --diagram-height: min(var(--rows) * var(--gap) + var(--lanes, 2.2em), 26em);
    margin-top: 0.4em;
  }
  relator-braid-diagram.lane {
    --lanes: 5.7em;
  }
  @container (width >= 46em) {
    :host([controls='full']) relator-braid-diagram {
      --diagram-height: clamp(17em, 100svh - 32em, 24em);
    }
  }
  :host relator-braid-diagram.vertical.vertical {
    --diagram-height: clamp(14em, var(--letters) * 2.2em, min(30em, 75svh));
  }
  [inert] {
    opacity: 0.25;
  }

  .line {
    display: flex;
    flex-wrap: wrap;
    gap: 0 0.8em;
    align-content: center;
    align-items: baseline;
    justify-content: center;
    min-height: 2em;
    font-size: 1.15em;
    text-align: center;
  }
  .line b {
    font-weight: 600;
  }
  .legend {
    text-align: center;
  }
  .tools {
    justify-content: center;
    margin-block: 0.2em 0.8em;
  }
  .pair {
    font: 1.15em / 1 var(--serif);
  }
  .icon {
    width: 0.95em;
    vertical-align: -0.12em;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  /* The index and the exponent stand one above the other. */
  .sigma {
    display: inline-block;
    margin-right: 0.06em;
    text-align: left;
  }
  .sigma > span {
    display: inline-grid;
    margin-left: 0.05em;
  }
  .sigma :is(sub, sup) {
    position: relative;
    grid-area: 1 / 1;
    top: 0.3em;
  }
  .sigma sup {
    top: -0.62em;
  }
`;
