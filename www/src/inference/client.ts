// The page's side of the worker. Jobs run one after another, in one worker.

import type { Job, Report } from './protocol';

let worker: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Runs `job`, passing on its reports. Rejects when it fails or `signal` aborts it. */
export function run(job: Job, listen: (report: Report) => void, signal?: AbortSignal): Promise<void> {
  const result = queue.then(() => runNow(job, listen, signal));
  queue = result.catch(() => undefined);
  return result;
}

async function runNow(job: Job, listen: (report: Report) => void, signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  const running = (worker ??= new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));
  const listeners = new AbortController();
  try {
    await new Promise<void>((resolve, reject) => {
      const fail = (message: string) => reject(new Error(message));
      const receive = ({ data: report }: MessageEvent<Report>) => {
        if (report.kind === 'done') resolve();
        else if (report.kind === 'failed') fail(report.message);
        else listen(report);
      };
      const untilOver = { signal: listeners.signal };
      running.addEventListener('message', receive, untilOver);
      running.addEventListener('error', () => fail('The network’s worker could not be started.'), untilOver);
      signal?.addEventListener('abort', () => fail('Stopped.'), untilOver);
      running.postMessage(job);
    });
  } catch (error) {
    // Ending the worker stops a download or a kernel at once, and leaves no half-made state behind.
    running.terminate();
    worker = undefined;
    throw error;
  } finally {
    listeners.abort();
  }
}
