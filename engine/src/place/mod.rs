//! The third stage of the write path: from a place and content to the new text.
//!
//! Each operation offers its readings in order of preference, and the first valid one is taken.
//! They are worked out one at a time, since the first nearly always is.

mod columns;
mod delete;
mod insert;
mod item;
mod layout;
mod neighbours;
mod own_lines;
mod replace;
mod separators;

use std::iter;

use tenon_sdk::Item;

use crate::locate::Site;
use crate::refusal::Refusal;
use crate::report::Note;
use crate::request::Operation;
use crate::structure::Source;
use crate::text::Splice;

use crate::line_breaks;

/// One reading of an edit.
pub(crate) struct Placement {
    pub splice: Splice,
    pub note: Option<Note>,
}

impl From<Splice> for Placement {
    fn from(splice: Splice) -> Self {
        Self { splice, note: None }
    }
}

type Placements<'a> = Box<dyn Iterator<Item = Placement> + 'a>;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Before,
    After,
}

/// The readings of one edit at one site, best first.
pub(crate) fn place<'a>(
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
    if side.is_some() || content.is_empty() {
        // These need the items, so a pack that cannot give them fails the call here.
        source.require_items()?;
    }
    let placements = match (site.clone(), side) {
        (Site::Item { item, part }, side) => item::place(source, item, part, side, content)?,
        (Site::Text { range, .. }, Some(side)) => insert::beside(source, range, side, content),
        (Site::Text { range, .. }, None) if content.is_empty() => delete::text(source, range),
        (Site::Text { range, anchor }, None) => replace::text(source, range, anchor, content),
    };
    let knows_breaks = content.contains('\r') && quotes_carriage_returns(source, site);
    Ok(Box::new(placements.map(move |mut placement| {
        if !knows_breaks {
            line_breaks::fit(source.text(), &mut placement.splice);
        }
        placement
    })))
}

/// A sender whose anchor has the file's own carriage returns means those of its content too.
fn quotes_carriage_returns(source: &Source, site: &Site<'_>) -> bool {
    let Site::Text { anchor, range } = site else { return false };
    anchor.contains('\r') && source.text()[range.clone()] == **anchor
}

/// The items, for a rule that can do without them.
fn items(source: &Source) -> &[Item] {
    source.items().unwrap_or_default()
}

/// Puts off the work of finding readings until an earlier one has failed.
fn later<'a, I>(readings: impl FnOnce() -> I + 'a) -> impl Iterator<Item = I::Item> + 'a
where
    I: IntoIterator<IntoIter: 'a> + 'a,
{
    iter::once_with(readings).flatten()
}
