// How an area declares its long work. Each has a `jobs.ts`, which runs in the worker and so imports no Lit.

import type * as Cpu from '../../wasm/cpu';

/** The bindings of the CPU or the WebGPU tier, which have the same names. */
export type Networks = typeof Cpu;

/**
 * Sends news to the page, with the fraction done if it is known. Awaiting it lets other work in, and throws
 * once the job is cancelled. A job that never awaits it is cancelled by ending the worker.
 */
export type Report<Update> = (update: Update, fraction?: number) => Promise<void>;

export interface Network<Model> {
  open(tier: Networks, file: Uint8Array): Model;
  /** Raw outputs for a small fixed input. WebGPU is chosen unasked only if it gives what the CPU gives. */
  probe(model: Model): Promise<number[]>;
}

export interface Job<Input = never, Update = unknown, Output = unknown> {
  network?: Network<unknown>;
  run(model: unknown, input: Input, report: Report<Update>): Output | Promise<Output>;
}

/** A job for the algebra, whose bindings it imports as the page does. */
export function exactJob<Input, Output, Update = never>(
  run: (input: Input, report: Report<Update>) => Output | Promise<Output>,
): Job<Input, Update, Output> {
  return { run: (_, input, report) => run(input, report) };
}

/** A job for a network. Models are opened once and kept. */
export function networkJob<Model, Input, Output, Update = never>(
  network: Network<Model>,
  run: (model: Model, input: Input, report: Report<Update>) => Output | Promise<Output>,
): Job<Input, Update, Output> {
  return { network, run };
}
