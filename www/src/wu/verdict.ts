// The algebra's verdict on a word, in sentences.

import { html, nothing, type TemplateResult } from 'lit';
import { join } from 'lit/directives/join.js';

import { wuCheck, type Word, type WuCheck } from '../../wasm/algebra';
import { statement } from '../components';
import type { Rank } from './rank';
import { group, subgroup } from './typeset';

/** Where the word on show came from. A link cannot vouch that a network wrote its word. */
export type Origin = 'typed' | 'known' | 'link' | 'network' | 'stopped' | 'greedy';

const NOT_A_CYCLE: Record<Origin, [headline: string, advice: string]> = {
  typed: ['Not a cycle yet.', 'Generate lets the network continue it.'],
  known: ['Not a cycle.', ''],
  link: ['Not a cycle.', ''],
  network: ['This attempt of the network is not a cycle.', 'Generate makes another attempt.'],
  stopped: ['Stopped. The word so far is not a cycle.', ''],
  greedy: ['This attempt of the greedy search is not a cycle.', ''],
};

/** `aimed` says that the network was asked for a non-trivial class. */
export function verdict(word: Word, n: Rank, origin: Origin, aimed: boolean): TemplateResult {
  if (word.length === 0) {
    return statement('plain', 'The empty word is the trivial cycle.', 'Generate lets the network write from the start.');
  }
  const result = wuCheck(word, n);
  if (result.cycle) return cycle(result, n, aimed && origin === 'network');
  const [headline, advice] = NOT_A_CYCLE[origin];
  return statement(origin === 'network' ? 'warning' : 'plain', headline, html`It lies outside ${listed(outside(result).map(subgroup), 'and')}. ${advice}`);
}

/** The indices of the subgroups that do not hold the word. */
export const outside = ({ label }: WuCheck) => label.flatMap((inside, index) => (inside ? [] : [index]));

export const listed = (items: unknown[], last: 'and' | 'or') => join(items, (at) => (at === items.length - 2 ? ` ${last} ` : ', '));

function cycle(result: WuCheck, n: Rank, aimed: boolean): TemplateResult {
  if (result.class === null) {
    const detail = html`All ${n + 1} residuals are empty. Its class in ${group(n)} is unknown.`;
    return statement('proved', 'Proved: a cycle.', detail);
  }
  const missed = aimed ? 'The network aimed at class 1 and missed.' : nothing;
  const detail =
    result.class === 0
      ? html`It is a boundary, so it is zero in ${group(n)}. ${missed}`
      : html`It is not a boundary: it generates ${group(n)}.`;
  return statement('proved', `Proved: a cycle of class ${result.class}.`, detail);
}
