// The braid area as a visitor meets it.

import { expect, type Locator } from '@playwright/test';

import { Site, test as base, type Fields } from './site';

export const FIGURE_1 = '2 3 3 -3 -3 1 3 -1 -2 -3 -2 3';
export const RELATION = '1 2 1 -2 -1 -2';
export const MUST_GROW = '1 2 2 -1 3 2 2 1 -3 -2 -2 -1 3 -2 -2 -3';

export class Braids extends Site {
  readonly word = this.page.getByRole('textbox', { name: 'Braid' });
  readonly diagram = this.page.locator('relator-braid-diagram');
  readonly picture = this.diagram.getByRole('img');
  readonly marks = this.diagram.locator('.mark');
  /** The name of the move, or the advice. */
  readonly line = this.page.locator('.line');
  readonly moves = this.page.getByRole('slider', { name: 'Moves made' });

  override async open(fields: Fields = {}, file?: string): Promise<void> {
    await super.open({ area: 'braid', ...fields }, file);
    await this.idle();
  }

  /** Waits for the search under way. */
  async idle(): Promise<void> {
    await expect(this.verdict).toHaveAttribute('data-busy', 'false', { timeout: 0 });
  }

  mode(name: string): Locator {
    return this.page.getByRole('radio', { name });
  }

  mark(name: string): Locator {
    return this.diagram.getByRole('button', { name });
  }

  async expectCrossings(count: number): Promise<void> {
    await expect(this.picture).toHaveAccessibleName(new RegExp(`^A braid of ${count} crossing`));
  }

  paths(): Promise<string> {
    return this.diagram
      .locator('.strand path')
      .evaluateAll((paths) => paths.map((path) => path.getAttribute('d')).join());
  }
}

export const test = base.extend<{ braids: Braids }>({
  braids: ({ site }, use) => use(new Braids(site.page, site.requests)),
});
