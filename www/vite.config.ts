// `vite build` writes the site. `vite build --mode downloads` then adds the classroom file and the widget's zip.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { defineConfig, type Plugin } from 'vite';

import { archive, ARCHIVE_FILE } from './packaging/archive.ts';
import { classroom, CLASSROOM_FILE } from './packaging/classroom.ts';

const site: Plugin = {
  name: 'site',
  config: () => ({
    build: {
      license: { fileName: 'licenses.md' },
      rolldownOptions: {
        input: { index: 'index.html', embed: 'embed.html', widget: 'src/widget.ts' },
        // So that widget.js, whose name has no hash, only points to files that have one.
        preserveEntrySignatures: 'strict',
        output: { entryFileNames: ({ name }) => (name === 'widget' ? 'widget.js' : 'assets/[name]-[hash].js') },
      },
    },
  }),
  transformIndexHtml: (page) => page.replace('{archive}', ARCHIVE_FILE).replace('{classroom}', CLASSROOM_FILE),
  generateBundle() {
    const source = readFileSync(join(import.meta.dirname, 'src/widget-types.ts'));
    this.emitFile({ type: 'asset', fileName: 'widget.d.ts', source });
  },
};

export default defineConfig(({ mode }) => ({
  // Relative addresses, so that the site works under any sub-path.
  base: './',
  // A missing file is a 404 in `make run`, as on a static host.
  appType: 'mpa',
  // A classic script, because only that can be imported into a worker from another origin or from disk.
  worker: { format: 'iife' },
  build: { assetsInlineLimit: 0, modulePreload: false, reportCompressedSize: false },
  plugins: mode === 'downloads' ? [classroom(), archive(join(import.meta.dirname, '..'))] : [site],
}));
