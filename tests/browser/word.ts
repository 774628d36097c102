// The word area as a visitor meets it, and the command line's answers to the same questions.

import type { Locator } from '@playwright/test';

import { trainer } from './native';
import type { Site } from './site';

export interface Equality {
  verdict: string;
  certificate: { steps?: unknown[]; moves?: unknown[] } | null;
  similarity: number;
}

export interface Length {
  lower: number;
  upper: number;
  estimate: number;
}

export const equal = (question: string, group: string, ...flags: string[]) =>
  trainer('word', 'equal', question, '--group', group, ...flags) as Equality;

export const length = (word: string, group: string, ...flags: string[]) =>
  trainer('word', 'length', word, '--group', group, ...flags) as Length;

export const field = ({ page }: Site, name: string): Locator => page.getByRole('textbox', { name, exact: true });

export const choose = ({ page }: Site, name: string) => page.getByRole('radio', { name, exact: true }).check();

export const proof = ({ page }: Site): Locator => page.getByRole('list', { name: 'The proof' }).getByRole('listitem');

export const meter = async ({ page }: Site, name: string) => Number(await page.getByRole('meter', { name }).getAttribute('aria-valuenow'));
