// The word problem, as the playground introduces it.

import { html } from 'lit';

import type { Area } from '../area';

export const word: Area = {
  name: 'word',
  exact: 'groups',
  tab: 'Words',
  title: 'The word problem',
  lead: 'Are two words the same element? The algebra proves its answer. A network only guesses.',
  formula: html`
    <span role="img" aria-label="Is U equal to V in the group with generators S and relators R?">
      <i>U</i> = <i>V</i> in ⟨<i>S</i> | <i>R</i>⟩?
    </span>
  `,
  notes: [
    {
      title: 'The problem',
      text: html`
        A <dfn>presentation</dfn> names some generators and some <dfn>relators</dfn>, words that are declared to be 1.
        Two words are equal if inserting and deleting relators, and letters beside their inverses, turns one into the
        other. No algorithm decides this in every group (Novikov, Boone), so the answer here can be “unknown”. A
        shortest word for an element is a <dfn>geodesic</dfn>.
      `,
    },
    {
      title: 'Two groups',
      text: html`
        An element of BS(1,2) is a point of the plane: <i>b</i> steps up, and <i>a</i> steps right, twice as far on
        each higher level. So a geodesic for a high power of <i>a</i> first climbs. In our <dfn>Artin group</dfn> two
        generators commute, satisfy <span class="math"><i>sts</i> = <i>tst</i></span>, or are unrelated. It has 101
        generators with relations drawn at random, and for Artin groups in general the problem is open.
      `,
    },
    {
      title: 'What is proved',
      text: html`
        Rewriting proves that words are equal, and an invariant proves that they differ. A separate checker confirms
        each such proof before you see it. The network turns each word into a vector, and was trained to give equal
        words nearby ones. It can be wrong, and on easy words a glance at the spelling often does as well.
      `,
    },
  ],
  fields: ['group', 'view', 'word', 'key0', 'key1', 'variant', 'noise', 'generators', 'seed', 'step'],
  load: async () => (await import('./element')).WordElement,
};
