// Someone else's page, with widgets in it.

import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import type { Page } from '@playwright/test';

import { ROOT } from './native';
import { NOTES } from './serve';
import { SITE, type Fields } from './site';

export function widget(attributes: Fields, inside = ''): string {
  const written = Object.entries(attributes).map(([name, value]) => ` ${name}="${value}"`);
  return `<relator-widget${written.join('')}>${inside}</relator-widget>`;
}

interface Hosting {
  /** Where widget.js is. */
  from?: string;
  policy?: string;
  /** Without it, the page loads no script. */
  script?: boolean;
}

export async function openNotes(page: Page, body: string, { from = SITE, policy, script = true }: Hosting = {}): Promise<void> {
  const head = [
    '<meta charset="utf-8"><title>Notes</title>',
    policy ? `<meta http-equiv="Content-Security-Policy" content="${policy}">` : '',
    script ? `<script type="module" src="${from}widget.js"></script>` : '',
  ];
  const name = `week-3/${randomUUID()}.html`;
  mkdirSync(join(ROOT, NOTES, 'week-3'), { recursive: true });
  writeFileSync(join(ROOT, NOTES, name), `<!doctype html><html lang="en">${head.join('')}<main><h1>Notes</h1>${body}</main>`);
  await page.goto(SITE + name);
}
