// The bindings of the exact tiers. The page and the worker each have their own instance of them.

import loadAlgebra, { __wbg_reset_state as resetAlgebra } from '../../wasm/algebra';
import loadGroups, { __wbg_reset_state as resetGroups } from '../../wasm/groups';
import type { ExactTier } from './protocol';

const BINDINGS = {
  algebra: { load: loadAlgebra, reset: resetAlgebra },
  groups: { load: loadGroups, reset: resetGroups },
};

const loaded = new Set<ExactTier>();

export async function loadExact(tier: ExactTier, code: WebAssembly.Module): Promise<void> {
  await BINDINGS[tier].load({ module_or_path: code });
  loaded.add(tier);
}

/** Starts them afresh. Every object that they have handed out becomes invalid. */
export function resetExact(): void {
  for (const tier of loaded) BINDINGS[tier].reset();
}
