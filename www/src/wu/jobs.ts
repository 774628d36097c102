// The work of the network that writes cycles, and the search for commutators.

import { wuFactor, type Word } from '../../wasm/algebra';
import type { WuGenerator } from '../../wasm/cpu';
import { exactJob, networkJob, type Network, type Report } from '../jobs/define';

export interface Question {
  prefix: Word;
  nontrivial: boolean;
}

const generator: Network<WuGenerator> = {
  open: (tier, file) => new tier.WuGenerator(file),
  probe: async (model) => (await model.predict([1, 2, -1, 2, 2], false)).next.map(({ logit }) => logit),
};

export const jobs = {
  wuFactor: exactJob(({ word, n }: { word: Word; n: number }) => wuFactor(word, n)),

  wuPredict: networkJob(generator, (model, { prefix, nontrivial }: Question) => model.predict(prefix, nontrivial)),

  /** Reports the word after each letter. */
  wuGenerate: networkJob(generator, (model, question: Question & { seed: number }, report: Report<Word>) =>
    model.generate(question.prefix, question.nontrivial, question.seed, report),
  ),

  wuBatch: networkJob(generator, (model, question: Question & { seed: number; count: number }, report: Report<null>) => {
    const { prefix, nontrivial, seed, count } = question;
    return model.batch(prefix, nontrivial, seed, count, (ended) => report(null, ended / count));
  }),
};
