//! Refuses to edit by name an item whose extent is uncertain, because of a parse error beside it.

use tenon_sdk::Item;

use crate::locate::{label, part_of};
use crate::refusal::Refusal;
use crate::report::excerpt;
use crate::request::Part;
use crate::structure::{Sort, Source, Token};
use crate::text;

pub(super) fn check_extent(source: &Source, item: &Item, part: Part) -> Result<(), Refusal> {
    let cause = if source.parts_conditional(&part_of(item, part)) {
        "it holds only part of a conditional"
    } else if is_cut_by_error(source, item) {
        "the grammar cannot read the code at its edge"
    } else if part == Part::Head && may_hide_its_body(source, item) {
        "its pack's query captures no `@body` or `@head_end` in it"
    } else {
        return Ok(());
    };
    Err(Refusal::UnsureExtent { item: label(source, item), cause })
}

fn may_hide_its_body(source: &Source, item: &Item) -> bool {
    item.head.end == item.whole.end && source.language().is_some_and(|it| it.is_manifest)
}

/// Whether code that the grammar could not read runs on from the item, or into it.
///
/// ```text
/// function f(): {a: number} { … }      the grammar of JavaScript ends `f` after the type
/// ```
fn is_cut_by_error(source: &Source, item: &Item) -> bool {
    if source.has_carried_items() || source.has_grammar_error() != Some(true) {
        return false;
    }
    let (text, marks) = (source.text(), source.punctuation());
    let runs_in = source.code_before(item.whole.start).is_some_and(|last| {
        last.is_in_error()
            && !text::starts_line(text, item.whole.start)
            && !marks.is_delimiter(last.text)
            && !marks.is_opener(last.text)
            && !marks.bullets.iter().any(|bullet| bullet == last.text)
    });
    let runs_on = source.code_after(item.whole.end).is_some_and(|next| {
        let goes_on = next.range.start < text::line_end(text, item.whole.end)
            || next.text == marks.block_opener;
        let has_ended = text[item.whole.clone()].ends_with(&marks.terminator)
            || marks.is_delimiter(next.text)
            || source.closes_block(&next);
        goes_on && !has_ended && (next.is_in_error() || has_error_in_head(source, item))
    });
    runs_in || runs_on
}

fn has_error_in_head(source: &Source, item: &Item) -> bool {
    let mut tokens =
        source.tokens_after(item.head.start).take_while(|it| it.range.start < item.body.start);
    tokens.any(|token| token.is_in_error())
}

/// Refuses `new`, in the place of an item's decorations, if it drops a directive that stands among
/// them. Such a line governs the rest of the file, and is no part of the item.
pub(super) fn check_directives(source: &Source, item: &Item, new: &str) -> Result<(), Refusal> {
    let lead =
        source.tokens_after(item.whole.start).take_while(|it| it.range.start < item.head.start);
    let is_dropped = |token: &Token<'_>| {
        let start = token.range.start;
        text::starts_line(source.text(), start)
            && (token.sort != Sort::Comment || !source.starts_comment(token.text))
            && source.is_at_margin(token)
            && !source.in_tag(start)
            && !new.contains(text::line_at(source.text(), start).trim_ascii())
    };
    match lead.into_iter().find(is_dropped) {
        Some(token) => Err(Refusal::Unconfirmed(format!(
            "remove the directive `{}`",
            excerpt(source.text(), token.range.start)
        ))),
        None => Ok(()),
    }
}
