// A batch: one mark for each attempt, the network's beside the greedy search's, and the chosen attempt.

import { css, html, nothing, svg, type TemplateResult } from 'lit';

import type { WuAttempt, WuTally } from '../../wasm/algebra';
import { caption, counted, statement, transport } from '../components';
import { BATCH } from './link';
import { hasClass, upTo } from './rank';
import { percent } from './typeset';
import './word';
import type { Workbench } from './workbench';

const COLUMNS = 20;
const DISC = 'M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0';

/** Each is drawn in a square of side 10 about the origin. */
const MARKS = {
  nontrivial: { name: 'non-trivial cycle', path: 'M0-4.4L4.4 0 0 4.4-4.4 0z' },
  boundary: { name: 'boundary (a trivial cycle)', path: DISC },
  cycle: { name: 'cycle', path: DISC },
  failure: { name: 'not a cycle', path: 'M-1.8-1.8l3.6 3.6m0-3.6l-3.6 3.6' },
  waiting: { name: 'not yet made', path: 'M0 0h0' },
};

function kindOf(attempt?: WuAttempt): keyof typeof MARKS {
  if (!attempt) return 'waiting';
  if (!attempt.cycle) return 'failure';
  return attempt.class === null ? 'cycle' : attempt.class === 0 ? 'boundary' : 'nontrivial';
}

export function batchView(workbench: Workbench): TemplateResult {
  const { batch, player, settings, stale } = workbench;
  const names = [batch && !batch.ran ? 'The given words' : 'The network', 'Greedy search'] as const;
  const side = (first: number, name: string, tally?: WuTally) => html`
    <div class="side" role="group" aria-label=${name}>
      <p class="label">${name}</p>
      ${rate(tally)} ${marks(workbench, first, tally)}
    </div>
  `;
  const kinds = hasClass(settings.n) ? (['nontrivial', 'boundary', 'failure'] as const) : (['cycle', 'failure'] as const);
  const key = (kind: keyof typeof MARKS) =>
    html`<span><svg viewBox="-5 -5 10 10" aria-hidden="true"><path class=${kind} d=${MARKS[kind].path} /></svg>${MARKS[kind].name}</span>`;
  const attempt = batch?.attempt(player.position);
  const number = (player.position % BATCH) + 1;
  const title = attempt ? `${names[player.position < BATCH ? 0 : 1]}: attempt ${number}` : 'The prefix';
  const word = attempt?.word ?? workbench.reading.word ?? [];
  return html`
    <div class="sides" ?inert=${stale}>${side(0, names[0], batch?.network)} ${side(BATCH, names[1], batch?.greedy)}</div>
    <p class="hint key">${kinds.map(key)}</p>
    <div class="attempt">
      ${caption(title, attempt ? `${MARKS[kindOf(attempt)].name}, ${counted(word.length, 'letter')}` : nothing)}
      <relator-wu-word .n=${settings.n} .word=${word} .given=${attempt?.prefix.length ?? 0}></relator-wu-word>
    </div>
    ${transport(player, { label: 'Attempt', text: attempt ? `${player.position < BATCH ? 'attempt' : 'greedy'} ${number}` : '' })}
  `;
}

function rate(tally?: WuTally): TemplateResult {
  if (!tally) return html`<p class="rate"><b aria-hidden="true">–</b></p><p class="hint">No attempts yet</p>`;
  const { cycles, distinct, nontrivial } = tally;
  const interval = `${Math.floor(100 * cycles.low)}–${Math.ceil(100 * cycles.high)}%`;
  return html`
    <p class="rate"><b>${percent(cycles.value)}%</b> cycles <span class="hint">95% interval ${interval}</span></p>
    <p class="hint">${distinct} distinct, ${nontrivial === null ? 'classes unknown' : `${nontrivial} non-trivial`}</p>
  `;
}

/** A pointer chooses an attempt here, and the keyboard by the slider. */
function marks({ player }: Workbench, first: number, tally?: WuTally): TemplateResult {
  const mark = (number: number) => {
    const [index, kind] = [number - 1, kindOf(tally?.attempts[number - 1])];
    const chosen = player.position === first + index ? 'chosen' : '';
    return svg`<g transform="translate(${10 * (index % COLUMNS)} ${10 * Math.floor(index / COLUMNS)})">
      <path class=${kind} d=${MARKS[kind].path} />
      ${tally ? svg`<rect class=${chosen} x="-5" y="-5" width="10" height="10" rx="2" @click=${() => player.scrub(first + index)} />` : nothing}
    </g>`;
  };
  return html`<svg class="marks" viewBox="-5.5 -5.5 ${10 * COLUMNS + 1} ${(10 * BATCH) / COLUMNS + 1}" aria-hidden="true">${upTo(BATCH).map(mark)}</svg>`;
}

export function batchVerdict({ batch }: Workbench): TemplateResult {
  if (!batch) {
    return statement('plain', 'How often does the network succeed?', `It and a greedy search each try this prefix ${BATCH} times.`);
  }
  const [ours, theirs] = [batch.network.cycles.successes, batch.greedy.cycles.successes];
  const headline = `Proved: ${counted(ours, 'cycle')} ${batch.ran ? 'by the network' : 'among the given words'}, and ${theirs} by greedy search.`;
  return statement('proved', headline, `Each has ${BATCH} attempts, with no retry. Choose one, and see it under Residuals or Braid.`);
}

export const batchStyles = css`
  .sides {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 16em), 1fr));
    gap: 0.8em 2em;
  }
  .rate b {
    font-size: 2.1em;
    font-weight: 400;
    line-height: 1.15;
  }
  .rate .hint {
    margin-left: 0.5em;
    white-space: nowrap;
  }
  .marks {
    display: block;
    width: 100%;
    margin-top: 0.4em;
  }
  :is(.marks, .key) path {
    fill: var(--proved);
    stroke-width: 0.8;
    stroke-linecap: round;
  }
  :is(.marks, .key) .nontrivial {
    fill: var(--colour-1);
  }
  :is(.marks, .key) :is(.failure, .waiting) {
    stroke: var(--edge);
  }
  .marks .waiting {
    stroke-width: 1.4;
  }
  .marks rect {
    fill: transparent;
    stroke-width: 0.7;
    cursor: pointer;
  }
  .marks rect:hover {
    stroke: var(--edge);
  }
  .marks rect.chosen {
    stroke: var(--ink);
  }
  .key {
    display: flex;
    flex-wrap: wrap;
    gap: 0 1.2em;
    justify-content: center;
    margin-block: 0.4em 0.7em;
  }
  .key svg {
    width: 1.1em;
    margin-right: 0.25em;
    vertical-align: -0.2em;
  }
  .attempt {
    flex: 1;
  }
  .batch .transport {
    --columns: auto minmax(0, 1fr) 5.2em;
  }
  /* The slider keeps its place as words of different lengths pass. */
  .attempt relator-wu-word {
    --word-height: calc(4.6 * var(--unit));
    --word-limit: var(--word-height);
  }
  @container (width < 30em) {
    .attempt relator-wu-word {
      --word-height: calc(7.6 * var(--unit));
    }
  }
`;
