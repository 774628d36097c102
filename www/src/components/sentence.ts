import { html } from 'lit';

export const counted = (count: number, noun: string) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** Sets a message from Rust, which is a clause with `backticks` around notation, as a sentence. */
export function sentence(clause: string): unknown[] {
  // A lone first letter may be notation, in which a capital means something else.
  const text = clause.replace(/^[a-z](?=[a-z])/, (initial) => initial.toUpperCase()).replace(/[^.?]$/, '$&.');
  return text.split(/`([^`]+)`/).map((part, at) => (at % 2 === 1 ? html`<code>${part}</code>` : part));
}
