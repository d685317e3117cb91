//! Refuses a comment such as `// ... rest unchanged` that takes the place of real code.

use std::time::Duration;

use similar::TextDiff;

use crate::refusal::Refusal;
use crate::report::QUOTED_BYTES;
use crate::structure::Source;
use crate::text;

const LONGEST_COMMENT: usize = 120;
const LEFT_OUT: [&str; 14] = [
    "existing",
    "unchanged",
    "rest",
    "remaining",
    "same",
    "previous",
    "original",
    "other",
    "omitted",
    "keep",
    "kept",
    "before",
    "truncated",
    "unmodified",
];
const PHRASES: [&str; 9] = [
    "existing code",
    "existing implementation",
    "remains the same",
    "remain the same",
    "remains unchanged",
    "remain unchanged",
    "same as before",
    "for brevity",
    "code unchanged",
];

/// How sure it is that a comment stands for code left out.
#[derive(Clone, Copy, PartialEq)]
enum Wording {
    /// An ellipsis with words such as "existing".
    Plain,
    /// Only one of the two, which honest comments have too.
    Likely,
}

pub(crate) fn refuse_placeholder(old: &Source, new: &Source) -> Result<(), Refusal> {
    let (old_range, new_range) = text::differing(old.text(), new.text());
    let start = text::line_start(new.text(), new_range.start);
    let before = &old.text()[start..text::next_line_start(old.text(), old_range.end)];
    let after = &new.text()[start..text::next_line_start(new.text(), new_range.end)];
    let suspect = |line: &str| wording(new, line).filter(|_| !before.contains(line.trim()));
    if old_range.is_empty() || !after.lines().any(|line| suspect(line).is_some()) {
        return Ok(());
    }
    let new_lines: Vec<&str> = after.split_inclusive('\n').collect();
    // Code that only moved to another depth is still there.
    let old_bare: Vec<&str> = before.lines().map(str::trim).collect();
    let new_bare: Vec<&str> = after.lines().map(str::trim).collect();
    let diff =
        TextDiff::configure().timeout(Duration::from_millis(200)).diff_slices(&old_bare, &new_bare);
    let code_lines = |lines: &[&str]| {
        lines
            .iter()
            .filter(|line| line.contains(text::is_word) && !new.starts_comment(line))
            .count()
    };
    // A blank line or a brace in common does not part a placeholder from the code it replaced.
    for hunk in diff.grouped_ops(1) {
        let changed = || hunk.iter().filter(|op| op.tag() != similar::DiffTag::Equal);
        let removed: usize = changed().map(|op| code_lines(&old_bare[op.old_range()])).sum();
        let added: usize = changed().map(|op| code_lines(&new_bare[op.new_range()])).sum();
        for index in changed().flat_map(|op| op.new_range()) {
            let Some((column, wording)) = suspect(new_lines[index]) else { continue };
            let offset =
                start + new_lines[..index].iter().map(|line| line.len()).sum::<usize>() + column;
            let replaces_code =
                if wording == Wording::Plain { removed > 0 } else { removed > added };
            if replaces_code && (new.tree().is_none() || new.in_comment(offset)) {
                return Err(Refusal::Placeholder(text::clip(new_bare[index], 0, QUOTED_BYTES)));
            }
        }
    }
    Ok(())
}

/// The column and wording of the placeholder on `line`, if it has one.
fn wording(source: &Source, line: &str) -> Option<(usize, Wording)> {
    let markers = &source.language()?.description().comment_markers;
    let column = markers.iter().filter_map(|marker| line.find(marker.as_str())).min()?;
    let comment = Some(&line[column..])
        .filter(|comment| comment.len() <= LONGEST_COMMENT)?
        .to_lowercase()
        .replace('…', "...");
    let comment = comment.trim_matches(|c: char| !c.is_alphanumeric() && c != '.');
    Some((column, wording_of(comment)?))
}

/// Judges a comment's text, in lower case and without its markers.
fn wording_of(comment: &str) -> Option<Wording> {
    let words: Vec<&str> =
        comment.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let says_left_out = words.iter().any(|word| LEFT_OUT.contains(word));
    let is_short = words.len() <= 8;
    let is_likely = if comment.starts_with("...") {
        if says_left_out && is_short {
            return Some(Wording::Plain);
        }
        says_left_out || words.is_empty()
    } else if comment.ends_with("...") {
        says_left_out && is_short
    } else {
        is_short && has_stock_phrase(comment, &words)
    };
    is_likely.then_some(Wording::Likely)
}

fn has_stock_phrase(comment: &str, words: &[&str]) -> bool {
    // "Skip the rest of the line" is an honest comment, so these words must lead.
    let names_the_rest = matches!(
        words,
        ["rest", "of", ..] | ["the" | "keep", "rest", ..] | ["keep", "the", "rest", ..]
    );
    let says_unchanged =
        words.contains(&"unchanged") && (words.len() <= 3 || words.contains(&"rest"));
    names_the_rest || says_unchanged || PHRASES.iter().any(|phrase| comment.contains(phrase))
}
