// Runs the networks off the page's thread. Each backend and each model is fetched when first needed.

import type * as Runtime from '../../wasm/cpu';
import cpuCode from '../../wasm/cpu_bg.wasm?url';
import webgpuCode from '../../wasm/webgpu_bg.wasm?url';
import { messageOf } from '../errors';
import { BACKENDS, type Backend, type Job, type Report } from './protocol';

/** What the two tiers have in common. */
type Tier = Pick<typeof Runtime, 'start'> & {
  default(code: { module_or_path: Uint8Array }): Promise<unknown>;
  WuGenerator: new (file: Uint8Array) => Runtime.WuGenerator;
};

const TIERS: Record<Backend, { code: string; bindings: () => Promise<Tier> }> = {
  cpu: { code: cpuCode, bindings: () => import('../../wasm/cpu') },
  webgpu: { code: webgpuCode, bindings: () => import('../../wasm/webgpu') },
};

const tiers = new Map<Backend, Tier>();
const generators = new Map<string, Runtime.WuGenerator>();

const report = (message: Report) => postMessage(message);
const fail = (message: string) => report({ kind: 'failed', message });

async function bytesAt(address: string): Promise<Uint8Array> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

function downloading<T>(what: string, download: Promise<T>): Promise<T> {
  return download.catch((error: unknown) => {
    throw new Error(`${what} could not be downloaded (${messageOf(error)}). Check the connection and try again.`);
  });
}

async function hasWebGpu(): Promise<boolean> {
  return 'gpu' in navigator && (await navigator.gpu.requestAdapter()) !== null;
}

async function loadTier(backend: Backend): Promise<Tier> {
  const { code, bindings } = TIERS[backend];
  const [tier, module_or_path] = await downloading(
    `The ${BACKENDS[backend]} backend`,
    Promise.all([bindings(), bytesAt(code)]),
  );
  await tier.default({ module_or_path });
  await tier.start();
  tiers.set(backend, tier);
  return tier;
}

async function loadGenerator({ backend, weights }: Job): Promise<Runtime.WuGenerator> {
  const key = `${backend} ${weights}`;
  const loaded = generators.get(key);
  if (loaded) return loaded;
  if (backend === 'webgpu' && !(await hasWebGpu())) {
    throw new Error('WebGPU is not available in this browser. Choose CPU, which runs the same network.');
  }
  const [tier, file] = await Promise.all([
    tiers.get(backend) ?? loadTier(backend),
    downloading('The network', bytesAt(weights)),
  ]);
  const generator = new tier.WuGenerator(file);
  generators.set(key, generator);
  return generator;
}

async function work(job: Job): Promise<void> {
  const generator = await loadGenerator(job);
  report({ kind: 'loaded' });
  if (job.kind === 'predict') {
    report({ kind: 'prediction', prediction: await generator.predict(job.prefix, job.nontrivial) });
  } else {
    await generator.generate(job.prefix, job.nontrivial, job.seed, (word) => report({ kind: 'word', word }));
  }
  report({ kind: 'done' });
}

addEventListener('message', ({ data: job }: MessageEvent<Job>) => {
  // A panic in asynchronous Rust is thrown outside the promise of `work`. Its text is for developers.
  const crash = (cause: unknown) => {
    console.error(cause);
    const advice = job.backend === 'cpu' ? 'Try again.' : 'Try again, or choose CPU.';
    fail(`The ${BACKENDS[job.backend]} backend failed. ${advice} The browser’s console has the details.`);
  };
  self.onunhandledrejection = (event) => crash(event.reason);
  self.onerror = (cause) => {
    crash(cause);
    return true;
  };
  work(job).catch((error: unknown) => fail(messageOf(error)));
});
