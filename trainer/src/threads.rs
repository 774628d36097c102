//! How many threads the CPU's work is shared among, and sharing a stream of work among them.

use std::num::NonZero;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use crate::failure::{Failure, Result};

pub const MAX: u64 = 4096;
/// That of a main thread, since the same searches run on both.
const STACK_BYTES: usize = 8 << 20;
/// Items go in batches that take about this long, so that results flow and few are held.
const BATCH_TIME: Duration = Duration::from_millis(200);
const MAX_ITEMS_EACH: usize = 64;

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
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build_global();
    pool.map_err(|error| Failure::Other(format!("cannot start {threads} threads: {error}; lower --threads")))
}

/// Does the `work` for the `items` on all threads, and gives the results to `take` in order, until it fails.
pub fn in_order<T: Send, R: Send>(
    mut items: impl Iterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
    mut take: impl FnMut(R) -> Result<()>,
) -> Result<()> {
    let mut each = 1;
    loop {
        let batch: Vec<T> = items.by_ref().take(each * rayon::current_num_threads()).collect();
        if batch.is_empty() {
            return Ok(());
        }
        let started = Instant::now();
        let results: Vec<R> = batch.into_par_iter().with_max_len(1).map(&work).collect();
        each = if started.elapsed() < BATCH_TIME { 2 * each } else { each / 2 }.clamp(1, MAX_ITEMS_EACH);
        results.into_iter().try_for_each(&mut take)?;
    }
}
