// The work on words: proofs, the experiments' words, and the networks' estimates.

import type { WordEstimator } from '../../wasm/cpu';
import { wordAttack, wordClusters, wordEncrypt, wordEqual, wordLength, type Word } from '../../wasm/groups';
import { exactJob, networkJob, type Network } from '../jobs/define';
import type { Settings } from './link';

interface Pair {
  left: Word;
  right: Word;
}

/** In BS(1,2) these take linear time, and the page calls them itself. */
export const exact = {
  wordEqual: ({ group, left, right }: Pair & { group: string }) => wordEqual(group, left, right),
  wordLength: ({ group, word }: { group: string; word: Word }) => wordLength(group, word),
  wordClusters: ({ group, seed, generators }: Settings) => wordClusters(group, seed, group === 'artin101' && generators === 'five'),
  wordAttack: ({ group, variant, noise, seed, bit, message = wordEncrypt(group, variant, noise, seed, bit === 1) }: Settings) => ({
    message,
    ...wordAttack(group, variant, noise, ...message.keys, message.ciphertext),
  }),
};

/** Every group has a first generator. */
const PROBE = [1, 1, 1, -1, 1, 1, 1];

const estimator: Network<WordEstimator> = {
  open: (tier, file) => new tier.WordEstimator(file),
  probe: (model) => model.probe(PROBE),
};

export const jobs = {
  wordEqual: exactJob(exact.wordEqual),
  wordLength: exactJob(exact.wordLength),
  wordClusters: exactJob(exact.wordClusters),
  wordAttack: exactJob(exact.wordAttack),
  wordSimilarity: networkJob(estimator, (model, { left, right }: Pair) => model.similarity(left, right)),
  wordLengthEstimate: networkJob(estimator, (model, word: Word) => model.length(word)),
  wordEmbed: networkJob(estimator, (model, words: Word[]) => model.embed(words)),
};
