// The messages between the page and the engine that does its long work.

import type { JobName } from './catalogue';

export const BACKENDS = { cpu: 'CPU', webgpu: 'WebGPU' } as const;
export type Backend = keyof typeof BACKENDS;
/** The downloads that prove: `algebra` for `braid` and `wu`, `groups` for `word`. */
export type ExactTier = 'algebra' | 'groups';
export type Tier = Backend | ExactTier;

export const isBackend = (tier: Tier): tier is Backend => tier in BACKENDS;

/** The page does all the downloading, so that a new worker needs none. */
export interface Call {
  job: JobName;
  input: unknown;
  tier: Tier;
  code: WebAssembly.Module;
  model?: { key: string; file: Blob };
  /** Runs the probe of the job's network instead of the job. */
  probe?: boolean;
}

export type Request = { id: number } & ({ kind: 'call'; call: Call } | { kind: 'cancel' });

/** Any reply but an update is the last on its call. */
export type Reply = { id: number } & (
  | { kind: 'update'; update: unknown; fraction?: number }
  | { kind: 'done'; output: unknown }
  | { kind: 'cancelled' }
  | { kind: 'failed'; message: string }
);
