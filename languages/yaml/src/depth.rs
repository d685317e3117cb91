//! The depths at which the grammar and the parser give out.

use std::collections::HashSet;

use tenon_sdk::Diagnostic;
use tenon_sdk::limits::{self, Gauge, MOST_LEVELS};

/// The grammar's scanner aborts the process when it cannot save the columns of the open blocks.
const MOST_BLOCKS: usize = 250;
/// The parser looks at every open bracket for each token.
pub(crate) const MOST_BRACKETS: usize = 255;

/// A column starts at most one open mapping and one open sequence, so the number of such starts
/// bounds the depth.
pub(crate) fn structure_limit(text: &str) -> Option<Diagnostic> {
    let (mut starts, mut offset) = (HashSet::new(), 0);
    let mut previous = None;
    for line in text.split_inclusive(['\n', '\r']) {
        let mut rest = line.trim_ascii_start();
        while !rest.is_empty() && !rest.starts_with('#') {
            let is_indicator = matches!(rest.as_bytes(), [b'-' | b'?' | b':', b' ' | b'\t', ..]);
            let start = (line.len() - rest.len(), rest.starts_with('-'));
            if previous.replace(start) != Some(start) {
                starts.insert(start);
            }
            if starts.len() > MOST_BLOCKS {
                let message = format!(
                    "blocks nest deeper than the limit of {MOST_BLOCKS} levels for YAML's items \
                     (checks go to {MOST_LEVELS} levels)"
                );
                return Some(limits::past_limit(message, offset));
            }
            rest = if is_indicator { rest[1..].trim_ascii_start() } else { "" };
        }
        offset += line.len();
    }
    None
}

/// The finding for a text at whose byte `at` one bracket too many opens.
pub(crate) fn too_many_brackets(text: &str, at: usize) -> Diagnostic {
    let mut gauge = Gauge::default();
    (0..MOST_BRACKETS).for_each(|_| gauge.open(b']'));
    let is_past_limit = text[at..].bytes().any(|byte| {
        match byte {
            b'[' | b'{' => gauge.open(b']'),
            b']' | b'}' => gauge.close(b']'),
            _ => gauge.end_element(),
        }
        gauge.is_past_limit()
    });
    let message = format!("brackets nest deeper than YAML's limit of {MOST_BRACKETS} levels");
    if is_past_limit { limits::too_deep(at) } else { limits::past_limit(message, at) }
}
