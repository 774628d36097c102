// The number of generators.

export const RANKS = [3, 4, 5] as const;
export type Rank = (typeof RANKS)[number];

/** The ranks for which the class can be computed, and so be asked for. */
export const hasClass = (n: Rank) => n <= 4;

/** 1, 2… `last`. */
export const upTo = (last: number) => Array.from({ length: last }, (_, index) => index + 1);
