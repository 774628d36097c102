// Runs jobs. It lives in the worker, or on the page's own thread where workers are forbidden.

import * as cpu from '../../wasm/cpu';
import * as webgpu from '../../wasm/webgpu';
import { messageOf } from '../errors';
import { JOBS } from './catalogue';
import type { Job, Network, Networks, Report } from './define';
import { loadExact } from './exact';
import { BACKENDS, isBackend, type Backend, type Call, type Reply, type Request } from './protocol';

/** How long a job that awaits its reports may keep the thread. */
const SLICE_MILLISECONDS = 25;

const BINDINGS = { cpu, webgpu: webgpu as unknown as Networks };
/** An engine that follows another on the same thread finds these as a failure left them. */
const used = new Set<Backend>();

/** Unlike a timer, a message is not slowed in a hidden tab. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resume) => (port1.onmessage = resume));
}

async function loadTier(backend: Backend, code: WebAssembly.Module): Promise<Networks> {
  const tier = BINDINGS[backend];
  await tier.default({ module_or_path: code });
  if (used.has(backend)) tier.__wbg_reset_state();
  used.add(backend);
  await tier.start();
  return tier;
}

export class Engine {
  private readonly tiers = new Map<Backend, Promise<Networks>>();
  private readonly models = new Map<string, unknown>();
  private readonly calls = new Map<number, { call: Call; stop: AbortController }>();
  private readonly life = new AbortController();

  constructor(private readonly reply: (reply: Reply) => void) {
    addEventListener('relator-network-panic', () => this.crash(), { signal: this.life.signal });
  }

  receive(request: Request): void {
    if (request.kind === 'cancel') this.calls.get(request.id)?.stop.abort();
    else void this.answer(request.id, request.call);
  }

  /** Reports a fault in asynchronous Rust, which reaches no caller. Only a WebGPU probe runs beside a job. */
  crash(): void {
    const calls = [...this.calls];
    const [id, entry] = calls.find(([, { call }]) => call.tier === 'webgpu') ?? calls[0] ?? [];
    if (id !== undefined && entry) this.finish({ id, kind: 'failed', message: apology(entry.call) });
  }

  end(): void {
    this.life.abort();
    for (const { stop } of this.calls.values()) stop.abort();
    this.calls.clear();
  }

  private async answer(id: number, call: Call): Promise<void> {
    const stop = new AbortController();
    this.calls.set(id, { call, stop });
    try {
      this.finish({ id, kind: 'done', output: await this.work(call, this.reporter(id, stop.signal)) });
    } catch (error) {
      const fault = error instanceof WebAssembly.RuntimeError || messageOf(error).startsWith('panicked');
      if (fault) console.error(error);
      if (error === stop.signal.reason) this.finish({ id, kind: 'cancelled' });
      else this.finish({ id, kind: 'failed', message: fault ? apology(call) : messageOf(error) });
    }
  }

  private finish(reply: Reply): void {
    if (this.calls.delete(reply.id)) this.reply(reply);
  }

  private async work(call: Call, report: Report<unknown>): Promise<unknown> {
    const job = JOBS[call.job] as Job<unknown>;
    if (!isBackend(call.tier)) {
      await loadExact(call.tier, call.code);
      return job.run(undefined, call.input, report);
    }
    if (!job.network) throw new Error(`The job ${call.job} takes no model.`);
    const model = await this.open(job.network, call);
    return call.probe ? job.network.probe(model) : job.run(model, call.input, report);
  }

  private async open(network: Network<unknown>, { job, tier, code, model }: Call): Promise<unknown> {
    if (!model || !isBackend(tier)) throw new Error(`The job ${job} needs a model.`);
    const loading = this.tiers.get(tier) ?? loadTier(tier, code);
    this.tiers.set(tier, loading);
    const key = `${Object.values(JOBS).findIndex((other) => other.network === network)} ${tier} ${model.key}`;
    if (!this.models.has(key)) {
      this.models.set(key, network.open(await loading, new Uint8Array(await model.file.arrayBuffer())));
    }
    return this.models.get(key);
  }

  private reporter(id: number, signal: AbortSignal): Report<unknown> {
    let rested = performance.now();
    const breathe = async () => {
      if (performance.now() - rested > SLICE_MILLISECONDS) {
        await nextTask();
        rested = performance.now();
      }
      signal.throwIfAborted();
    };
    return (update, fraction) => {
      if (!signal.aborted) this.reply({ id, kind: 'update', update, fraction });
      const pause = breathe();
      // Synchronous Rust cannot await it.
      pause.catch(() => undefined);
      return pause;
    };
  }
}

/** The text of a panic is for developers. */
function apology({ tier }: Call): string {
  const name = isBackend(tier) ? `${BACKENDS[tier]} backend` : 'algebra';
  const advice = tier === 'webgpu' ? 'Try again, or choose CPU.' : 'Try again.';
  return `The ${name} failed. ${advice} The browser’s console has the details.`;
}
