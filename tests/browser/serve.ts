// Serves the built site for the tests as a plain host would: under a sub-path, with no special headers.

import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';

import sirv from 'sirv';

import { ROOT } from './native';

const SUB_PATH = '/courses/topology/';

export default async function serve(): Promise<() => void> {
  const files = sirv(join(ROOT, 'www/dist'));
  const server = createServer((request, response) => {
    if (request.url?.startsWith(SUB_PATH)) {
      request.url = request.url.slice(SUB_PATH.length - 1);
      files(request, response);
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  process.env.SITE_ADDRESS = `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`;
  return () => server.close();
}
