import { defineConfig } from 'vite';

export default defineConfig({
  // Relative addresses, so that the site works under any sub-path.
  base: './',
  // A missing file is a 404 in `make run`, as on a static host.
  appType: 'mpa',
  // A classic script, because only that can be imported into a worker from another origin or from disk.
  worker: { format: 'iife' },
  build: {
    assetsInlineLimit: 0,
    modulePreload: false,
    rolldownOptions: {
      input: { index: 'index.html', embed: 'embed.html', widget: 'src/widget.ts' },
      // So that widget.js, whose name has no hash, only points to files that have one.
      preserveEntrySignatures: 'strict',
      output: { entryFileNames: ({ name }) => (name === 'widget' ? 'widget.js' : 'assets/[name]-[hash].js') },
    },
  },
});
