// Loads the algebra once for the whole page, and starts it afresh after a panic.

import loadAlgebra, { __wbg_reset_state as resetAlgebra } from '../../wasm/algebra';
import { codeOf } from '../jobs/downloads';

/** Fires `restart` once all that was held from the algebra has become invalid. */
export const algebraNews = new EventTarget();

export async function algebra(): Promise<void> {
  await loadAlgebra({ module_or_path: await codeOf('algebra') });
}

let restart: number | undefined;

addEventListener('relator-algebra-panic', () => {
  // The code that panicked is still on the stack.
  clearTimeout(restart);
  restart = window.setTimeout(() => {
    resetAlgebra();
    algebraNews.dispatchEvent(new Event('restart'));
  });
});
