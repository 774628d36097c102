// Builds this folder, and measures each request on standard input in a fresh process of Chromium.
// Its arguments are the folder to serve and the browser. It greets with the names of the page's jobs.
/* global window */

import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { resolve } from 'node:path';
import { argv, stdin, stdout } from 'node:process';
import { createInterface } from 'node:readline';

import { chromium } from '@playwright/test';
import sirv from 'sirv';
import { build } from 'vite';

const [served, executablePath] = argv.slice(2);
const say = (answer) => stdout.write(`${JSON.stringify(answer)}\n`);

await build({
  root: import.meta.dirname,
  base: './',
  logLevel: 'error',
  worker: { format: 'iife' },
  build: { outDir: resolve(served, 'page'), emptyOutDir: true, assetsInlineLimit: 0 },
});
const server = createServer(sirv(served, { dev: true }));
await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
const browser = await chromium.launch({ executablePath });
const session = await browser.newBrowserCDPSession();

async function inFreshPage(work) {
  const page = await browser.newPage();
  try {
    await page.goto(`http://127.0.0.1:${server.address().port}/page/`);
    return await work(page);
  } finally {
    await page.close();
  }
}

/** The CPU seconds of each renderer, by its process. A page and its worker share one. */
async function renderers() {
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  return new Map(processInfo.filter(({ type }) => type === 'renderer').map(({ id, cpuTime }) => [id, cpuTime]));
}

async function measure(page, request) {
  const first_step_seconds = await page.evaluate((work) => window.benchmark.first(work), request);
  const repeat = (seconds) => page.evaluate((least) => window.benchmark.repeat(least), seconds);
  // The browser compiles hot code a second time, and better.
  await repeat(request.warm_up);
  const before = await renderers();
  const measured = await repeat(request.seconds);
  const spent = [...(await renderers())].map(([id, seconds]) => [id, seconds - (before.get(id) ?? seconds)]);
  const [[id, cpu_seconds]] = spent.sort((a, b) => b[1] - a[1]);
  const peak_bytes = 1024 * readFileSync(`/proc/${id}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)[1];
  return { ...measured, cpu_seconds, first_step_seconds, peak_bytes };
}

say({ version: browser.version(), jobs: await inFreshPage((page) => page.evaluate(() => window.benchmark.jobs)) });
for await (const line of createInterface({ input: stdin })) {
  say(await inFreshPage((page) => measure(page, JSON.parse(line))).catch((error) => ({ error: String(error) })));
}
await browser.close();
server.close();
