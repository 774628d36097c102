// The areas, in the order of the switch. The first is the one that an empty address opens.

import type { Area } from './area';
import { braid } from './braid/area';
import { word } from './word/area';
import { wu } from './wu/area';

export const AREAS: readonly [Area, ...Area[]] = [braid, wu, word];
