// Each tier is fetched only when it is needed, and keeps to its budget.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

import { expect } from '@playwright/test';

import { ROOT } from './native';
import { SITE } from './site';
import { test } from './wu';

test('the interface takes at most 250 KB gzipped, and the CPU backend 450 KB', async ({ playground }) => {
  const takeFiles = () => playground.requests.splice(0).map((address) => address.slice(SITE.length));
  const kilobytes = (files: string[]) =>
    files
      .map((file) => gzipSync(readFileSync(join(ROOT, 'www/dist', file || 'index.html'))).length / 1000)
      .reduce((sum, size) => sum + size, 0);

  await playground.open();
  const page = takeFiles();
  expect(page).toContainEqual(expect.stringContaining('algebra_bg'));
  expect(kilobytes(page)).toBeLessThanOrEqual(250);

  await playground.generate();
  const network = takeFiles();
  const code = network.filter((file) => !file.endsWith('.safetensors'));
  expect(code).toContainEqual(expect.stringContaining('cpu_bg'));
  expect(network).toHaveLength(code.length + 1);
  expect(kilobytes(code)).toBeLessThanOrEqual(450);

  await playground.generate();
  expect(takeFiles()).toEqual([]);
});
