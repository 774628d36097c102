// The braid's field, and the settings beside it.

import { css, html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { live } from 'lit/directives/live.js';

import type { Braid } from '../../wasm/algebra';
import { choice, counted, toggle, type WordField } from '../components';
import { BASES, MAX_STRANDS } from './entry';
import { preferenceSwitch } from './game';
import { METHODS, type Settings } from './link';
import { sigmas } from './typeset';
import type { Workbench } from './workbench';

const METHOD_NAMES: Record<Settings['method'], string> = {
  auto: 'Network and search',
  policy: 'Network alone',
  exact: 'Exact search',
  cancel: 'Cancel and commute',
  handle: 'Handle reduction',
};
const ECHOED_LETTERS = 12;
const STRANDS = Array.from({ length: MAX_STRANDS }, (_, index) => index + 1);

function echo({ word, strands }: Braid): TemplateResult {
  if (word.length === 0)
    return html`The empty braid on ${counted(strands, 'strand')}. Try 1 -2 1, aBa, or paste LaTeX or Sage.`;
  const rest = word.length > ECHOED_LETTERS ? '…' : '';
  return html`Read as <span class="echo">${sigmas(word.slice(0, ECHOED_LETTERS))}${rest}</span>
    <span class="math">(${counted(word.length, 'crossing')}, ${counted(strands, 'strand')})</span>`;
}

function menu<T>(
  label: string,
  options: readonly T[],
  chosen: T,
  show: (option: T) => unknown,
  choose: (option: T) => void,
): TemplateResult {
  const change = (event: Event) => choose(options[(event.target as HTMLSelectElement).selectedIndex] as T);
  return html`<label class="menu">
    <span class="label">${label}</span>
    <select @change=${change}>
      ${options.map((option) => html`<option .selected=${live(option === chosen)}>${show(option)}</option>`)}
    </select>
  </label>`;
}

export function inputs(workbench: Workbench, full: boolean, untangle: () => void): TemplateResult {
  const { entry, reading, subject } = workbench;
  const bases = choice({
    name: 'base',
    legend: 'The first generator is',
    options: BASES,
    chosen: entry.base,
    show: (base) => (base === '0' ? 's0 (Sage)' : 's1'),
    choose: (base) => workbench.write({ ...entry, base }),
  });
  const possible = !reading.mistake && subject.check.trivial;
  // Where there is no menu to change them, the strands follow the word.
  const type = (event: Event) =>
    workbench.write({ ...entry, text: (event.target as WordField).value, strands: full ? entry.strands : undefined });
  return html`
    <relator-word-field
      label="Braid"
      .value=${live(entry.text)}
      .mistake=${reading.mistake}
      @input=${type}
      @enter=${untangle}
    >
      ${guard([subject], () => echo(subject.braid))}
    </relator-word-field>
    ${reading.needs_base || entry.base ? bases : nothing}
    <button type="button" class="primary" ?disabled=${!possible} @click=${untangle}>Untangle</button>
  `;
}

export function options(workbench: Workbench): TemplateResult {
  const { entry, settings } = workbench;
  const turn = (on: boolean) => workbench.change({ orientation: on ? 'vertical' : 'horizontal' });
  const setMethod = (method: Settings['method']) => workbench.change({ method });
  const setStrands = (strands?: number) => workbench.write({ ...entry, strands });
  return html`
    <div class="menus">
      ${menu('Method', METHODS, settings.method, (method) => METHOD_NAMES[method], setMethod)}
      ${menu('Strands', [undefined, ...STRANDS], entry.strands, (count) => count ?? 'auto', setStrands)}
    </div>
    <div class="switches">
      ${preferenceSwitch(workbench)} ${toggle('Draw it upward', settings.orientation === 'vertical', turn)}
    </div>
  `;
}

export const inputStyles = css`
  .echo {
    color: var(--ink);
  }
  .menus {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 0.6em;
  }
  .menu {
    display: grid;
    gap: 0.3em;
  }
  .menu select {
    min-width: 0;
    height: 2.1em;
    padding: 0 0.35em;
    border: 1px solid var(--edge);
    border-radius: 0.5em;
    background: var(--card);
  }
  .switches {
    display: grid;
    gap: 0.3em;
  }
`;
