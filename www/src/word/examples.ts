// Named examples for each view.

import type { Example } from '../components';
import { DEFAULTS, type Settings, type ViewName } from './link';

export type WordExample = Example & { settings: Partial<Settings> };

const BS23 = '<a,b | b a^2 b^-1 = a^3>';
const ICOSAHEDRAL = '<a,b | a^2, b^3, (ab)^5>';

const equal = (name: string, group: string, left: string, right: string) => ({ name, settings: { group, left, right } });
const length = (name: string, group: string, left: string) => ({ name, settings: { group, left } });

export const EXAMPLES: Record<ViewName, WordExample[]> = {
  equal: [
    equal('Two roads to one point', 'bs12', DEFAULTS.left, DEFAULTS.right),
    equal('A near miss', 'bs12', 'b^3 a b^-3 a', 'a^7 b a^2 b^-1 a^-1'),
    equal('20,000 letters', 'bs12', '(a^999 b)^10 (B a^999)^10', 'b^10 a^1998 B^10 a^-1998'),
    equal('Sliding a power past a braid', 'artin101', 's1 s2^3 s1^-1', 's2^-1 s1^3 s2'),
    equal('The trivial group in disguise', '<a,b | a^b = a^2, b^a = b^2>', 'a', '1'),
    equal('What no finite quotient sees', BS23, '[b a b^-1, a]', '1'),
    equal('Beyond our methods', '<a,b,c,d | a^b = a^2, b^c = b^2, c^d = c^2, d^a = d^2>', 'a', '1'),
  ],
  length: [
    length('Climb, then stride', 'bs12', 'a^45'),
    length('A long way round', 'bs12', '(a b A b a B B)^4 a^9'),
    length('Hidden cancellation', 'artin101', 's1 s2 s1 s3 s6 S3 S2 S1 S2'),
    length('In the icosahedral group', ICOSAHEDRAL, '(ab)^7 a [a,b]^3'),
    length('Only bounds', BS23, '(a^7 b)^3 (a^5 B)^3 a^20'),
  ],
  attack: [
    { name: 'The last letters give it away', settings: { group: 'bs12', variant: 'paper', noise: 100 } },
    { name: 'Respelled to foil the shortcuts', settings: { group: 'bs12', variant: 'hard', noise: 100 } },
    { name: 'A thousand letters of noise', settings: { group: 'artin101', variant: 'paper', noise: 1000 } },
  ],
  map: [
    { name: 'Six elements of BS(1,2)', settings: { group: 'bs12' } },
    { name: 'Five generators of the Artin group', settings: { group: 'artin101', generators: 'five' } },
    { name: 'All 101 generators', settings: { group: 'artin101', generators: 'all' } },
  ],
};
