//! The one diff of two sequences, and how long each kind of caller lets it run.

use std::hash::Hash;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;
use similar::Algorithm;
pub use similar::{DiffOp, DiffTag, group_diff_ops};

/// How long to look for the smallest diff. After that the result is still right, but may be larger.
#[derive(Clone, Copy, Debug)]
pub enum Effort {
    /// For a diff that a reply only shows, or that only saves work.
    Display,
    /// For one that a guard judges or a sidecar records.
    Check,
    /// For one that decides which lines are written.
    Edit,
    /// For one of a whole file's characters.
    Characters,
}

impl Effort {
    pub(crate) fn time(self) -> Duration {
        Duration::from_millis(match self {
            Self::Display => 50,
            Self::Check => 200,
            Self::Edit => 1000,
            Self::Characters => 2000,
        })
    }
}

/// The steps that turn `old` into `new`, the equal stretches included.
pub fn diff<T: Eq + Hash>(old: &[T], new: &[T], effort: Effort) -> Vec<DiffOp> {
    // Equal elements get one number, so that `similar`, which is large, is compiled for one type.
    let mut numbers = FxHashMap::default();
    let [old, new] = [old, new].map(|elements| {
        let number = |element| {
            let next = numbers.len();
            *numbers.entry(element).or_insert(next)
        };
        elements.iter().map(number).collect::<Vec<_>>()
    });
    diff_numbers(&old, &new, effort)
}

fn diff_numbers(old: &[usize], new: &[usize], effort: Effort) -> Vec<DiffOp> {
    let deadline = Instant::now() + effort.time();
    similar::capture_diff_slices_deadline(Algorithm::Myers, old, new, Some(deadline))
}
