// The shipped models. The build copies them into the site from where the trainer embeds them.

import type { Rank } from './link';

const FILES = import.meta.glob<string>('./wu-*.safetensors', {
  base: '../../../core/models/weights',
  query: '?url',
  import: 'default',
  eager: true,
});

/** The absolute address of the model for `n`. */
export function weightsFor(n: Rank, nontrivial: boolean): string {
  const name = `wu-n${n}${nontrivial ? '-nontrivial' : ''}.safetensors`;
  const address = FILES[`./${name}`];
  if (address === undefined) throw new Error(`This site was built without the model ${name}.`);
  return address;
}
