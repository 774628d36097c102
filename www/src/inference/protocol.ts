// The messages between the page and the worker that runs its networks.

import type { Word } from '../../wasm/algebra';
import type { Prediction } from '../../wasm/cpu';

export const BACKENDS = { cpu: 'CPU', webgpu: 'WebGPU' } as const;
export type Backend = keyof typeof BACKENDS;

/** A network, and the word to put to it. `weights` is the absolute address of a model file. */
export interface Question {
  backend: Backend;
  weights: string;
  prefix: Word;
  nontrivial: boolean;
}

export type Job = Question & ({ kind: 'generate'; seed: number } | { kind: 'predict' });

/** `done` or `failed` is the last report on a job. */
export type Report =
  | { kind: 'loaded' }
  | { kind: 'word'; word: Word }
  | { kind: 'prediction'; prediction: Prediction }
  | { kind: 'done' }
  | { kind: 'failed'; message: string };
