// Serves the built site for the tests as a plain host would: under a sub-path, with no special headers.
// A second origin has the same files with the CORS header that GitHub Pages sends.

import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';

import sirv from 'sirv';

import { ROOT } from './native';

const SUB_PATH = '/courses/topology/';
/** Pages that the tests write. They are served beside the site's own. */
export const NOTES = 'test-results/notes';

/** Serves `folder`, and puts its address in the environment variable `name`. */
async function host(name: string, folder: string, headers: Record<string, string> = {}): Promise<Server> {
  const files = sirv(join(ROOT, folder), { dev: true });
  const notes = sirv(join(ROOT, NOTES), { dev: true });
  const server = createServer((request, response) => {
    if (request.url?.startsWith(SUB_PATH)) {
      request.url = request.url.slice(SUB_PATH.length - 1);
      files(request, response.setHeaders(new Headers(headers)), () => notes(request, response));
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  process.env[name] = `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`;
  return server;
}

export default async function serve(): Promise<() => void> {
  const servers = await Promise.all([
    host('SITE_ADDRESS', 'www/dist'),
    host('MIRROR_ADDRESS', 'www/dist', { 'Access-Control-Allow-Origin': '*' }),
    host('EXAMPLES_ADDRESS', 'examples/built'),
  ]);
  return () => servers.forEach((server) => server.close());
}
