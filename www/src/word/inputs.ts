// The controls: the question, the group, and the words or the experiment's settings.

import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';

import { wordGroup } from '../../wasm/groups';
import { choice, tabs, type WordField } from '../components';
import { GENERATORS, NOISES, SEEDS, sides, starters, VARIANTS, VIEWS, type Settings } from './link';
import { letters } from './typeset';
import { NAMED, type Workbench } from './workbench';

const VIEW_NAMES = { equal: 'Equal?', length: 'Length', attack: 'Attack', map: 'Map' };
const GROUP_NAMES: Record<string, string> = { bs12: 'BS(1,2)', artin101: 'Artin 101', own: 'Your own' };
const VARIANT_NAMES = { paper: 'Noise in front', hard: 'Respelled' };
const FIRST_OWN_GROUP = '<r,s | r^5, s^2, (rs)^2>';
const COMMUTATOR = html`<i>u</i><sup>−1</sup><i>v</i><sup>−1</sup><i>uv</i>`;

const typed = (event: Event) => (event.target as WordField).value;

/** A group that can be read, with words that are spelled in it. */
export function inGroup(text: string): Partial<Settings> {
  const { group } = wordGroup(text);
  return { group: text, ...(group && starters(group)) };
}

export function questions(bench: Workbench): TemplateResult {
  return tabs({
    name: 'view',
    legend: 'Question',
    options: VIEWS,
    chosen: bench.settings.view,
    show: (option) => VIEW_NAMES[option],
    choose: (option) => bench.change({ view: option }, 'play'),
  });
}

export function inputs(bench: Workbench, full: boolean): TemplateResult {
  const own = { equal: words, length: words, attack: encryption, map: drawing }[bench.settings.view];
  return html`${full ? groups(bench) : nothing}${own(bench, full)}`;
}

function groups(bench: Workbench): TemplateResult {
  const { group } = bench.settings;
  const chosen = NAMED.includes(group) ? group : 'own';
  const field = html`
    <relator-word-field
      label="Presentation"
      .value=${live(group)}
      .mistake=${bench.mistakes.group}
      @input=${(event: Event) => bench.change({ group: typed(event) })}
      >Or a Coxeter matrix, such as [[1,3],[3,1]], for its Artin group.</relator-word-field
    >
  `;
  const named = choice({
    name: 'group',
    legend: 'Group',
    options: [...NAMED, 'own'],
    chosen,
    show: (option) => GROUP_NAMES[option] ?? option,
    choose: (option) => bench.change(inGroup(option === 'own' ? FIRST_OWN_GROUP : option), 'play'),
  });
  return html`${named}${chosen === 'own' ? field : nothing}`;
}

function words(bench: Workbench): TemplateResult {
  const { settings, mistakes, view, host } = bench;
  const field = (side: 'left' | 'right', label: string, hint: unknown = nothing) => {
    const type = (event: Event) => {
      const [left, right] = side === 'left' ? sides(typed(event)) : [];
      // An equation fills both fields, and the rest of it is typed into the second.
      bench.change(right ? { view: 'equal', left, right } : { [side]: typed(event) });
      if (right) void host.updateComplete.then(() => host.renderRoot.querySelector<WordField>('[label=V]')?.resume());
    };
    return html`
      <relator-word-field label=${label} .value=${live(settings[side])} .mistake=${mistakes[side]} @input=${type} @enter=${() => bench.player.replay()}
        >${hint}</relator-word-field
      >
    `;
  };
  const group = view?.question.group;
  const count = group?.names.length ?? 0;
  const range = group && html`${letters([1], group)}${count > 1 ? html`${count > 2 ? ' to ' : ' and '}${letters([count], group)}` : nothing}`;
  const hint = html`Letters ${range}, powers like ^-2, 1 for the identity, and <span class="math">[<i>u</i>,<i>v</i>] = ${COMMUTATOR}</span>.`;
  return settings.view === 'equal' ? html`${field('left', 'U')}${field('right', 'V', hint)}` : field('left', 'Word', hint);
}

const nextSeed = ({ settings }: Workbench) => (settings.seed + 1) % SEEDS;

function encryption(bench: Workbench, full: boolean): TemplateResult {
  const { variant, noise } = bench.settings;
  const variants = choice({
    name: 'variant',
    legend: 'How the key is hidden',
    options: VARIANTS,
    chosen: variant,
    show: (option) => VARIANT_NAMES[option],
    choose: (option) => bench.change({ variant: option }, 'play'),
  });
  const noises = choice({
    name: 'noise',
    legend: 'Letters of noise',
    options: NOISES,
    chosen: noise,
    show: (option) => option.toLocaleString('en'),
    choose: (option) => bench.change({ noise: option }, 'play'),
  });
  const button = (bit: number) => {
    const encrypt = () => {
      bench.change({ bit, seed: nextSeed(bench) }, 'play');
      bench.host.reveal();
    };
    return html`<button type="button" class="primary" ?disabled=${bench.stale} @click=${encrypt}>Encrypt ${bit}</button>`;
  };
  return html`${full ? html`${variants}${noises}` : nothing}<div class="pair">${[0, 1].map(button)}</div>`;
}

function drawing(bench: Workbench, full: boolean): TemplateResult {
  const draw = () => {
    bench.change({ seed: nextSeed(bench) });
    bench.host.reveal();
  };
  const generators = choice({
    name: 'generators',
    legend: 'Generators',
    options: GENERATORS,
    chosen: bench.settings.generators,
    show: (option) => (option === 'five' ? 'The first five' : 'All'),
    choose: (option) => bench.change({ generators: option }),
  });
  return html`
    ${full && bench.settings.group === 'artin101' ? generators : nothing}
    <button type="button" class="primary" ?disabled=${bench.stale} @click=${draw}>Draw new words</button>
  `;
}
