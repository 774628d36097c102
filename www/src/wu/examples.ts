// Words to start from. The page checks each one as it would a typed word.

import type { View } from './link';
import type { Rank } from './rank';

export interface Example {
  name: string;
  text: string;
  /** Without one, the view stays as it is. */
  view?: View;
}

/** What the page plays when its address names no word: a cycle for n = 3, and how it begins. */
export const OPENING = { prefix: 'YZxyy', word: '[[xy^-2Xz,y],[z,xy]]' };

export const EXAMPLES: Record<Rank, Example[]> = {
  3: [
    { name: 'A prefix to continue', text: 'xyZxy' },
    { name: 'A near miss', text: '[[x,y],z]', view: 'residuals' },
    { name: 'A boundary', text: '[x,y,z,xyz]' },
    { name: 'A classical non-trivial cycle', text: '[[x,y],[x,yz]]' },
    { name: 'Non-trivial in 14 letters', text: 'ZYXyxzXZYxyXzx' },
    { name: 'A cycle as a Brunnian braid', text: 'xyXzxZYXyxzXZY', view: 'braid' },
    { name: 'Brunnian, but not a cycle', text: '[[x,y],z]', view: 'braid' },
  ],
  4: [
    { name: 'A prefix to continue', text: 'xpYzx' },
    { name: 'A near miss', text: '[[x,y],[z,p]]', view: 'residuals' },
    { name: 'A boundary', text: '[[x,y],[z,p],xyzp]' },
    { name: 'A classical non-trivial cycle', text: '[[[x,y],[x,yz]],[[x,y],[x,yzp]]]' },
    { name: 'Non-trivial in 48 letters', text: 'XzxpyPZYzXZYxyzpXPxZXzpxPXZxYXyzxZyzpYXPZxzXpxPZ' },
    { name: 'Brunnian, but not a cycle', text: '[[x,y],[z,p]]', view: 'braid' },
  ],
  5: [
    { name: 'A prefix to continue', text: 'xqYzP' },
    { name: 'A near miss', text: '[[x,y,z],[p,q]]', view: 'residuals' },
    { name: 'A commutator of all six relators', text: '[[x,y,z],[p,q,xyzpq]]' },
    { name: 'Brunnian, but not a cycle', text: '[[x,y,z],[p,q]]', view: 'braid' },
  ],
};
