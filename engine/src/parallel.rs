//! Work on many files at once.

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::packs::STACK_SIZE;

/// Maps `inputs` in order, on every core. The threads last for one call, so an idle server has
/// none, and whatever a pack keeps for each thread is freed.
pub fn in_parallel<'a, I: Sync, O: Send>(
    inputs: &'a [I],
    work: impl Fn(&'a I) -> O + Sync,
) -> Vec<O> {
    match pool(inputs.len()) {
        Some(pool) => pool.install(|| inputs.par_iter().map(&work).collect()),
        None => inputs.iter().map(work).collect(),
    }
}

/// The same, for inputs that take time to come, and work that keeps some `State` between them.
pub(crate) fn in_parallel_as_they_come<I: Send, State: Default, O: Send>(
    inputs: impl Iterator<Item = I> + Send,
    work: impl Fn(&mut State, I) -> O + Sync,
) -> Vec<O> {
    let Some(pool) = pool(usize::MAX) else {
        let mut state = State::default();
        return inputs.map(|input| work(&mut state, input)).collect();
    };
    let numbered = inputs.enumerate().par_bridge();
    let mapped = numbered.map_init(State::default, |state, (at, input)| (at, work(state, input)));
    let mut outputs: Vec<_> = pool.install(|| mapped.collect());
    outputs.sort_unstable_by_key(|(at, _)| *at);
    outputs.into_iter().map(|(_, output)| output).collect()
}

/// Whether a thread that only saves time may be started, which it may not under a tight cap on memory.
pub fn can_spare_a_thread() -> bool {
    affordable_threads() > 0
}

fn pool(inputs: usize) -> Option<ThreadPool> {
    if inputs < 2 {
        return None;
    }
    let threads = wanted_threads().min(affordable_threads()).min(inputs);
    let builder = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_SIZE);
    (threads > 1).then(|| builder.build().ok())?
}

/// As rayon would choose. It tells that only by starting its global pool.
fn wanted_threads() -> usize {
    let chosen = std::env::var("RAYON_NUM_THREADS").ok().and_then(|count| count.parse().ok());
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    chosen.filter(|&count| count > 0).unwrap_or_else(cores)
}

/// Under a cap on address space, the threads' stacks and heaps take at most a quarter of it.
#[cfg(target_os = "linux")]
fn affordable_threads() -> usize {
    use rustix::process::{Resource, getrlimit};

    /// What glibc reserves for each thread that allocates.
    const ARENA: usize = 64 << 20;
    let caps = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    let cap = caps.into_iter().flatten().min().and_then(|cap| usize::try_from(cap).ok());
    cap.unwrap_or(usize::MAX) / 4 / (STACK_SIZE + ARENA)
}

#[cfg(not(target_os = "linux"))]
fn affordable_threads() -> usize {
    usize::MAX
}
