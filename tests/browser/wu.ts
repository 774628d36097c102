// The area `wu` as a visitor meets it.

import { expect, type Locator } from '@playwright/test';

import type { Prediction } from './native';
import { Site, test as base, type Fields } from './site';

export class Playground extends Site {
  readonly prefix = this.page.getByRole('textbox', { name: 'Prefix' });
  readonly word = this.page.getByRole('group', { name: 'The word' });

  override async open(fields: Fields = {}): Promise<void> {
    await super.open({ area: 'wu', ...fields });
    if (fields.prefix !== undefined) await expect(this.prefix).toHaveValue(String(fields.prefix));
  }

  /** Presses Generate, waits for the end, and returns the word on show. */
  async generate(): Promise<string> {
    await this.page.getByRole('button', { name: /^Generate/ }).click();
    await expect(this.stage.locator('.wu')).toHaveAttribute('data-busy', 'false', { timeout: 0 });
    return this.word.innerText();
  }

  async look(view: 'Residuals' | 'Braid' | 'Batch'): Promise<void> {
    await this.page.getByRole('radio', { name: view, exact: true }).check();
  }

  lengths(): Locator {
    return this.page.locator('.length');
  }

  predict(): Promise<Prediction> {
    return this.page
      .locator('relator-playground')
      .evaluate((element: HTMLElement & { predict(): Promise<Prediction> }) => element.predict());
  }
}

export const test = base.extend<{ playground: Playground }>({
  playground: ({ site }, use) => use(new Playground(site.page, site.requests)),
});
