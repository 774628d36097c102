// The pieces that the areas are built from.

import { choiceStyles } from './choice';
import { exampleStyles } from './examples';
import { progressStyles } from './progress';
import { statementStyles } from './statement';
import { baseStyles } from './styles';
import { toggleStyles } from './toggle';
import { transportStyles } from './transport';
import './word-field';

export { choice, tabs, type Choice } from './choice';
export { examples, type Example } from './examples';
export { Player, prefersStillness } from './player';
export { failure, progress, ranOn } from './progress';
export { counted, sentence } from './sentence';
export { badge, caption, statement, type Tone } from './statement';
export { baseStyles } from './styles';
export { toggle } from './toggle';
export { transport } from './transport';
export { COMMUTATOR, type WordField } from './word-field';

export const sharedStyles = [
  baseStyles,
  choiceStyles,
  exampleStyles,
  progressStyles,
  statementStyles,
  toggleStyles,
  transportStyles,
];
