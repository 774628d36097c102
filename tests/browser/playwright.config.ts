// The browser tests: the built site, under a sub-path, in the Chromium that is installed.

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

import { defineConfig } from '@playwright/test';

function chromium(): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  const found = process.env.CHROMIUM ?? onPath;
  if (!found) throw new Error('No Chromium is on PATH. Install it, or set CHROMIUM to its program file.');
  return found;
}

export default defineConfig({
  globalSetup: './serve.ts',
  outputDir: '../../test-results',
  reporter: 'list',
  forbidOnly: true,
  // Software WebGPU takes every core that there is.
  workers: 1,
  timeout: 60_000,
  expect: { timeout: 20_000 },
  use: {
    // Words appear at once. The tests of the animation turn this off.
    contextOptions: { reducedMotion: 'reduce' },
    launchOptions: {
      executablePath: chromium(),
      args: ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader'],
    },
  },
});
