// Words and sentences from the algebra, set as HTML.

import { html, type TemplateResult } from 'lit';

import type { Word, WordGroup } from '../../wasm/groups';

const SCRIPTS = /([⁰¹²³⁴-⁹⁻]+|[₀-₉]+)/;

/** A letter that stands alone is a symbol, unless it is the article before a word or a number. */
const SYMBOLS = /((?<!\p{L})(?![aA] (?:[a-zB]\p{L}{2}|\d))\p{L}(?!\p{L}))/u;

/** Sets a sentence's symbols in italics. Its scripts become HTML's, because few fonts have all of Unicode's. */
export function scripted(text: string): unknown[] {
  return text.split(SCRIPTS).map((part, at) => {
    if (at % 2 === 0) return part.split(SYMBOLS).map((piece, place) => (place % 2 === 1 ? html`<i>${piece}</i>` : piece));
    return /[₀-₉]/.test(part) ? html`<sub>${part.normalize('NFKC')}</sub>` : html`<sup>${part.normalize('NFKC')}</sup>`;
  });
}

/** The place that lies so many runs of one letter after `from`, or before it if they are negative. */
export function runsAway(word: Word, from: number, runs: number): number {
  const [step, ahead] = runs > 0 ? [1, 0] : [-1, -1];
  let at = from;
  for (let left = Math.abs(runs); left > 0; left--) {
    const letter = word[at + ahead];
    while (letter !== undefined && word[at + ahead] === letter) at += step;
  }
  return at;
}

/** Each run of one letter as a power. Nothing for the empty word. */
export function letters(word: Word, { names }: WordGroup): TemplateResult[] {
  const starts = word.flatMap((letter, at) => (letter === word[at - 1] ? [] : [at]));
  return starts.map((start, run) => {
    const letter = word[start] ?? 1;
    const count = (starts[run + 1] ?? word.length) - start;
    const [name, index] = (names[Math.abs(letter) - 1] ?? '').split(SCRIPTS);
    const power = letter < 0 ? `−${count}` : count > 1 ? count : '';
    return html`<span class="power"><i>${name}</i><span class=${index && power ? 'stacked' : ''}><sub>${index?.normalize('NFKC')}</sub><sup>${power}</sup></span></span><wbr />`;
  });
}

/** A word of which only the ends are shown, if it has more than `most` powers. */
export function abridged(word: Word, group: WordGroup, most: number): unknown {
  if (word.length === 0) return '1';
  const [head, tail] = [runsAway(word, 0, most / 2), runsAway(word, word.length, -most / 2)];
  return head >= tail ? letters(word, group) : html`${letters(word.slice(0, head), group)} ⋯ ${letters(word.slice(tail), group)}`;
}
