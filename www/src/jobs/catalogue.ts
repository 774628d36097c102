// Every job, by name.

import { jobs as braid } from '../braid/jobs';
import { jobs as word } from '../word/jobs';
import { jobs as wu } from '../wu/jobs';
import { networkJob, type Job } from './define';

const modelCard = networkJob(
  { open: (tier, file) => tier.modelCard(file), probe: () => Promise.resolve([]) },
  (card) => card,
);

export const JOBS = { modelCard, ...braid, ...wu, ...word };

export type JobName = keyof typeof JOBS;
type Parts<Name extends JobName> = (typeof JOBS)[Name] extends Job<infer I, infer U, infer O> ? [I, U, O] : never;
export type InputOf<Name extends JobName> = Parts<Name>[0];
export type UpdateOf<Name extends JobName> = Parts<Name>[1];
export type OutputOf<Name extends JobName> = Parts<Name>[2];
