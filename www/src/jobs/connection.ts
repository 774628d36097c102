// The page's line to the engine. Every widget on a page shares it.

import { messageOf } from '../errors';
import type { Call, Reply, Request } from './protocol';
import workerAddress from './worker?worker&url';

/** How long a cancelled job has to stop by itself, which spares loading the models again. */
const GRACE_MILLISECONDS = 400;

interface Line {
  send(request: Request): void;
  end(): void;
}

interface Pending {
  call: Call;
  update(update: unknown, fraction?: number): void;
  resolve(output: unknown): void;
  reject(error: Error): void;
}

const pending = new Map<number, Pending>();
let line: Promise<Line> | undefined;
let lastId = 0;

function startWorker(listen: (reply: Reply) => void): Promise<Line> {
  const address = new URL(workerAddress, location.href);
  // A worker's own script must have the page's origin, but it may import any other.
  const wrapper = new Blob([`importScripts(${JSON.stringify(address)})`], { type: 'text/javascript' });
  const own = address.origin === location.origin && address.origin !== 'null';
  const worker = new Worker(own ? address : URL.createObjectURL(wrapper));
  return new Promise((resolve, reject) => {
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      reject(new Error('The worker could not be started.'));
    };
    worker.onmessage = () => {
      worker.onmessage = ({ data }: MessageEvent<Reply>) => listen(data);
      resolve({ send: (request) => worker.postMessage(request), end: () => worker.terminate() });
    };
  });
}

async function connect(listen: (reply: Reply) => void): Promise<Line> {
  try {
    return await startWorker(listen);
  } catch {
    // A content security policy can forbid workers. Jobs then share this thread, in slices.
    const engine = new (await import('./engine')).Engine(listen);
    return { send: (request) => engine.receive(request), end: () => engine.end() };
  }
}

function send(request: Request): void {
  const current: Promise<Line> = (line ??= connect((reply) => {
    if (line === current) receive(reply);
  }));
  current.then(
    (open) => {
      if (line === current) open.send(request);
    },
    (error: unknown) => {
      line = undefined;
      const message = `The worker could not be started (${messageOf(error)}). Check the connection and try again.`;
      take(request.id)?.reject(new Error(message));
    },
  );
}

function take(id: number): Pending | undefined {
  const entry = pending.get(id);
  pending.delete(id);
  return entry;
}

function receive(reply: Reply): void {
  if (reply.kind === 'update') pending.get(reply.id)?.update(reply.update, reply.fraction);
  else if (reply.kind === 'done') take(reply.id)?.resolve(reply.output);
  else if (reply.kind === 'cancelled') take(reply.id)?.reject(new Error('Stopped.'));
  else abandon(reply.id, reply.message);
}

/** Ends the engine, which stops a search or a kernel at once and leaves no half-made state. Other calls begin again. */
function abandon(id: number, message: string): void {
  const entry = take(id);
  if (!entry) return;
  line?.then((open) => open.end()).catch(() => undefined);
  line = undefined;
  for (const [other, { call }] of pending) send({ id: other, kind: 'call', call });
  entry.reject(new Error(message));
}

/** Settles once the engine is done with `call`, which may be a little after `signal` aborts it. */
export function perform(call: Call, update: Pending['update'] = () => undefined, signal?: AbortSignal): Promise<unknown> {
  const id = ++lastId;
  const cancel = () => {
    if (!pending.has(id)) return;
    send({ id, kind: 'cancel' });
    setTimeout(() => abandon(id, 'Stopped.'), GRACE_MILLISECONDS);
  };
  return new Promise((resolve, reject) => {
    pending.set(id, { call, update, resolve, reject });
    send({ id, kind: 'call', call });
    signal?.addEventListener('abort', cancel);
  });
}
