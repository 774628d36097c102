import { defineConfig } from 'vite';

export default defineConfig({
  // Relative addresses, so that the site works under any sub-path.
  base: './',
  // A missing file is a 404 in `make run`, as on a static host.
  appType: 'mpa',
  worker: { format: 'es' },
  build: { assetsInlineLimit: 0, modulePreload: false },
});
