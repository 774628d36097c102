// The page as a visitor meets it, and the fixture that every browser test uses.

import { test as base, expect, type Locator, type Page } from '@playwright/test';

import type { Prediction } from './native';

/** Where serve.ts put the site. */
export const SITE = process.env.SITE_ADDRESS ?? '';

export type Fields = Record<string, string | number>;

export class Playground {
  readonly prefix: Locator;
  readonly word: Locator;
  readonly verdict: Locator;
  readonly problem: Locator;
  readonly stage: Locator;
  readonly slider: Locator;
  /** Everything that the page and its worker have asked for. */
  readonly requests: string[] = [];

  constructor(readonly page: Page) {
    this.prefix = page.getByRole('textbox', { name: 'Prefix' });
    this.word = page.getByRole('group', { name: 'The word' });
    this.verdict = page.getByRole('status');
    this.problem = page.getByRole('alert');
    this.stage = page.locator('.stage');
    this.slider = page.getByRole('slider');
    page.context().on('request', (request) => this.requests.push(request.url()));
  }

  button(name: string): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  /** Follows a link. Within an open page, that changes only the part after `#`. */
  async open(fields: Fields = {}): Promise<void> {
    const pairs = Object.entries(fields).map(([name, value]) => [name, String(value)]);
    await this.page.goto(`./#${new URLSearchParams(pairs).toString()}`);
    await expect(this.prefix).toBeVisible();
    if (fields.prefix !== undefined) await expect(this.prefix).toHaveValue(String(fields.prefix));
  }

  field(name: string): string | null {
    return new URLSearchParams(new URL(this.page.url()).hash.slice(1)).get(name);
  }

  /** Presses Generate, waits for the end, and returns the word on show. */
  async generate(): Promise<string> {
    await this.button('Generate').click();
    await expect(this.stage).toHaveAttribute('data-busy', 'false', { timeout: 0 });
    return this.word.innerText();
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

/** Every test also fails if the page throws, or asks for anything outside the site. */
export const test = base.extend<{ playground: Playground }>({
  baseURL: SITE,
  playground: async ({ page }, use) => {
    const playground = new Playground(page);
    const thrown: Error[] = [];
    page.on('pageerror', (error) => thrown.push(error));
    await use(playground);
    expect(thrown).toEqual([]);
    expect(playground.requests.filter((address) => !address.startsWith(SITE))).toEqual([]);
  },
});
