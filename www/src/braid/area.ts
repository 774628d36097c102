// Braids, as the playground introduces them.

import { html } from 'lit';

import type { Area } from '../area';

const sigma = (index: unknown) => html`<i>σ</i><sub>${index}</sub>`;
const [here, next, far] = [sigma(html`<i>i</i>`), sigma(html`<i>i</i>+1`), sigma(html`<i>j</i>`)];

export const braid: Area = {
  name: 'braid',
  tab: 'Braids',
  title: 'Untangling braids',
  lead: 'Is it really tangled? Watch it come apart move by move, or try to beat the network by hand.',
  formula: html`
    <span role="img" aria-label="Sigma i, sigma i plus 1, sigma i equals sigma i plus 1, sigma i, sigma i plus 1.">
      ${here}&hairsp;${next}&hairsp;${here} = ${next}&hairsp;${here}&hairsp;${next}
    </span>
  `,
  notes: [
    {
      title: 'Braids',
      text: html`
        In ${here}, the strand in position <i>i</i> crosses over the next one; in its inverse, it crosses under. A
        <dfn>braid</dfn> is a word in these crossings. Write it as 1&nbsp;−2&nbsp;1, as aBa, in LaTeX, or as Sage,
        KnotInfo or braidlab print it. It is <dfn>trivial</dfn> if its strands can be pulled straight while their
        ends stay fixed.
      `,
    },
    {
      title: 'Four moves',
      text: html`
        A crossing <dfn>cancels</dfn> its inverse. Crossings on four different strands <dfn>commute</dfn>:
        <span class="math">${here}${far} = ${far}${here}</span>. A <dfn>braid move</dfn> slides a strand past a
        crossing. An <dfn>insertion</dfn> is a cancellation backwards. By Artin’s theorem these untangle every
        trivial braid, though some must grow before they can shrink.
      `,
    },
    {
      title: 'What is proved',
      text: html`
        Whether a braid is trivial is decided exactly, by Dynnikov’s coordinates. The hard part is to untangle it in
        few moves. A small network, which runs in your browser, proposes them, and the algebra replays each one before
        it is shown. The network’s preferences are estimates. The least number of moves shown is a proved lower bound.
      `,
    },
  ],
  fields: [
  'word',
  'strands',
  'base',
  'mode',
  'method',
  'orientation',
  'preferences',
  'moves',
  'by',
  'played',
  'step',
],
  load: async () => (await import('./element')).BraidElement,
};
