// Starts the page: loads the algebra, then keeps the playground and the address in step.

import loadAlgebra from '../wasm/algebra';
import { readAddress, writeAddress } from './address';
import { messageOf } from './errors';
import { FIELDS } from './wu/link';
import { Playground } from './wu/playground';

async function start(): Promise<HTMLElement> {
  await loadAlgebra();
  const playground = new Playground();
  const follow = () => playground.open(readAddress());
  playground.addEventListener('link-change', () => writeAddress(playground.link, FIELDS));
  addEventListener('hashchange', follow);
  follow();
  return playground;
}

function apology(error: unknown): HTMLElement {
  const textContent = `The playground could not start (${messageOf(error)}). Reload the page to try again.`;
  return Object.assign(document.createElement('p'), { role: 'alert', textContent });
}

document.getElementById('playground')?.replaceChildren(await start().catch(apology));
