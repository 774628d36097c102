// In the browser: turns a request into a step that can be repeated, and times it.
/* global fetch, performance, window */

import { JOBS } from '../../www/src/jobs/catalogue';
import { run } from '../../www/src/jobs/run';
import { algebraOf } from '../../www/src/shell/algebra';
import * as algebra from '../../www/wasm/algebra';
import * as groups from '../../www/wasm/groups';
import { onnxGenerator } from './onnx.js';

/** A job goes to the page's own worker, by the page's own route. */
async function workerJob({ job, input, model, file, exact }) {
  model = file ? { key: file, name: file, file: await (await fetch(file)).blob() } : model;
  return async () => {
    let updates = 0;
    await run(job, input, { model, exact, backend: 'cpu', onUpdate: () => updates++ });
    return updates;
  };
}

async function directCall({ call, input, exact }) {
  await algebraOf({ exact });
  const binding = { ...algebra, ...groups }[call];
  return () => void binding(...input);
}

let step;

window.benchmark = {
  jobs: Object.keys(JOBS),

  /** The seconds of the first step, with its downloads and compiling. */
  async first(request) {
    const start = performance.now();
    step = await (request.job ? workerJob : request.call ? directCall : onnxGenerator)(request);
    await step();
    return (performance.now() - start) / 1000;
  },

  /** Generation counts a letter for each update. */
  async repeat(least) {
    const [start, measured] = [performance.now(), { steps: 0, count: 0, seconds: 0 }];
    do {
      measured.count += (await step()) ?? 0;
      measured.steps++;
      measured.seconds = (performance.now() - start) / 1000;
    } while (measured.seconds < least);
    return measured;
  },
};
