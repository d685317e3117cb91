//! From a place and content to splices, in three layers.
//!
//! 1. `literal`: an exact anchor at the file's columns is a string replace, and builds no tree.
//! 2. The readings: the ways in which the content could stand there, best first. They come from
//!    the trees and from the pack's description, one at a time, since the first nearly always does.
//! 3. `confirm`: compares the trees before and after, so a wrong reading is never written.

mod append;
mod attach;
mod beside;
mod body;
mod bullets;
mod columns;
mod confirm;
mod correction;
mod decorations;
mod delete;
mod delimiters;
mod doubt;
mod elements;
mod flat;
mod gap;
mod insert;
mod item;
mod layout;
mod lift;
mod literal;
mod markup;
mod next_line;
mod own_lines;
mod placement;
mod replace;
mod shared;
mod slot;
mod tabs;
#[cfg(test)]
mod tests;
mod trailer;
mod wrap;

pub(crate) use confirm::{Verdict, confirm};
pub(crate) use correction::Correction;
pub(crate) use lift::lifted;
use placement::Side;
pub(crate) use placement::{Placement, Placements};
pub(crate) use trailer::comment_after;

use crate::line_breaks;
use crate::locate::{Site, without_line_numbers};
use crate::refusal::Refusal;
use crate::request::{Operation, Part};
use crate::structure::Source;

/// The readings of one edit at one site, best first. Only an append to the file has no site, and
/// only a wrap a `closing`.
pub(crate) fn place<'a>(
    source: &'a Source,
    site: Option<&Site<'a>>,
    operation: Operation,
    [content, closing]: [&'a str; 2],
) -> Result<Placements<'a>, Refusal> {
    if operation != Operation::Replace || content.is_empty() {
        // These need the items, so a pack that cannot give them fails the call here.
        source.require_items()?;
    }
    let in_text = markup::reading(source, site, operation, content)?;
    let placements: Placements<'a> = match (operation, site) {
        _ if in_text.is_some() => Box::new(in_text.into_iter()),
        (_, None) => Box::new(append::to_file(source, content).into_iter()),
        (Operation::Append, Some(Site::Item { item, .. })) => {
            Box::new(append::to_item(source, item, content)?.into_iter())
        }
        (Operation::MoveItem, Some(Site::Item { item, .. })) => {
            doubt::check_extent(source, item, Part::Whole)?;
            Box::new(append::behind_item(source, item, content).into_iter())
        }
        (Operation::Wrap, Some(site)) => {
            Box::new(wrap::readings(source, site, content, closing)?.into_iter())
        }
        (_, Some(site)) => at_site(source, site, operation, content)?,
    };
    let knows_breaks =
        content.contains('\r') && site.is_some_and(|site| quotes_carriage_returns(source, site));
    Ok(Box::new(placements.map(move |mut placement| {
        if !knows_breaks {
            for splice in std::iter::once(&mut placement.main).chain(&mut placement.others) {
                line_breaks::fit(source.text(), splice);
            }
        }
        placement
    })))
}

/// The readings of a replace, a delete or an insert.
fn at_site<'a>(
    source: &'a Source,
    site: &Site<'a>,
    operation: Operation,
    content: &'a str,
) -> Result<Placements<'a>, Refusal> {
    let side = match operation {
        Operation::InsertBefore => Some(Side::Before),
        Operation::InsertAfter => Some(Side::After),
        _ => None,
    };
    if has_pasted_numbers(source, site, content) {
        let cause =
            "`content` has a listing's line numbers, as the anchor has. Send it without them";
        return Err(Refusal::Arguments(cause.to_owned()));
    }
    Ok(match (site.clone(), side) {
        (Site::Item { item, part }, side) => item::place(source, item, part, side, content)?,
        (Site::Text { range, .. }, Some(side)) => insert::at_anchor(source, range, side, content),
        (Site::Text { range, .. }, None) if content.is_empty() => delete::text(source, range),
        (Site::Text { range, anchor }, None) => replace::text(source, range, anchor, content),
    })
}

/// The best reading in which `confirm` finds no flaw, for a caller that cannot validate each.
pub(crate) fn best<'a>(
    source: &'a Source,
    placements: Placements<'a>,
) -> Result<Placement<'a>, Refusal> {
    let (mut doubtful, mut refusal) = (None, None);
    for placement in placements {
        match confirm(source, &placement) {
            Verdict::Flawed(flaw) => drop(refusal.get_or_insert(flaw.refusal(source))),
            _ if placement.breaks_grammar(source) => drop(doubtful.get_or_insert(placement)),
            _ => return Ok(placement),
        }
    }
    doubtful.ok_or(refusal.unwrap_or(Refusal::NoPlace))
}

/// Whether the anchor matched only without its line numbers, and the content has such numbers too.
fn has_pasted_numbers(source: &Source, site: &Site<'_>, content: &str) -> bool {
    let Site::Text { anchor, range } = site else { return false };
    let is_numbered = |text: &str| without_line_numbers(text).is_some();
    is_numbered(anchor) && is_numbered(content) && !is_numbered(&source.text()[range.clone()])
}

/// A sender whose anchor has the file's own carriage returns means those of its content too.
fn quotes_carriage_returns(source: &Source, site: &Site<'_>) -> bool {
    let Site::Text { anchor, range } = site else { return false };
    anchor.contains('\r') && source.text()[range.clone()] == **anchor
}
