// Steps a player by the arrow keys, and by the page keys that a clicker sends.

import type { Player } from '../components';

const STEPS: Record<string, number> = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

export function stepByKey(event: KeyboardEvent, player: Player | undefined): void {
  const count = STEPS[event.key];
  if (!count || !player?.length || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  const [target] = event.composedPath();
  const control = target instanceof Element && target.matches('input, textarea, select');
  // A field needs its arrows. A clicker works wherever the lecturer last typed.
  if (control && event.key.startsWith('Arrow')) return;
  event.preventDefault();
  player.step(count);
}
