//! The errors that a grammar alone finds.

use std::ops::Range;

use tenon_sdk::Diagnostic;
use tree_sitter::{QueryCapture, Tree};

use crate::packs::Language;
use crate::structure::{Source, Unparsable, for_each_match};
use crate::text;

const QUOTED_BYTES: usize = 40;

/// `valid` is an earlier text that is known to have none.
pub(super) fn errors(
    source: &Source,
    language: &Language,
    valid: Option<&Source>,
) -> Result<Vec<Diagnostic>, Unparsable> {
    let tree = source.required_tree(language)?;
    let mut errors = unparsed(source.text(), tree);
    if let Some(grammar) = language.grammar().filter(|_| !source.syntax().errors_query.is_empty()) {
        let query = language.errors_query(grammar)?;
        for_each_match(
            query,
            tree,
            source.text(),
            changed_since(valid, source, tree),
            |matched| {
                let mut settings = query.property_settings(matched.pattern_index).iter();
                let message = settings
                    .find(|setting| &*setting.key == "message")
                    .and_then(|s| s.value.as_deref());
                let is_error = |capture: &&QueryCapture<'_>| {
                    query.capture_names()[capture.index as usize] == "error"
                };
                let nodes = matched.captures().iter().filter(is_error).map(|capture| capture.node);
                errors.extend(nodes.map(|node| {
                    Diagnostic::syntax(message.unwrap_or("not allowed here"), node.byte_range())
                }));
            },
        )?;
    }
    errors.sort_by_key(|error| error.range.start);
    errors.dedup();
    Ok(errors)
}

/// The lines of `source` whose text or parse can differ from those of `valid`, or else all of it.
fn changed_since(valid: Option<&Source>, source: &Source, tree: &Tree) -> Range<usize> {
    let text = source.text();
    let Some(mut old) = valid.and_then(Source::parsed) else { return 0..text.len() };
    let (_, edited) = text::differing(valid.map_or("", Source::text), text);
    let Some(new) = source.parsed() else { return 0..text.len() };
    old.move_to(&new.text);
    let reparsed = old.tree.changed_ranges(tree).map(|range| range.start_byte..range.end_byte);
    let all =
        reparsed.fold(edited, |all, range| all.start.min(range.start)..all.end.max(range.end));
    // An error may be about the token before or after.
    let start = text[..text.floor_char_boundary(all.start)].trim_ascii_end().len();
    let end = text.len() - text[text.ceil_char_boundary(all.end)..].trim_ascii_start().len();
    text::line_start(text, start)..text::next_line_start(text, end)
}

pub(super) fn unparsed(text: &str, tree: &Tree) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    let mut pending = vec![tree.root_node()];
    let mut walk = tree.walk();
    while let Some(node) = pending.pop() {
        let inner = pending.len();
        pending.extend(node.children(&mut walk).filter(|child| child.has_error()));
        if node.is_missing() {
            errors
                .push(Diagnostic::syntax(format!("expected `{}`", node.kind()), node.byte_range()));
        } else if node.is_error() || node.has_error() && pending.len() == inner {
            // The second kind is a node that lacks a token with no name, such as a line break.
            let first_line = text.get(node.byte_range()).and_then(|text| text.lines().next());
            let quoted = text::clip(first_line.unwrap_or_default(), 0, QUOTED_BYTES);
            errors.push(Diagnostic::syntax(format!("cannot parse `{quoted}`"), node.byte_range()));
        }
    }
    errors
}
