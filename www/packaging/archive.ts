// Zips the files of the npm package, from a site that has been built, into a folder `relator`.

import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';

import { zipSync, type Zippable } from 'fflate';
import type { Plugin } from 'vite';

import manifest from '../../package.json' with { type: 'json' };

export const ARCHIVE_FILE = `${manifest.name}-${manifest.version}.zip`;

function filesUnder(path: string): string[] {
  return statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesUnder(join(path, name))) : [path];
}

export function archive(root: string): Plugin {
  return {
    name: 'archive',
    closeBundle() {
      const site = join(root, 'www/dist');
      const files: Zippable = { 'relator/LICENSE': readFileSync(join(root, 'LICENSE')) };
      for (const file of manifest.files.flatMap((path) => filesUnder(join(root, path)))) {
        // Weights hardly compress.
        files[`relator/${relative(site, file)}`] = [readFileSync(file), { level: file.endsWith('.safetensors') ? 0 : 6 }];
      }
      writeFileSync(join(site, ARCHIVE_FILE), zipSync(files));
    },
  };
}
