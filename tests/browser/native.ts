// The command line, against which the page's answers are checked.

import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '../..');

export const TRAINER = process.env.TRAINER ?? resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target', 'debug/trainer');

export interface Model {
  name: string;
  n: number;
  nontrivial: boolean;
}

export interface Prediction {
  next: { letter: number | null; logit: number }[];
}

export const MODELS: Model[] = readdirSync(join(ROOT, 'core/models/weights')).flatMap((file) => {
  const [, name, n, nontrivial] = /^(wu-n(\d+)(-nontrivial)?)\.safetensors$/.exec(file) ?? [];
  return name ? [{ name, n: Number(n), nontrivial: Boolean(nontrivial) }] : [];
});

export function lines(...args: string[]): unknown[] {
  const output = execFileSync(TRAINER, [...args, '--json'], { encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity });
  return output.trimEnd().split('\n').map((line): unknown => JSON.parse(line));
}

export const trainer = (...args: string[]): unknown => lines(...args)[0];

const wu = (...args: string[]) => trainer('wu', ...args);

const flags = ({ n, nontrivial }: Model) => ['--n', String(n), ...(nontrivial ? ['--nontrivial'] : [])];

export const check = (word: string, n: number) =>
  wu('check', word, '--n', String(n)) as { reduced: number[]; cycle: boolean; class: number | null };

export const predict = (word: string, model: Model) => wu('predict', word, ...flags(model)) as Prediction;

export const attempt = (prefix: string, model: Model, seed: number) =>
  wu('generate', '--raw', '--prefix', prefix, '--samples', '1', '--seed', String(seed), ...flags(model)) as {
    word: number[];
    cycle: boolean;
  };
