// Packs the playground into one HTML file. From disk a page can fetch nothing, so each file becomes a `data:` address.

import { gzipSync } from 'node:zlib';

import type { Plugin, Rolldown } from 'vite';

export const CLASSROOM_FILE = 'relator-classroom.html';

type Source = string | Uint8Array;

const dataAddress = (type: string, source: Source) => `data:${type};base64,${Buffer.from(source).toString('base64')}`;

/** jobs/downloads.ts unpacks what is gzipped. The worker is run as it is. */
function packed(name: string, source: Source): string {
  if (name.endsWith('.js')) return dataAddress('text/javascript', source);
  return name.endsWith('.wasm') ? dataAddress('application/gzip', gzipSync(source)) : dataAddress('application/octet-stream', source);
}

/** Takes every file out of `bundle`, and gives the page that holds them. */
function swallow(bundle: Rolldown.OutputBundle): string {
  let page = '';
  const parts: string[] = [];
  for (const [name, file] of Object.entries(bundle)) {
    if (file.type === 'chunk') parts.push(`<script type="module" src="${packed(name, file.code)}"></script>`);
    else if (name.endsWith('.html')) page = String(file.source);
    else if (name.endsWith('.css')) parts.push(`<link rel="stylesheet" href="${dataAddress('text/css', file.source)}" />`);
    else parts.push(`<script type="text/plain" id="${name}">${packed(name, file.source)}</script>`);
    Reflect.deleteProperty(bundle, name);
  }
  const linked = /<script .*?<\/script>|<link rel="stylesheet".*?>|<footer>.*?<\/footer>/gs;
  return page.replace(linked, '').replace('</body>', () => `${parts.join('\n')}\n</body>`);
}

export function classroom(): Plugin {
  return {
    name: 'classroom',
    config: () => ({
      build: { emptyOutDir: false, rolldownOptions: { input: 'index.html', output: { codeSplitting: false } } },
      experimental: {
        renderBuiltUrl: (name, { hostType }) => (hostType === 'js' ? { runtime: `document.getElementById("${name}").text` } : name),
      },
    }),
    // After Vite's own last changes to the code.
    generateBundle: {
      order: 'post',
      handler(_, bundle) {
        this.emitFile({ type: 'asset', fileName: CLASSROOM_FILE, source: swallow(bundle) });
      },
    },
  };
}
