// The tools under the diagram while the visitor plays the moves, or builds a braid.

import { html, nothing, type TemplateResult } from 'lit';

import { braidMethod } from '../../wasm/algebra';
import { badge, counted, toggle } from '../components';
import { MAX_STRANDS } from './entry';
import { icon, nameOf, sigmas, spoken, whereabouts } from './typeset';
import { rival } from './verdict';
import type { Workbench } from './workbench';

const button = (text: unknown, press: () => unknown, disabled = false) =>
  html`<button type="button" class="quiet" ?disabled=${disabled} @click=${press}>${text}</button>`;

export function scores({ solution, player }: Workbench): TemplateResult {
  const score = (name: string, value: number) => html`<div><dt class="label">${name}</dt><dd>${value}</dd></div>`;
  return html`<dl class="scores">
    ${score('You', Math.ceil(player.exact))} ${solution?.solved ? score(rival(solution), solution.film.steps) : nothing}
    ${solution ? score('At least', solution.atLeast) : nothing}
  </dl>`;
}

/** The hint if there is one, and otherwise what to press. */
export function advice({ coach, inserting, current }: Workbench): unknown {
  const { hint } = coach;
  const [move] = hint?.moves ?? [];
  if (hint?.method && move) {
    return html`<b>Hint: ${nameOf(move.kind).toLowerCase()} ${whereabouts(move)}.</b>
      <span class="hint">From here, ${braidMethod(hint.method)} takes ${counted(hint.moves.length, 'move')}.</span>`;
  }
  if (inserting) return 'Press a place between two strands.';
  if (current.word.length === 0) return 'No crossings are left.';
  const kinds = (['cancel', 'commute', 'braid'] as const).map(
    (kind) => html`<span class="math hint">${icon(kind)} ${nameOf(kind).toLowerCase()}</span>`,
  );
  return html`<span>Press a move:</span> ${kinds}`;
}

export function playTools(workbench: Workbench): TemplateResult {
  const { coach, inserting, played, subject } = workbench;
  const power = (sign: number) => html`<i>σ</i>${sign < 0 ? html`<sup>−1</sup>` : nothing}`;
  const insert = (sign: 1 | -1) => html`
    <button
      type="button"
      class="quiet"
      aria-label="Insert ${spoken([sign, -sign]).replaceAll('1', '')}"
      aria-pressed=${inserting === sign}
      ?disabled=${subject.braid.strands === 1}
      @click=${() => workbench.insert(inserting === sign ? 0 : sign)}
    >
      Insert <span class="pair">${power(sign)}${power(-sign)}</span>
    </button>
  `;
  return html`<div class="row tools">
    ${insert(1)} ${insert(-1)} ${button('Hint', () => coach.askForHint(), !coach.useful)}
    ${button('Start again', () => workbench.restart(), played.steps === 0)}
  </div>`;
}

export function buildTools(workbench: Workbench): TemplateResult {
  const { word, strands } = workbench.subject.braid;
  const resize = (count: number) => () => workbench.write({ text: word.join(' '), strands: count });
  const lastIsFree = strands > 2 && word.every((letter) => Math.abs(letter) < strands - 1);
  return html`<div class="row tools">
    ${button('Add a strand', resize(strands + 1), strands >= MAX_STRANDS)}
    ${button('Drop the last strand', resize(strands - 1), !lastIsFree)}
    ${button('Clear', () => workbench.build([]), word.length === 0)}
  </div>`;
}

export function preferenceSwitch(workbench: Workbench): TemplateResult {
  const { settings, subject } = workbench;
  return toggle(
    'Show the network’s preference',
    settings.preferences,
    (on) => workbench.change({ preferences: on }),
    !subject.check.trivial,
  );
}

/** Says what the rings on the diagram are. */
export function preferenceLegend({ coach }: Workbench): TemplateResult {
  const { preferences } = coach;
  const left = preferences ? ` It expects ${preferences.estimate.toFixed(1)} more moves.` : '';
  return html`<p class="hint legend">${badge('estimate')} Rings show how much the network favours each move.${left}</p>`;
}

/** The move under way, or the next one. */
export function moveLine({ film, player }: Workbench): unknown {
  const rewrite = film.rewrite(player.position);
  if (!rewrite) return film.steps > 0 && film.wordAfter(film.steps).length === 0 ? 'No crossings are left.' : nothing;
  const { move, before, after } = rewrite;
  return html`
    <span>
      <span class="hint">${player.playing ? 'Move' : 'Next, move'} ${player.position + 1}:</span>
      <b>${nameOf(move.kind)}</b>
    </span>
    <span class="math" aria-hidden="true">${sigmas(before)} → ${sigmas(after)}</span>
    <span class="unseen">${spoken(move.kind === 'insert' ? after : before)} ${whereabouts(move)}</span>
  `;
}
