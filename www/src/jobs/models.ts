// Model files: those that the site ships, and a visitor's own.

const SHIPPED = import.meta.glob<string>('./*.safetensors', {
  base: '../../../core/models/weights',
  query: '?url',
  import: 'default',
  eager: true,
});

/** A model file's metadata; docs/formats.md describes it. All its text is a stranger's. */
export interface Card {
  area: string;
  config: Record<string, unknown>;
  group: string;
  training: { preset: string; data: string[]; tokens: number; device: string; commit: string };
}

/** A visitor's file. `key` tells it from others of the same name. */
export interface OwnFile {
  key: string;
  name: string;
  file: Blob;
}

export type OwnModel = OwnFile & { card: Card };

/** A visitor's file, or the name of a shipped model, such as `wu-n3`. */
export type ModelChoice = OwnFile | string;

export function addressOf(name: string): string {
  const address = SHIPPED[`./${name}.safetensors`];
  if (address === undefined) throw new Error(`This site was built without the model ${name}.`);
  return address;
}
