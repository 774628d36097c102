// The page as a visitor meets it, and the fixture that every browser test uses.

import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Locator, type Page } from '@playwright/test';

import type { RelatorWidget } from '../../www/src/widget-types';

/** Where serve.ts put the site. */
export const SITE = process.env.SITE_ADDRESS ?? '';

export type Fields = Record<string, string | number>;

export const fragment = (fields: Fields) =>
  `#${new URLSearchParams(Object.entries(fields).map(([name, value]) => [name, String(value)])).toString()}`;

export class Site {
  readonly verdict: Locator;
  /** The alerts that say something. */
  readonly problem: Locator;
  readonly stage: Locator;
  readonly slider: Locator;

  /** `requests` holds everything that the page and its worker have asked for. */
  constructor(
    readonly page: Page,
    readonly requests: string[],
  ) {
    this.verdict = page.getByRole('status');
    this.problem = page.getByRole('alert').filter({ hasText: /\S/ });
    this.stage = page.locator('.stage');
    this.slider = page.getByRole('slider');
  }

  button(name: string): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  /** Follows a link, in the playground or in `file`. Within an open page, that changes only the part after `#`. */
  async open(fields: Fields = {}, file = './'): Promise<void> {
    await this.page.goto(file + fragment(fields));
    await expect(this.stage).toBeVisible();
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** What is on show. The address follows it within a moment. */
  fields(): Promise<Record<string, string>> {
    return this.page.locator('relator-widget').evaluate((widget: RelatorWidget) => widget.fields);
  }

  async field(name: string): Promise<string | null> {
    return (await this.fields())[name] ?? null;
  }

  /** Waits for the address to hold what is on show, and opens it afresh. */
  async reload(): Promise<void> {
    const shown = await this.fields();
    await expect.poll(() => Object.fromEntries(new URLSearchParams(new URL(this.page.url()).hash.slice(1)))).toEqual(shown);
    await this.page.reload();
    await expect(this.stage).toBeVisible();
  }

  /** A network has answered `within` the page, on `backend`, and nothing is at work or has failed. */
  async expectAnswer(within: Locator | Page = this.page, backend = 'CPU'): Promise<void> {
    await expect(within.locator('.stage')).toContainText(`on ${backend}`, { timeout: 0 });
    await expect(within.getByRole('progressbar').or(within.getByRole('button', { name: 'Stop' }))).toHaveCount(0, { timeout: 0 });
    await expect(within.getByRole('alert').filter({ hasText: /\S/ })).toHaveCount(0);
  }

  /** axe-core finds no violation, and the page does not scroll sideways. */
  async expectSound(): Promise<void> {
    expect((await new AxeBuilder({ page: this.page }).analyze()).violations).toEqual([]);
    expect(await this.page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
  }
}

/** Every test also fails if the page throws, or asks for anything outside `origins`. */
export const test = base.extend<{ site: Site; origins: string[]; mayThrow: RegExp }>({
  baseURL: SITE,
  origins: [[SITE], { option: true }],
  mayThrow: [/(?!)/, { option: true }],
  site: async ({ page, origins, mayThrow }, use) => {
    const requests: string[] = [];
    const thrown: Error[] = [];
    page.context().on('request', (request) => requests.push(request.url()));
    page.on('pageerror', (error) => thrown.push(error));
    const site = new Site(page, []);
    page.context().on('request', (request) => site.requests.push(request.url()));
    await use(site);
    expect(thrown.filter((error) => !mayThrow.test(error.message))).toEqual([]);
    const allowed = [...origins, 'blob:', 'data:'];
    expect(requests.filter((address) => !allowed.some((start) => address.startsWith(start)))).toEqual([]);
  },
});
