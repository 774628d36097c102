// The buttons that each mode puts on the diagram: moves to make, and crossings to add or change.

import { braidMoves, type Braid, type Move } from '../../wasm/algebra';
import { percent, type Mark } from './diagram/marks';
import { icon, nameOf, spoken, whereabouts } from './typeset';
import type { Workbench } from './workbench';

/** An insertion that the policy likes less than this is not drawn. */
const FAINT = 0.03;

const keyOf = ({ kind, at, letter }: Move) => `${kind} ${at} ${letter}`;

/** Each place along the word, with each generator. */
function grid<T>({ word, strands }: Braid, make: (at: number, generator: number) => T): T[] {
  const rows = strands - 1;
  return Array.from({ length: (word.length + 1) * rows }, (_, cell) =>
    make(Math.floor(cell / rows), (cell % rows) + 1),
  );
}

/** A press adds a crossing, a second inverts it, and a third takes it away. */
export function crossingMarks(workbench: Workbench): Mark[] {
  const { braid } = workbench.subject;
  const splice =
    (at: number, taken: number, ...letters: number[]) =>
    () =>
      workbench.build([...braid.word.slice(0, at), ...letters, ...braid.word.slice(at + taken)]);
  const plus = icon('insert');
  return grid(braid, (at, generator): Mark => {
    const [place, letter] = [[at + 0.5, generator - 0.5] as const, braid.word[at]];
    const label = (verb: string, shown: number) => () => `${verb} ${spoken([shown])} as crossing ${at + 1}`;
    if (letter === generator) return { place, label: label('Invert', letter), choose: splice(at, 1, -letter) };
    if (letter === -generator) return { place, label: label('Remove', letter), choose: splice(at, 1) };
    return { place, glyph: plus, label: label('Add', generator), choose: splice(at, 0, generator) };
  });
}

/** Every move but the insertions stands in the lane. Insertions stand between the strands. */
export function moveMarks(workbench: Workbench): Mark[] {
  const { current, coach, inserting } = workbench;
  const rated = coach.preferences?.preferences;
  const shares = new Map(rated?.map(({ move, probability }) => [keyOf(move), probability]));
  const hint = coach.hint?.moves[0];
  const common = (move: Move, letters: readonly number[]) => {
    const share = shares.get(keyOf(move)) ?? (rated && move.kind !== 'insert' ? 0 : undefined);
    const hinted = hint !== undefined && keyOf(hint) === keyOf(move);
    const remarks = `${hinted ? ', hinted' : ''}${share === undefined ? '' : `, estimate ${percent(share)}`}`;
    const label = () => `${nameOf(move.kind)} ${spoken(letters)} ${whereabouts(move)}${remarks}`;
    return { glyph: icon(move.kind), share, hinted, label, choose: () => workbench.make(move) };
  };
  const lane = braidMoves(current).map(({ move, before, region }): Mark => ({
    ...common(move, before),
    place: [move.at + 1, current.strands],
    inLane: true,
    region,
  }));

  const liked = (rated ?? []).filter(({ probability }) => probability >= FAINT).map(({ move }) => move);
  const offered = inserting
    ? grid(current, (at, generator): Move => ({ kind: 'insert', at, letter: inserting * generator }))
    : liked.reverse();
  // Where two share a place, the later one wins.
  const spots = new Map<string, Mark>();
  for (const move of [...offered, ...(hint ? [hint] : [])].filter(({ kind }) => kind === 'insert')) {
    const place = [move.at, Math.abs(move.letter) - 0.5] as const;
    const mark = common(move, [move.letter, -move.letter]);
    spots.set(place.join(), { ...mark, place, share: (mark.share ?? 0) >= FAINT ? mark.share : undefined });
  }
  return [...lane, ...spots.values()];
}
