// Cycles in Wu's formula, as the playground introduces them.

import { html } from 'lit';

import type { Area } from '../area';

export const wu: Area = {
  name: 'wu',
  tab: 'Cycles',
  title: 'Cycles in Wu’s formula',
  lead: 'Begin a word. A network tries to end it so that every residual returns to zero.',
  formula: html`
    <span
      role="img"
      aria-label="Pi n plus 1 of the 2-sphere is the intersection of R 0 to R n, modulo their symmetric commutator subgroup."
    >
      <i>π</i><sub><i>n</i>+1</sub>(<i>S</i><sup>2</sup>) ≅
      <span class="fraction">
        <span><i>R</i><sub>0</sub> ∩ <i>R</i><sub>1</sub> ∩ ⋯ ∩ <i>R<sub>n</sub></i></span>
        <span>[<i>R</i><sub>0</sub>, <i>R</i><sub>1</sub>, …, <i>R<sub>n</sub></i>]<sub><i>S</i></sub></span>
      </span>
    </span>
  `,
  notes: [
    {
      title: 'Cycles',
      text: html`
        Take the free group on <i>n</i> letters, the first <i>n</i> of <i>x</i>, <i>y</i>, <i>z</i>,
        <i>p</i>, <i>q</i>. Let
        <i>R</i><sub>1</sub>, …, <i>R<sub>n</sub></i> be the normal closures of the letters, and
        <i>R</i><sub>0</sub> that of their product. A <dfn>cycle</dfn> is a word in all
        <i>n</i>&nbsp;+&nbsp;1 of them, and a <dfn>boundary</dfn> is a word in their symmetric commutator
        subgroup. By Jie Wu’s theorem, cycles modulo boundaries are a homotopy group of the 2-sphere.
      `,
    },
    {
      title: 'Residuals',
      text: html`
        Set <i>x</i>&nbsp;=&nbsp;1 in a word and cancel: what is left is its <dfn>residual</dfn> for
        <i>R</i><sub>1</sub>, and likewise for each letter. For <i>R</i><sub>0</sub>, set the product of
        the letters to 1, which eliminates the last one. A word lies in <i>R<sub>i</sub></i> exactly when
        that residual is empty. Emptying one is easy. Emptying all at once is the puzzle.
      `,
    },
    {
      title: 'Brunnian braids',
      text: html`
        Let one strand wind round <i>n</i> straight ones: once round the first for each <i>x</i>, round the second for
        each <i>y</i>, and so on. Removing a straight strand deletes its letter. So a word other than 1 lies in
        <i>R</i><sub>1</sub>, …, <i>R<sub>n</sub></i> exactly when its braid is <dfn>Brunnian</dfn>: tangled, but not
        without any one strand. No strand stands for <i>R</i><sub>0</sub>, and
        <span class="math">[[<i>x</i>,<i>y</i>],<i>z</i>]</span> is Brunnian without being a cycle.
      `,
    },
    {
      title: 'What is proved',
      text: html`
        The network is a small transformer that runs in your browser. It sees the word and its residuals,
        guesses one letter at a time, and can fail. The verdict is exact algebra. For
        <i>n</i>&nbsp;=&nbsp;3 and 4 the class is a sum of coefficients of the Magnus expansion, by a
        formula whose proof is computer-assisted and not peer-reviewed.
      `,
    },
  ],
  fields: ['n', 'prefix', 'nontrivial', 'seed', 'word', 'view', 'strand', 'step', 'attempts'],
  load: async () => (await import('./element')).WuElement,
};
