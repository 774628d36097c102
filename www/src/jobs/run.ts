// Runs a job: chooses its backend, fetches what it needs, and waits its turn in the page's one worker.

import type { InputOf, JobName, OutputOf, UpdateOf } from './catalogue';
import { perform } from './connection';
import { codeOf, download, forget } from './downloads';
import { adapter, gpuServes, record } from './gpu';
import { addressOf, type ModelChoice } from './models';
import type { Backend, Call, ExactTier, Tier } from './protocol';

export type Phase = 'loading' | 'waiting' | 'running';

export interface RunOptions<Name extends JobName> {
  /** For a network's job, and for no other. */
  model?: ModelChoice;
  /** For an exact job: the tier whose bindings it imports. */
  exact?: ExactTier;
  /** The visitor's choice. Without one, `heavy` decides. */
  backend?: Backend;
  /** A batch or a long word: enough work to pay for a GPU's round trips. */
  heavy?: boolean;
  signal?: AbortSignal;
  onPhase?: (phase: Phase, tier: Tier) => void;
  /** If the job must begin again, so do its updates. */
  onUpdate?: (update: UpdateOf<Name>, fraction?: number) => void;
}

let queue: Promise<unknown> = Promise.resolve();

const keyOf = (model: ModelChoice) => (typeof model === 'string' ? model : model.key);

async function fileOf(model: ModelChoice, signal?: AbortSignal): Promise<Call['model']> {
  const file = typeof model === 'string' ? await download('The network', addressOf(model), signal) : model.file;
  return { key: keyOf(model), file };
}

async function runOn<Name extends JobName>(tier: Tier, job: Name, input: InputOf<Name>, options: RunOptions<Name>) {
  const { model, signal, onPhase, onUpdate } = options;
  onPhase?.('loading', tier);
  if (tier === 'webgpu' && !(await adapter())) {
    throw new Error('WebGPU is not available in this browser. Choose CPU, which runs the same network.');
  }
  const [code, file] = await Promise.all([codeOf(tier, signal), model ? fileOf(model, signal) : undefined]);
  onPhase?.('waiting', tier);
  const result = queue.then(() => {
    signal?.throwIfAborted();
    onPhase?.('running', tier);
    return perform({ job, input, tier, code, model: file }, onUpdate, signal);
  });
  queue = result.catch((error: unknown) => {
    if (typeof model === 'string' && String(error).includes('model file')) forget(addressOf(model));
  });
  return result as Promise<OutputOf<Name>>;
}

/** A probe does not join the queue, so the CPU goes on answering while WebGPU compiles its kernels. */
async function probe(tier: Backend, job: JobName, model: ModelChoice): Promise<number[]> {
  const [code, file] = await Promise.all([codeOf(tier), fileOf(model)]);
  return (await perform({ job, input: undefined, tier, code, model: file, probe: true })) as number[];
}

/** Rejects if the job fails, or is aborted before it ends. */
export async function run<Name extends JobName>(
  job: Name,
  input: InputOf<Name>,
  options: RunOptions<Name> = {},
): Promise<OutputOf<Name>> {
  const { model, backend, heavy, signal } = options;
  if (!model) return runOn(options.exact ?? 'algebra', job, input, options);
  const probes = () => Promise.all([probe('cpu', job, model), probe('webgpu', job, model)]);
  if (backend || !heavy || !gpuServes(keyOf(model), probes)) return runOn(backend ?? 'cpu', job, input, options);
  try {
    return await runOn('webgpu', job, input, options);
  } catch {
    signal?.throwIfAborted();
    const output = await runOn('cpu', job, input, options);
    // Only now is it known that the input was not to blame.
    record(keyOf(model), 'failed');
    return output;
  }
}
