// Each tier is fetched only when it is needed, and keeps to its budget.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

import { expect } from '@playwright/test';

import { ROOT } from './native';
import { SAMPLES } from './samples';
import { SITE, test } from './site';

const kilobytes = (files: string[]) =>
  files
    .map((file) => gzipSync(readFileSync(join(ROOT, 'www/dist', file || 'index.html'))).length / 1000)
    .reduce((sum, size) => sum + size, 0);

for (const { fields, verdict, ask } of SAMPLES) {
  test(`${fields.area}: the interface and algebra take at most 250 KB gzipped, and the CPU backend 450 KB`, async ({ site, page }) => {
    await site.open(fields);
    await expect(site.stage).toContainText(verdict);
    await ask(page.locator('relator-widget'));
    await site.expectAnswer();

    const files = site.requests.map((address) => address.slice(SITE.length));
    const code = files.filter((file) => !file.endsWith('.safetensors'));
    const inference = code.filter((file) => /worker|cpu_bg/.test(file));
    expect(inference).toHaveLength(2);
    expect(kilobytes(inference)).toBeLessThanOrEqual(450);
    // The worker also does exact searches, so it counts towards both budgets.
    expect(kilobytes(code.filter((file) => !file.includes('cpu_bg')))).toBeLessThanOrEqual(250);
    expect(files).toEqual([...new Set(files)]);
  });

  test(`${fields.area}: the algebra answers though no network arrives`, async ({ site, context }) => {
    await context.route(/cpu_bg|webgpu_bg|safetensors/, () => undefined);
    await site.open(fields);
    await expect(site.stage).toContainText(verdict);
  });
}
