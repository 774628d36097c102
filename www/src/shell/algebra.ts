// Loads each area's algebra once for the whole page, and starts it afresh after a panic.

import type { Area } from '../area';
import { codeOf } from '../jobs/downloads';
import { loadExact, resetExact } from '../jobs/exact';

/** Fires `restart` once all that was held from the algebra has become invalid. */
export const algebraNews = new EventTarget();

export async function algebraOf({ exact = 'algebra' }: Area): Promise<void> {
  await loadExact(exact, await codeOf(exact));
}

let timer: number | undefined;

/** Waits until the code that failed has left the stack. */
function restart(): void {
  clearTimeout(timer);
  timer = window.setTimeout(() => {
    resetExact();
    algebraNews.dispatchEvent(new Event('restart'));
  });
}

/** Running out of memory or stack is a bare trap, with no panic. The page may have wasm of its own. */
function restartAfterTrap(error: unknown): void {
  if (error instanceof WebAssembly.RuntimeError && error.stack?.includes(import.meta.url.replace(/[^/]*$/, ''))) restart();
}

addEventListener('relator-algebra-panic', restart);
addEventListener('error', (event) => restartAfterTrap(event.error));
addEventListener('unhandledrejection', (event) => restartAfterTrap(event.reason));
