//! Finds the errors that lie behind the one at which a strict parser stops.
//!
//! The statement with the known error is blanked, and the parser is asked again. An error counts
//! only where the grammar sees one too, or in another top-level item, since blanking can make errors of its own.

use std::ops::Range;
use std::time::{Duration, Instant};

use tenon_sdk::{Diagnostic, Document, Mask, Severity};

use super::grammar;
use crate::report::LISTED;
use crate::structure::{Source, is_among};
use crate::text;

/// Each round is a whole check, and the file is editable without them.
const TIME_LIMIT: Duration = Duration::from_millis(500);

/// The further errors of `document`, which is `source` and has the errors `known`.
pub(super) fn further(
    source: &Source,
    document: &Document<'_>,
    known: &[Diagnostic],
) -> Vec<Diagnostic> {
    let is_syntax = |found: &&Diagnostic| found.severity == Severity::Syntax;
    let Some(mut last) =
        known.iter().filter(is_syntax).max_by_key(|found| found.range.start).cloned()
    else {
        return Vec::new();
    };
    let (Some(language), Some(tree)) = (source.language(), source.tree()) else {
        return Vec::new();
    };
    let text = source.text();
    let mut suspects = grammar::unparsed(text, tree);
    let (mut rest, mut further, started) = (text.to_owned(), Vec::new(), Instant::now());
    while further.len() < LISTED && started.elapsed() < TIME_LIMIT {
        let at = text.floor_char_boundary(last.range.start);
        let line = text::line_start(text, at)..text::line_end(text, at);
        let blamed = with_tokens_beside(text, line.clone());
        suspects.retain(|suspect| !text::contains(&blamed, &suspect.range));
        let next =
            [statement_at(source, at), Some(line)].into_iter().flatten().find_map(|region| {
                let mut mask = Mask::new(&rest);
                mask.blank(region.clone());
                let blanked = mask.finish()?;
                let mut trial = *document;
                (trial.text, trial.previous) = (&blanked, None);
                let found = language.call(|pack| pack.validate(&trial)).ok()??;
                let echoes = with_tokens_beside(text, region.clone());
                let is_another = |error: &Diagnostic| {
                    let start = error.range.start;
                    !echoes.contains(&start)
                        && start < text.trim_ascii_end().len()
                        && (suspects
                            .iter()
                            .any(|it| with_lines_beside(text, it.range.clone()).contains(&start))
                            || is_in_another_top_node(source, start, &region))
                        && known.iter().chain(&further).all(|earlier| earlier.range.start != start)
                };
                let error = found.iter().filter(is_syntax).find(|error| is_another(error))?.clone();
                Some((blanked, error))
            });
        let Some((blanked, error)) = next else { break };
        further.push(error.clone());
        (rest, last) = (blanked, error);
    }
    further
}

/// Whether `offset` lies in top-level code that the grammar reads, apart from `region`.
fn is_in_another_top_node(source: &Source, offset: usize, region: &Range<usize>) -> bool {
    let nodes = source.nodes_over(&(offset..offset + 1));
    nodes.get(1).is_some_and(|top| !top.has_error() && top.start_byte() >= region.end)
}

/// The innermost statement or element at `offset`, with the delimiter after it.
fn statement_at(source: &Source, offset: usize) -> Option<Range<usize>> {
    let token = source.token_at(offset).or_else(|| source.code_before(offset))?;
    let is_sequence = |node| source.is_block(node) || is_among(node, &source.syntax().lists);
    let mut pairs = token.path.windows(2);
    let statement =
        pairs.rfind(|pair| is_sequence(&pair[0]) && pair[1].is_named() && !pair[1].is_error())?[1];
    let next = source.code_after(statement.end_byte());
    let delimiter = next.filter(|next| source.punctuation().is_delimiter(next.text));
    Some(statement.start_byte()..delimiter.map_or(statement.end_byte(), |mark| mark.range.end))
}

/// A grammar and a parser may blame neighbouring lines for one error.
fn with_lines_beside(text: &str, range: Range<usize>) -> Range<usize> {
    let near = with_tokens_beside(text, range);
    text::line_start(text, near.start)..text::next_line_start(text, near.end.min(text.len()))
}

/// `range` with the character on either side of it, blank space aside.
fn with_tokens_beside(text: &str, range: Range<usize>) -> Range<usize> {
    let (start, end) = (text.floor_char_boundary(range.start), text.ceil_char_boundary(range.end));
    let before = text[..start].trim_ascii_end().len().saturating_sub(1);
    let after = text.len() - text[end..].trim_ascii_start().len() + 1;
    text.floor_char_boundary(before)..text.ceil_char_boundary(after)
}
