// Named braids.

import type { Example } from '../components';

export interface BraidExample extends Example {
  text: string;
}

export const OPENING: BraidExample = { name: 'The paper’s Figure 1', text: '2 3 3 -3 -3 1 3 -1 -2 -3 -2 3' };

export const EXAMPLES: readonly BraidExample[] = [
  OPENING,
  { name: 'The braid relation', text: '1 2 1 -2 -1 -2' },
  { name: 'Nothing cancels at first', text: '1 2 -3 -2 -1 -2 1 2 3 -2 -1 2' },
  { name: 'It must grow first', text: '1 2 2 -1 3 2 2 1 -3 -2 -2 -1 3 -2 -2 -3' },
  { name: 'The full twist is central', text: '[(abc)^4, b]' },
  { name: 'The plait, which is Brunnian', text: '(aB)^3' },
  { name: 'Five hundred crossings', text: '(aBcD bCd abaBAB DcB dCbA)^25' },
];
