// Fetches each file once for the whole page.

import algebra from '../../wasm/algebra_bg.wasm?url';
import cpu from '../../wasm/cpu_bg.wasm?url';
import groups from '../../wasm/groups_bg.wasm?url';
import webgpu from '../../wasm/webgpu_bg.wasm?url';
import { messageOf } from '../errors';
import { BACKENDS, isBackend, type Tier } from './protocol';

const CODE: Record<Tier, string> = { algebra, groups, cpu, webgpu };
/** The classroom file holds the site's files in this form. */
const PACKED = 'data:application/gzip';

interface Download {
  file: Promise<Blob>;
  stop: AbortController;
  /** How many have asked for it, and have not given up. */
  wanted: number;
  done: boolean;
}

const downloads = new Map<string, Download>();
const modules = new WeakMap<Blob, Promise<WebAssembly.Module>>();

async function fetchFile(address: string, signal: AbortSignal): Promise<Blob> {
  const response = await fetch(address, { signal });
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  if (!address.startsWith(PACKED)) return response.blob();
  return new Response(response.body?.pipeThrough(new DecompressionStream('gzip'))).blob();
}

function begin(address: string): Download {
  const stop = new AbortController();
  const entry = { file: fetchFile(address, stop.signal), stop, wanted: 0, done: false };
  downloads.set(address, entry);
  return entry;
}

/** `what` names the file in an error. The transfer stops when all who wanted it have aborted. */
export async function download(what: string, address: string, signal?: AbortSignal): Promise<Blob> {
  const entry = downloads.get(address) ?? begin(address);
  entry.wanted++;
  signal?.addEventListener('abort', () => {
    if (--entry.wanted > 0 || entry.done) return;
    entry.stop.abort();
    forget(address);
  });
  try {
    const file = await entry.file;
    entry.done = true;
    return file;
  } catch (cause) {
    if (downloads.get(address) === entry) forget(address);
    throw new Error(`${what} could not be downloaded (${messageOf(cause)}). Check the connection and try again.`, { cause });
  }
}

/** Has a file that may be damaged fetched again next time. */
export function forget(address: string): void {
  downloads.delete(address);
}

export async function codeOf(tier: Tier, signal?: AbortSignal): Promise<WebAssembly.Module> {
  const name = isBackend(tier) ? `The ${BACKENDS[tier]} backend` : 'The algebra';
  const file = await download(name, CODE[tier], signal);
  const module = modules.get(file) ?? file.arrayBuffer().then((bytes) => WebAssembly.compile(bytes));
  modules.set(file, module);
  return module.catch((cause: unknown) => {
    forget(CODE[tier]);
    throw new Error(`${name} could not be compiled (${messageOf(cause)}).`, { cause });
  });
}
