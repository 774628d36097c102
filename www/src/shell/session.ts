// What one widget shows: an area, its fields, the backend and the visitor's models. It also recovers from failures.

import type { ReactiveController, ReactiveControllerHost } from 'lit';

import type { Area, AreaElement } from '../area';
import { AREAS } from '../areas';
import { messageOf } from '../errors';
import { oneOf } from '../fields';
import type { Card, OwnModel } from '../jobs/models';
import { BACKENDS, type Backend } from '../jobs/protocol';
import { Task } from '../jobs/task';
import type { Fields, RelatorEventMap } from '../widget-types';
import { refuseLongFields } from './address';
import { algebraNews, algebraOf } from './algebra';

/** The paper's largest networks are below 100 MB. */
const LARGEST_MODEL = 256e6;
/** A second panic this soon after a restart comes from what was restored. */
const RELAPSE_MILLISECONDS = 2000;

export interface Problem {
  headline: string;
  detail: string;
  /** What "Try again" does. */
  retry?: () => void;
}

let lastKey = 0;

const areaNamed = (name: string | null) => AREAS.find((area) => area.name === name) ?? AREAS[0];

const elements = new Map<Area, new () => AreaElement>();

async function prepare(area: Area): Promise<void> {
  const [element] = await Promise.all([area.load(), algebraOf(area)]);
  elements.set(area, element);
}

export class Session implements ReactiveController {
  area: Area = AREAS[0];
  /** Absent until the algebra has loaded, and when the fields were refused. */
  element?: AreaElement;
  backend?: Backend;
  problem?: Problem;
  /** Whether what was opened has yet to be played. */
  fresh = false;
  /** By area. */
  readonly models = new Map<string, OwnModel>();
  readonly reading: Task;
  /** As last opened or changed. A panic cannot spoil this copy. */
  private saved = new URLSearchParams();
  /** The fields whose area is being fetched. */
  private opening?: URLSearchParams;
  private restarted = -Infinity;

  constructor(private readonly host: ReactiveControllerHost & EventTarget) {
    this.reading = new Task(host);
    host.addController(this);
  }

  get fields(): URLSearchParams {
    const fields = new URLSearchParams([['area', this.area.name], ...(this.element?.fields ?? [])]);
    if (this.backend) fields.set('backend', this.backend);
    return fields;
  }

  /** Bad fields are refused whole. `forgiving` then shows the area's opening under the message. */
  async open(fields: URLSearchParams, forgiving = false): Promise<void> {
    this.opening = fields;
    this.problem = undefined;
    try {
      await prepare(areaNamed(fields.get('area')));
    } catch (error) {
      if (this.opening !== fields) return;
      this.opening = undefined;
      this.report('Relator could not start.', error, () => void this.open(fields, forgiving));
      return;
    }
    if (this.opening !== fields) return;
    this.opening = undefined;
    try {
      this.mount(fields);
      this.fresh = true;
      this.emit('relator-ready', Object.fromEntries(this.fields));
    } catch (error) {
      this.element = undefined;
      if (forgiving) this.mount(new URLSearchParams({ area: this.area.name }));
      this.report(forgiving ? 'This link cannot be opened.' : 'This widget cannot be shown as it is written.', error);
    }
    this.host.requestUpdate();
  }

  chooseBackend(backend?: Backend): void {
    this.backend = backend;
    if (this.element) this.element.backend = backend;
    this.changed();
  }

  /** Reads a visitor's model file. Unless told to `stay`, moves to the area and the settings that it needs. */
  async useModel(name: string, source: Blob | Promise<Blob>, stay = false): Promise<void> {
    try {
      const blob = await source;
      if (blob.size > LARGEST_MODEL) throw new Error(`It is larger than the limit of ${LARGEST_MODEL / 1e6} MB.`);
      // A file on disk may change, so the page keeps a copy.
      const file = { key: `own ${++lastKey}`, name, file: new Blob([await blob.arrayBuffer()]) };
      const json = await this.reading.run('modelCard', undefined, { model: file });
      if (this.reading.problem) throw new Error(this.reading.problem);
      if (json === undefined) return;
      const card = JSON.parse(json) as Card;
      await prepare(areaNamed(card.area));
      const here = card.area === this.area.name ? this.element : undefined;
      if (stay && !here) throw new Error(`It is for the area ${card.area}, which is not on show.`);
      const element = here ?? this.mountArea(card.area);
      if (!stay) element.adopt(card);
      element.ownModel = { ...file, card };
      this.models.set(card.area, element.ownModel);
      if (stay) this.host.requestUpdate();
      else this.changed();
    } catch (error) {
      this.report(`${name} cannot be used.`, error);
    }
  }

  dropModel(): void {
    this.models.delete(this.area.name);
    if (this.element) this.element.ownModel = undefined;
    this.host.requestUpdate();
  }

  report(headline: string, error: unknown, retry?: () => void): void {
    this.problem = { headline, detail: messageOf(error), retry };
    this.host.requestUpdate();
    this.emit('relator-error', { message: `${headline} ${this.problem.detail}` });
  }

  hostConnected(): void {
    algebraNews.addEventListener('restart', this.restart);
  }

  hostDisconnected(): void {
    algebraNews.removeEventListener('restart', this.restart);
  }

  private mountArea(area: string): AreaElement {
    return this.mount(new URLSearchParams({ area, ...(this.backend && { backend: this.backend }) }));
  }

  private mount(fields: URLSearchParams): AreaElement {
    this.area = areaNamed(fields.get('area'));
    oneOf(fields, 'area', AREAS.map((area) => area.name));
    refuseLongFields(fields);
    this.backend = oneOf(fields, 'backend', Object.keys(BACKENDS) as Backend[]);
    const { name, exact } = this.area;
    const Element = elements.get(this.area);
    if (!Element) throw new Error(`The area ${name} has not been loaded.`);
    const element = Object.assign(new Element(), { exact, backend: this.backend, ownModel: this.models.get(name) });
    element.open(new URLSearchParams([...fields].filter(([field]) => this.area.fields.includes(field))));
    element.addEventListener('area-change', () => {
      if (element === this.element && !this.opening) this.changed();
    });
    element.addEventListener('area-error', (event) => {
      this.emit('relator-error', { message: (event as CustomEvent<string>).detail });
    });
    this.saved = fields;
    this.fresh = false;
    return (this.element = element);
  }

  private changed(): void {
    this.problem = undefined;
    this.fresh = false;
    this.saved = this.fields;
    this.host.requestUpdate();
    this.emit('relator-change', Object.fromEntries(this.saved) satisfies Fields);
  }

  private readonly restart = (): void => {
    if (!this.element) return;
    const relapse = performance.now() - this.restarted < RELAPSE_MILLISECONDS;
    const fields = this.saved;
    this.restarted = performance.now();
    this.element = undefined;
    try {
      if (relapse) throw new Error('It failed twice on what was on show.');
      this.mount(fields);
      this.report('The algebra failed, and has been restarted.', 'The browser’s console has the details.');
    } catch (error) {
      this.report('The algebra failed.', error, () => void this.open(new URLSearchParams({ area: this.area.name })));
    }
  };

  private emit<Name extends keyof RelatorEventMap>(name: Name, detail: RelatorEventMap[Name]['detail']): void {
    this.host.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  }
}
