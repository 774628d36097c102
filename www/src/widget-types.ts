// The public types of `<relator-widget>`. The build copies this file to `widget.d.ts`, so it imports nothing.

export type AreaName = 'braid' | 'wu' | 'word';

/** `full` is the playground; `compact` a word field above the picture; `none` the picture and its player. */
export type Controls = 'full' | 'compact' | 'none';

/** `auto` is light or dark to suit the text around the widget. */
export type Theme = 'auto' | 'light' | 'dark';

/** `area`, `backend`, and the area's own fields, such as `word`: what a link holds. */
export type Fields = Record<string, string>;

export interface RelatorEventMap {
  /** The widget shows what its attributes, or the last call of `open`, asked for. */
  'relator-ready': CustomEvent<Fields>;
  /** The reader changed what is on show. */
  'relator-change': CustomEvent<Fields>;
  /** The widget shows this message: a bad attribute, a failed download, a failed job. */
  'relator-error': CustomEvent<{ message: string }>;
}

export interface RelatorWidget extends HTMLElement {
  controls: Controls;
  theme: Theme;
  autoplay: boolean;
  /** What is on show, results included. */
  readonly fields: Fields;
  /** Shows `fields` in place of the attributes. */
  open(fields: Fields): Promise<void>;
  play(): void;
  pause(): void;
  /** Moves on by `count` moves or letters, or back if it is negative. */
  step(count?: number): void;
  /** Uses a model file from `trainer export`, and moves to its area. */
  useModel(file: File): Promise<void>;
  /** What is on show as a picture, or its word for another program. Throws if there is none. */
  export(format: 'svg' | 'tikz' | 'gap' | 'sage' | 'latex'): string;
}

declare global {
  interface HTMLElementTagNameMap {
    'relator-widget': RelatorWidget;
  }
  // The events bubble, so any ancestor can listen.
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type
  interface GlobalEventHandlersEventMap extends RelatorEventMap {}
}
