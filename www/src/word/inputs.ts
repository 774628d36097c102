// The controls: the question, the group, and the words or the experiment's settings.

import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';

import { wordGroup } from '../../wasm/groups';
import { choice, COMMUTATOR, tabs, type WordField } from '../components';
import { SEEDS } from '../fields';
import { GENERATORS, NOISES, sides, starters, VARIANTS, VIEWS, type Settings } from './link';
import { letters } from './typeset';
import { NAMED, type Workbench } from './workbench';

const VIEW_NAMES = { equal: 'Equal?', length: 'Length', attack: 'Attack', map: 'Map' };
const GROUP_NAMES: Record<string, string> = { bs12: 'BS(1,2)', artin101: 'Artin 101', own: 'Your own' };
const VARIANT_NAMES = { paper: 'Noise in front', hard: 'Respelled' };
const FIRST_OWN_GROUP = '<r,s | r^5, s^2, (rs)^2>';

const typed = (event: Event) => (event.target as WordField).value;

/** A group that can be read, with words that are spelled in it. */
export function inGroup(text: string): Partial<Settings> {
  const { group } = wordGroup(text);
  return { group: text, ...(group && starters(group)) };
}

export function questions(workbench: Workbench): TemplateResult {
  return tabs({
    name: 'view',
    legend: 'Question',
    options: VIEWS,
    chosen: workbench.settings.view,
    show: (option) => VIEW_NAMES[option],
    choose: (option) => workbench.change({ view: option }, 'play'),
  });
}

export function inputs(workbench: Workbench, full: boolean): TemplateResult {
  const own = { equal: words, length: words, attack: encryption, map: drawing }[workbench.settings.view];
  return html`${full ? groups(workbench) : nothing}${own(workbench, full)}`;
}

function groups(workbench: Workbench): TemplateResult {
  const { group } = workbench.settings;
  const chosen = NAMED.includes(group) ? group : 'own';
  const field = html`
    <relator-word-field
      label="Presentation"
      .value=${live(group)}
      .mistake=${workbench.mistakes.group}
      @input=${(event: Event) => workbench.change({ group: typed(event) })}
      >Or a Coxeter matrix, such as [[1,3],[3,1]], for its Artin group.</relator-word-field
    >
  `;
  const named = choice({
    name: 'group',
    legend: 'Group',
    options: [...NAMED, 'own'],
    chosen,
    show: (option) => GROUP_NAMES[option] ?? option,
    choose: (option) => workbench.change(inGroup(option === 'own' ? FIRST_OWN_GROUP : option), 'play'),
  });
  return html`${named}${chosen === 'own' ? field : nothing}`;
}

function words(workbench: Workbench): TemplateResult {
  const { settings, mistakes, view, host } = workbench;
  const field = (side: 'left' | 'right', label: string, hint: unknown = nothing) => {
    const type = (event: Event) => {
      const [left, right] = side === 'left' ? sides(typed(event)) : [];
      // An equation fills both fields, and the rest of it is typed into the second.
      workbench.change(right ? { view: 'equal', left, right } : { [side]: typed(event) });
      if (right) void host.updateComplete.then(() => host.renderRoot.querySelector<WordField>('[label=V]')?.resume());
    };
    return html`
      <relator-word-field label=${label} .value=${live(settings[side])} .mistake=${mistakes[side]} @input=${type} @enter=${() => workbench.player.replay()}
        >${hint}</relator-word-field
      >
    `;
  };
  const group = view?.question.group;
  const count = group?.names.length ?? 0;
  const range = group && html`${letters([1], group)}${count > 1 ? html`${count > 2 ? ' to ' : ' and '}${letters([count], group)}` : nothing}`;
  const hint = html`Letters ${range}, powers like ^-2, 1 for the identity, and ${COMMUTATOR}.`;
  return settings.view === 'equal' ? html`${field('left', 'U')}${field('right', 'V', hint)}` : field('left', 'Word', hint);
}

const nextSeed = ({ settings }: Workbench) => (settings.seed + 1) % SEEDS;

function encryption(workbench: Workbench, full: boolean): TemplateResult {
  const { variant, noise } = workbench.settings;
  const variants = choice({
    name: 'variant',
    legend: 'How the key is hidden',
    options: VARIANTS,
    chosen: variant,
    show: (option) => VARIANT_NAMES[option],
    choose: (option) => workbench.change({ variant: option }, 'play'),
  });
  const noises = choice({
    name: 'noise',
    legend: 'Letters of noise',
    options: NOISES,
    chosen: noise,
    show: (option) => option.toLocaleString('en'),
    choose: (option) => workbench.change({ noise: option }, 'play'),
  });
  const button = (bit: number) => {
    const encrypt = () => {
      workbench.change({ bit, seed: nextSeed(workbench) }, 'play');
      workbench.host.reveal();
    };
    return html`<button type="button" class="primary" ?disabled=${workbench.stale} @click=${encrypt}>Encrypt ${bit}</button>`;
  };
  return html`${full ? html`${variants}${noises}` : nothing}<div class="pair">${[0, 1].map(button)}</div>`;
}

function drawing(workbench: Workbench, full: boolean): TemplateResult {
  const draw = () => {
    workbench.change({ seed: nextSeed(workbench) });
    workbench.host.reveal();
  };
  const generators = choice({
    name: 'generators',
    legend: 'Generators',
    options: GENERATORS,
    chosen: workbench.settings.generators,
    show: (option) => (option === 'five' ? 'The first five' : 'All'),
    choose: (option) => workbench.change({ generators: option }),
  });
  return html`
    ${full && workbench.settings.group === 'artin101' ? generators : nothing}
    <button type="button" class="primary" ?disabled=${workbench.stale} @click=${draw}>Draw new words</button>
  `;
}
