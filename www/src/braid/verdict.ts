// What is proved about the braid and its moves, in sentences.

import { html, nothing, type TemplateResult } from 'lit';

import { braidMethod } from '../../wasm/algebra';
import { counted, sentence, statement } from '../components';
import { usesNetwork } from './coach';
import type { Solution, Workbench } from './workbench';

export function verdict(workbench: Workbench): TemplateResult {
  const { reading, subject, solution, settings, player } = workbench;
  const { check, braid } = subject;
  if (reading.mistake) return statement('plain', 'The braid cannot be read yet.', 'The place is marked beneath it.');
  if (check.why) {
    const brunnian =
      check.brunnian && braid.strands > 2 ? 'It is Brunnian: without any one strand it is trivial.' : nothing;
    return statement(
      'proved',
      'Proved: not trivial, so no moves untangle it.',
      html`${sentence(check.why)} ${brunnian}`,
    );
  }
  if (braid.word.length === 0) return statement('proved', 'Proved: trivial.', 'It has no crossings.');
  if (settings.mode === 'play' && !player.playing && workbench.current.word.length === 0) {
    return statement(
      'proved',
      `You untangled it in ${counted(player.position, 'move')}.`,
      comparison(player.position, solution),
    );
  }
  if (settings.mode === 'play' && solution?.solved) {
    return statement('proved', 'Proved: trivial.', `The moves to beat were ${credit(solution)}.`);
  }
  if (!solution || settings.mode !== 'watch')
    return statement('proved', 'Proved: trivial.', 'Some list of moves untangles it.');
  const moves = counted(solution.film.steps, 'move');
  if (!solution.solved) {
    const outcome = solution.film.steps > 0 ? `It is still tangled after ${moves}` : 'No untangling was';
    const stuck = `${outcome} ${credit(solution)}. Being stuck proves nothing. ${atLeast(solution)}`;
    return statement('proved', 'Proved: trivial, but not untangled.', stuck);
  }
  return statement(
    'proved',
    `Proved: trivial. It untangles in ${moves}.`,
    `${solution.film.steps === 1 ? 'It was' : 'They were'} ${credit(solution)}. ${bound(solution.film.steps, solution)}`,
  );
}

function credit({ source, method, backend }: Solution): string {
  const by = method && braidMethod(method);
  if (source === 'link') return `replayed from the link${by ? `, which credits ${by}` : ''}`;
  return usesNetwork(method) ? `found by ${by} ${backend}` : `found by ${by}, with no network`;
}

const atLeast = (solution: Solution) => `Every untangling takes at least ${solution.atLeast}.`;

const bound = (moves: number, solution: Solution) =>
  moves === solution.atLeast ? 'No untangling is shorter.' : atLeast(solution);

/** Who made the count to beat. */
export const rival = ({ source, method }: Solution) =>
  source === 'link' ? 'link' : usesNetwork(method) ? 'agent' : 'search';

function comparison(moves: number, solution?: Solution): unknown {
  if (!solution?.solved) return nothing;
  const lead = solution.film.steps - moves;
  const result = lead === 0 ? 'as many as' : `${Math.abs(lead)} ${lead > 0 ? 'fewer' : 'more'} than`;
  return `That is ${result} the ${rival(solution)}. ${bound(moves, solution)}`;
}
