// Words and moves in type, and in words for a screen reader.

import { html, nothing, type TemplateResult } from 'lit';

import type { Move, Word } from '../../wasm/algebra';

const KINDS: Record<Move['kind'], { name: string; icon: string }> = {
  cancel: { name: 'Cancel', icon: 'M4 4l8 8m0-8l-8 8' },
  commute: { name: 'Commute', icon: 'M2.5 5.5h11L11 3m2.5 7.5h-11L5 13' },
  braid: { name: 'Braid move', icon: 'M8 2.5l5.5 9.5h-11z' },
  insert: { name: 'Insert', icon: 'M3 8h10M8 3v10' },
};

export const nameOf = (kind: Move['kind']) => KINDS[kind].name;

export const icon = (kind: Move['kind']) =>
  html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${KINDS[kind].icon} /></svg>`;

/** A word in sigmas, with the empty word as 1. */
export function sigmas(word: Word): TemplateResult {
  const exponent = (letter: number) => (letter < 0 ? html`<sup>−1</sup>` : nothing);
  const sigma = (letter: number) =>
    html`<span class="sigma"><i>σ</i><span><sub>${Math.abs(letter)}</sub>${exponent(letter)}</span></span>`;
  return html`${word.length === 0 ? '1' : word.map(sigma)}`;
}

export const spoken = (word: Word) =>
  word.map((letter) => `σ${Math.abs(letter)}${letter < 0 ? ' inverse' : ''}`).join(', ');

/** Where a move is made. Crossings are counted from 1 here. */
export function whereabouts({ kind, at }: Move): string {
  if (kind === 'insert') return at === 0 ? 'at the start' : `after crossing ${at}`;
  return `at crossing ${at + 1}`;
}
