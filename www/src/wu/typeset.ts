// The symbols of Wu's formula, set as HTML.

import { css, html, type TemplateResult } from 'lit';

import { wuHomotopyGroup, wuSpell, type Word } from '../../wasm/algebra';
import type { Rank } from './rank';

/** Generator i and subgroup R_i have the same colour. */
export const colour = (index: number) => `color: var(--colour-${index})`;

/** One element for each letter, in its generator's colour. */
export function letters(word: Word, n: Rank): TemplateResult[] {
  const spelling = word.length > 0 ? wuSpell(word, n) : '';
  return word.map((letter, at) => html`<i .style=${colour(Math.abs(letter))}>${spelling[at]}</i>`);
}

/** A box of letters that scrolls. A shadow marks an edge beyond which there are more. */
export const scrolling = css`
  overflow-y: auto;
  background:
    linear-gradient(var(--card) 0 0) top / 100% 9px no-repeat local,
    linear-gradient(var(--card) 0 0) bottom / 100% 9px no-repeat local,
    radial-gradient(farthest-side at top, var(--edge), transparent) top / 100% 6px no-repeat,
    radial-gradient(farthest-side at bottom, var(--edge), transparent) bottom / 100% 6px no-repeat;
`;

export const subgroup = (index: number) => html`<span class="math"><i>R</i><sub>${index}</sub></span>`;

export function group(n: Rank): TemplateResult {
  const structure = wuHomotopyGroup(n).replace(/.* = /, '').replaceAll('Z', 'ℤ');
  return html`<span class="math"><i>π</i><sub>${n + 1}</sub>(<i>S</i><sup>2</sup>) ≅ ${structure}</span>`;
}

export const percent = (share: number) => Math.round(100 * share);
