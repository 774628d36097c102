// The page's one worker.

import { Engine } from './engine';
import type { Request } from './protocol';

const engine = new Engine((reply) => postMessage(reply));

function crash(cause: unknown): boolean {
  console.error(cause);
  engine.crash();
  return true;
}

self.onerror = crash;
self.onunhandledrejection = (event) => crash(event.reason);
self.onmessage = ({ data }: MessageEvent<Request>) => engine.receive(data);
postMessage('ready');
