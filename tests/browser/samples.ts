// One small case from each area, for the tests that hold for all of them.

import type { Locator } from '@playwright/test';

export interface Sample {
  fields: { area: string; word: string };
  /** What the algebra says of it. */
  verdict: RegExp;
  /** Its word, exported. */
  latex: string;
  /** A short text for a word of a billion letters. */
  huge: string;
  /** A shipped model, and how to make a widget use it. */
  model: string;
  ask: (widget: Locator) => Promise<void>;
}

const press = (name: string) => (widget: Locator) => widget.getByRole('button', { name, exact: true }).click();

export const WU: Sample = {
  fields: { area: 'wu', word: '[[x,y],[x,yz]]' },
  verdict: /Proved: a cycle of class 1/,
  latex: 'y^{-1}x^{-1}yxz^{-1}',
  huge: '(xy)^500000000',
  model: 'wu-n3',
  ask: press('Generate'),
};

export const BRAID: Sample = {
  fields: { area: 'braid', word: '1 2 1 -2 -1 -2' },
  verdict: /Proved: trivial\. It untangles in 4 moves/,
  latex: '\\sigma_{1}\\sigma_{2}\\sigma_{1}\\sigma_{2}^{-1}',
  huge: '(1,2)^500000000',
  model: 'braid',
  ask: press('Untangle'),
};

export const WORD: Sample = {
  fields: { area: 'word', word: 'b a B = a^2' },
  verdict: /Proved: U = V/,
  latex: 'bab^{-1}',
  huge: '(ab)^500000000 = 1',
  model: 'word-bs12-embedding',
  // With autoplay the network is asked at once, and there is no button.
  ask: (widget) => widget.getByRole('textbox', { name: 'V', exact: true }).fill('aa'),
};

export const SAMPLES = [BRAID, WU, WORD];
