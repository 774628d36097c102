// The searches that untangle braids, with the network and without.

import { braidUntangle, type Braid } from '../../wasm/algebra';
import type { BraidAgent } from '../../wasm/cpu';
import { exactJob, networkJob, type Network, type Report } from '../jobs/define';

interface Search {
  braid: Braid;
  method: string;
}

const agent: Network<BraidAgent> = {
  open: (tier, file) => new tier.BraidAgent(file),
  probe: async (model) => {
    const { preferences, estimate } = await model.predict({
      word: [2, 2, -3, -1, -2, -1, 2, 1, -3, 2, 3, -2],
      strands: 4,
    });
    return [estimate, ...preferences.map(({ probability }) => probability)];
  },
};

export const jobs = {
  braidSearch: exactJob(({ braid, method }: Search) => braidUntangle(braid, method)),

  braidUntangle: networkJob(agent, (model, { braid, method }: Search, report: Report<null>) =>
    model.untangle(braid, method, (spent) => report(null, spent)),
  ),

  braidPredict: networkJob(agent, (model, braid: Braid) => model.predict(braid)),
};
