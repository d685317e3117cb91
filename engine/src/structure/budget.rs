//! Stops tree-sitter before it runs too long, or runs out of memory and aborts.

use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

use tenon_sdk::limits;
use tree_sitter::{
    Node, Query, QueryCursor, QueryCursorOptions, QueryCursorState, QueryMatch, StreamingIterator,
    Tree,
};

use super::Unparsable;

/// Error recovery and queries can both be quadratic, and a call must end.
const TIME_LIMIT: Duration = Duration::from_secs(8);
/// tree-sitter reports after each hundred steps, so little is allocated between two probes.
const REPORTS_PER_PROBE: usize = 256;
const SPARE_BYTES: usize = 256 << 20;

/// What one parse or query may still take.
pub(super) struct Budget<'a> {
    text: &'a str,
    started: Instant,
    reports: usize,
    overrun: Option<Unparsable>,
}

impl<'a> Budget<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, started: Instant::now(), reports: 0, overrun: None }
    }

    /// The answer to one report of progress.
    pub fn allows_more(&mut self) -> ControlFlow<()> {
        self.reports += 1;
        if self.started.elapsed() > TIME_LIMIT {
            self.overrun = Some(Unparsable::TooSlow(TIME_LIMIT));
        } else if self.reports.is_multiple_of(REPORTS_PER_PROBE) && !limits::has_room(SPARE_BYTES) {
            self.overrun = Some(Unparsable::past_limit(self.text, limits::too_large(self.text)));
        }
        if self.overrun.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Fails if the work was stopped.
    pub fn finish(self) -> Result<(), Unparsable> {
        self.overrun.map_or(Ok(()), Err)
    }
}

/// Shows `visit` each match that reaches into `window`.
pub(crate) fn for_each_match<'tree>(
    query: &Query,
    tree: &'tree Tree,
    text: &str,
    window: Range<usize>,
    visit: impl FnMut(&QueryMatch<'_, 'tree>),
) -> Result<(), Unparsable> {
    for_each_match_in(query, tree.root_node(), text, window, visit)
}

/// The same for the matches that lie in `node`.
pub(super) fn for_each_match_in<'tree>(
    query: &Query,
    node: Node<'tree>,
    text: &str,
    window: Range<usize>,
    mut visit: impl FnMut(&QueryMatch<'_, 'tree>),
) -> Result<(), Unparsable> {
    let mut budget = Budget::new(text);
    let mut allows_more = |_: &QueryCursorState| budget.allows_more();
    let options = QueryCursorOptions::new().progress_callback(&mut allows_more);
    let mut cursor = QueryCursor::new();
    cursor.set_byte_range(window);
    let mut matches = cursor.matches_with_options(query, node, text.as_bytes(), options);
    while let Some(matched) = matches.next() {
        visit(matched);
    }
    drop(matches);
    budget.finish()
}
