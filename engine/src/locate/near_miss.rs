//! Finds the text that an anchor with no match was probably meant to quote.

use std::collections::HashMap;
use std::ops::Range;
use std::time::Duration;

use similar::{ChangeTag, TextDiff};

use crate::report::{LISTED, NearMiss, QUOTED_BYTES};
use crate::text;

/// Below this share of the anchor's trigrams, a place is unrelated to it.
const LEAST_SHARE: f32 = 0.3;
const BUCKETS: usize = 1 << 16;

/// Slides a window of the anchor's height over the lines, and keeps the one that shares the most
/// trigrams with it. That is one pass, however long the anchor is.
pub(super) fn find(text: &str, scope: Range<usize>, anchor: &str) -> Option<NearMiss> {
    let anchor = text::without_break(anchor.trim_start_matches(['\r', '\n']));
    let mut wanted = vec![0_i32; BUCKETS];
    anchor.lines().flat_map(trigrams).for_each(|trigram| wanted[trigram] += 1);
    let total: i32 = wanted.iter().sum();
    let start = text::line_start(text, scope.start);
    let lines: Vec<&str> = text[start..text::line_end(text, scope.end)].lines().collect();
    let height = anchor.lines().count();
    let (mut shared, mut size) = (0, 0);
    let mut best = (0, 0, 0);
    for (index, line) in lines.iter().enumerate() {
        for trigram in index.checked_sub(height).into_iter().flat_map(|gone| trigrams(lines[gone]))
        {
            shared -= i32::from(wanted[trigram] >= 0);
            wanted[trigram] += 1;
            size -= 1;
        }
        for trigram in trigrams(line) {
            wanted[trigram] -= 1;
            shared += i32::from(wanted[trigram] >= 0);
            size += 1;
        }
        // One long line holds every trigram by chance, so extra ones count a little against it.
        let score = 16 * shared - (size - shared).min(4 * total);
        if score > best.0 {
            best = (score, shared, index + 1);
        }
    }
    let (_, shared, end) = best;
    if end == 0 || (shared as f32) < LEAST_SHARE * total as f32 {
        return None;
    }
    let first = end.saturating_sub(height);
    let line = text::line_number(text, start) + first;
    Some(NearMiss { line, difference: difference(anchor, &lines[first..end]) })
}

fn trigrams(line: &str) -> impl Iterator<Item = usize> + '_ {
    let solid = line.bytes().filter(|byte| !byte.is_ascii_whitespace());
    solid.scan(0_u32, |last_three, byte| {
        *last_three = (*last_three << 8 | u32::from(byte)) & 0xff_ffff;
        Some((last_three.wrapping_mul(0x9e37_79b1) >> 16) as usize)
    })
}

/// The lines that differ. Indentation alone never fails a match, so it is no difference here,
/// unless it is the only one, as inside a string.
fn difference(anchor: &str, found: &[&str]) -> String {
    let by_text: HashMap<&str, &str> = found.iter().map(|line| (line.trim(), *line)).collect();
    let as_sent: Vec<&str> = anchor.lines().collect();
    let aligned: Vec<&str> =
        as_sent.iter().map(|line| *by_text.get(line.trim()).unwrap_or(line)).collect();
    let quoted = if aligned == found { as_sent } else { aligned };
    let diff = TextDiff::configure().timeout(Duration::from_millis(50)).diff_slices(&quoted, found);
    let changed = diff.iter_all_changes().filter(|change| change.tag() != ChangeTag::Equal);
    let focus = |line: &str| {
        let probe = &anchor[..anchor.floor_char_boundary(12)];
        line.find(probe).unwrap_or_default()
    };
    let row = |change: similar::Change<&str>| {
        format!(
            "{} {}",
            change.tag(),
            text::clip(change.value(), focus(change.value()), 2 * QUOTED_BYTES)
        )
    };
    changed.take(LISTED).map(row).collect::<Vec<_>>().join("\n")
}
