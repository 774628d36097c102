//! The split of one operation among threads.

/// Whether an operation should use other threads. Inside a job that was itself shared out, they are busy.
#[cfg(feature = "threads")]
fn others_are_free() -> bool {
    rayon::current_thread_index().is_none() && rayon::current_num_threads() > 1
}

/// Runs `work` on each numbered task, in parallel where threads are free.
pub fn for_each<T: Send>(tasks: impl Iterator<Item = T>, work: impl Fn(usize, T) + Sync) {
    #[cfg(feature = "threads")]
    if others_are_free() {
        use rayon::prelude::*;
        let tasks: Vec<T> = tasks.collect();
        return tasks.into_par_iter().enumerate().for_each(|(number, task)| work(number, task));
    }
    tasks.enumerate().for_each(|(number, task)| work(number, task));
}

/// The threads for a matrix product of so many `multiplications`.
#[cfg_attr(not(feature = "threads"), expect(unused_variables))]
pub fn for_product(multiplications: usize) -> gemm::Parallelism {
    #[cfg(feature = "threads")]
    if multiplications >= 1 << 22 && others_are_free() {
        return gemm::Parallelism::Rayon(0);
    }
    gemm::Parallelism::None
}
