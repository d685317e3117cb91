//! Replaces the text that an anchor matched.

use std::ops::Range;

use tenon_sdk::{Indentation, Item};

use super::correction::{Correction, first_indentation};
use super::placement::{Placement, Placements, Role, later};
use super::slot::Slot;
use super::{beside, decorations, literal};
use crate::locate::{label, without_line_numbers};
use crate::report::Note;
use crate::structure::Source;
use crate::text::{self, Splice};

pub(super) fn text<'a>(
    source: &'a Source,
    matched: Range<usize>,
    anchor: &'a str,
    content: &'a str,
) -> Placements<'a> {
    let text = source.text();
    let range = matched.start..matched.end - kept_break(&text[matched.clone()], content).len();
    let literal = literal::replacement(text, &matched, range.clone(), anchor, content);
    let warning = old_body_warning(source, &range, content);
    let (at_match, head) = (range.clone(), range);
    let exact = literal.map(Placement::from).into_iter();
    let exact = exact.chain(later(move || readings(source, at_match, anchor, content)));
    let widened = later(move || {
        let item = beside::headed_by(source, &head);
        item.into_iter().flat_map(move |item| as_whole_item(source, item, content))
    });
    Box::new(exact.map(move |placement| placement.noting(warning.clone())).chain(widened))
}

/// The line break, or half of one, that ends the match and that the content does not bring.
fn kept_break<'m>(matched: &'m str, content: &str) -> &'m str {
    if content.trim_end_matches([' ', '\t']).ends_with(['\n', '\r']) {
        return "";
    }
    let line = matched.strip_suffix('\r').unwrap_or(text::without_break(matched));
    &matched[line.len()..]
}

fn readings<'a>(
    source: &'a Source,
    range: Range<usize>,
    anchor: &str,
    content: &str,
) -> Vec<Placement<'a>> {
    let text = source.text();
    let matched = &text[range.clone()];
    let unnumbered =
        without_line_numbers(anchor).filter(|_| !matched.contains(anchor.trim_ascii()));
    let anchor = unnumbered.as_deref().unwrap_or(anchor);
    if text::is_blank(matched) || text::is_blank(content) || is_cut(source, &range, anchor, content)
    {
        return vec![Splice::new(range, content).into()];
    }
    let slot = Slot::over(source, range.clone());
    let correction = Correction::needed(&slot, anchor, content);
    let corrected =
        correction.map(|correction| slot.reindented(content, |own| correction.apply(own)));
    // Elsewhere indentation cannot change the tree, so any change to it is the sender's own.
    let is_significant = source.indentation() == Indentation::Significant;
    let claimed = |placement: Placement<'a>| match placement.notes.contains(&Note::Reindented) {
        true => placement
            .claiming(range.clone(), if is_significant { Role::Phrase } else { Role::Text }),
        false => placement,
    };
    corrected.into_iter().chain(slot.readings(content)).map(claimed).collect()
}

/// Whether an anchor of one line that starts inside its indentation was merely cut there, and not
/// written at another depth. The rest of that indentation then stays.
fn is_cut(source: &Source, range: &Range<usize>, anchor: &str, content: &str) -> bool {
    let text = source.text();
    let quoted = first_indentation(anchor);
    let has_later_lines = |text: &str| text.trim_ascii().contains('\n');
    let cuts_indentation = !quoted.is_empty()
        && text::starts_line(text, range.start)
        && text::line_start(text, range.start) < range.start;
    if !cuts_indentation || has_later_lines(anchor) {
        return false;
    }
    if has_later_lines(content) {
        source.in_string(range.start)
    } else {
        quoted == first_indentation(content)
    }
}

fn as_whole_item<'a>(
    source: &'a Source,
    item: &'a Item,
    content: &'a str,
) -> impl Iterator<Item = Placement<'a>> + 'a {
    // Only an item of the same kind can stand in: `a=1, b` reads as an assignment, not a function.
    decorations::replace_whole(source, item, content)
        .filter(move |placement| placement.trial(source).is_item_like(item))
        .map(move |placement| placement.noting([Note::Widened(label(source, item))]))
}

/// Where indentation makes blocks, a head with a new body is valid above the old body.
pub(super) fn old_body_warning(
    source: &Source,
    range: &Range<usize>,
    content: &str,
) -> Option<Note> {
    let matched = text::trimmed(source.text(), range.clone());
    let ends_head =
        |text: &str| source.punctuation().binders.iter().any(|mark| text.ends_with(mark));
    let content = content.trim_ascii();
    if source.indentation() != Indentation::Significant
        || !content.contains('\n')
        || !ends_head(&source.text()[matched.clone()])
        || ends_head(content)
    {
        return None;
    }
    let item = beside::headed_by(source, &matched).filter(|item| item.head.end == matched.end)?;
    (!item.body.is_empty()).then(|| Note::OldBodyRemains(label(source, item)))
}
