//! Work on many files at once.

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use crate::packs::STACK_SIZE;

/// Maps `inputs` in order, on every core. The threads last for one call, so an idle server has
/// none, and whatever a pack keeps for each thread is freed.
pub fn in_parallel<I: Sync, O: Send>(inputs: &[I], work: impl Fn(&I) -> O + Sync) -> Vec<O> {
    let pool = (inputs.len() > 1).then(|| ThreadPoolBuilder::new().stack_size(STACK_SIZE).build());
    match pool {
        Some(Ok(pool)) => pool.install(|| inputs.par_iter().map(&work).collect()),
        _ => inputs.iter().map(work).collect(),
    }
}
