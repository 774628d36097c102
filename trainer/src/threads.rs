//! How many threads the CPU's work is shared among.

use std::num::NonZero;

use crate::failure::{Failure, Result};

pub const MOST: u64 = 4096;

/// Where Slurm, PBS, Grid Engine and LSF state a job's cores. Not every cluster also confines the job to them.
const GRANTS: [&str; 5] =
    ["SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE", "NCPUS", "NSLOTS", "LSB_DJOB_NUMPROC"];

fn count_in(variable: &str) -> Option<usize> {
    std::env::var(variable).ok()?.trim().parse().ok().filter(|count| *count > 0)
}

/// Uses `asked` threads, or else one for each core that the job was given.
pub fn configure(asked: Option<usize>) -> Result<()> {
    // This heeds the affinity mask and a container's quota.
    let usable = std::thread::available_parallelism().map_or(1, NonZero::get);
    let granted = GRANTS.into_iter().find_map(count_in).map_or(usable, |cores| cores.min(usable));
    let threads = asked.or_else(|| count_in("RAYON_NUM_THREADS")).unwrap_or(granted);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build_global();
    pool.map_err(|error| Failure::Other(format!("cannot start {threads} threads: {error}; lower --threads")))
}
