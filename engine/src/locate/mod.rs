//! The second stage of the write path: from a target to the places that it means.

mod anchor;
mod exact;
mod folding;
mod gaps;
mod line_nesting;
mod near_miss;
mod spacing;
#[cfg(test)]
mod tests;
mod unlisted;

use std::ops::Range;

use tenon_sdk::Item;

use crate::refusal::Refusal;
use crate::report::{Listing, NearMiss, Note, Place};
use crate::request::{OnAmbiguous, Part, Target};
use crate::structure::{ItemName, Source, nearest_names, qualified_name, select};

pub(crate) use anchor::{without_copied_bom, without_line_numbers};
pub(crate) use exact::splits_word;

/// One place that a target means.
#[derive(Clone)]
pub(crate) enum Site<'a> {
    /// The text that an anchor matched.
    Text {
        range: Range<usize>,
        anchor: &'a str,
    },
    Item {
        item: &'a Item,
        part: Part,
    },
}

impl Site<'_> {
    pub fn range(&self) -> Range<usize> {
        match self {
            Self::Text { range, .. } => range.clone(),
            Self::Item { item, part } => part_of(item, *part),
        }
    }
}

pub(crate) fn part_of(item: &Item, part: Part) -> Range<usize> {
    match part {
        Part::Whole => item.whole.clone(),
        Part::Head => item.head.clone(),
        Part::Body => item.body.clone(),
    }
}

/// The places that a target means, in order, with what the reply should say about finding them.
pub(crate) struct Located<'a> {
    pub sites: Vec<Site<'a>>,
    pub notes: Vec<Note>,
}

/// Finds `target`, and never picks between two places unless told how.
pub(crate) fn locate<'a>(
    source: &'a Source,
    target: &'a Target,
    on_ambiguous: OnAmbiguous,
) -> Result<Located<'a>, Refusal> {
    let items = target.item.as_ref().map(|name| named_items(source, name)).transpose()?;
    let (found, what) = match (target.anchor(), items) {
        (Some(anchor), items) => {
            let scopes = match &items {
                Some(items) => items.iter().map(|item| part_of(item, target.part)).collect(),
                None => vec![whole_file(source)],
            };
            let found = find_anchor(source, anchor, &scopes);
            if found.sites.is_empty() {
                let scope = target.item.as_ref().map(|name| format!(" inside `{name}`"));
                let closest = closest(source, anchor, &scopes);
                return Err(Refusal::NoMatch { scope: scope.unwrap_or_default(), closest });
            }
            (found, "the anchor")
        }
        (None, Some(items)) => {
            let sites =
                items.into_iter().map(|item| Site::Item { item, part: target.part }).collect();
            (Located { sites, notes: Vec::new() }, "the item's name")
        }
        (None, None) => {
            return Err(Refusal::Arguments("say where, with `anchor` or `item`".into()));
        }
    };
    choose(source, found, what, target, on_ambiguous)
}

pub(crate) fn whole_file(source: &Source) -> Range<usize> {
    0..source.text().len()
}

/// The items that `name` means, of which there is at least one.
pub(crate) fn named_items<'a>(
    source: &'a Source,
    name: &ItemName,
) -> Result<Vec<&'a Item>, Refusal> {
    let items = source.items()?;
    match select(source.text(), items, name) {
        _ if items.is_empty() && source.view().is_some() => Err(Refusal::Arguments(
            "this file's items can be read and edited, but not moved or traced through its history. \
             Move one with an insert and a delete, and revert by `change`"
                .to_owned(),
        )),
        _ if items.is_empty() => Err(Refusal::NoItems { is_text: source.language().is_none() }),
        found if found.is_empty() => Err(Refusal::UnknownItem {
            name: name.to_string(),
            nearest: nearest_names(items, name),
        }),
        found => {
            found.iter().try_for_each(|item| unlisted::check_index(source, name, item))?;
            Ok(found)
        }
    }
}

/// An item as replies name it: `function Cart.add`.
pub(crate) fn label(source: &Source, item: &Item) -> String {
    format!("{} {}", item.kind(), qualified_name(source.items().unwrap_or_default(), item))
}

/// Every match of the first step that has any, within `scopes`.
pub(crate) fn find_anchor<'a>(
    source: &Source,
    sent: &'a str,
    scopes: &[Range<usize>],
) -> Located<'a> {
    let anchor::Matches { ranges, anchor, note } = anchor::find(source, sent, scopes);
    let sites = ranges.into_iter().map(|range| Site::Text { range, anchor }).collect();
    let mut found = Located { sites, notes: note.into_iter().collect() };
    // Only the language of embedded code can tell which of its blank space means nothing.
    let regions = if found.sites.is_empty() { source.regions().unwrap_or_default() } else { &[] };
    for region in regions {
        let inside = |scope: &Range<usize>| {
            scope.start.max(region.range.start)..scope.end.min(region.range.end)
        };
        let own: Vec<_> = scopes
            .iter()
            .map(inside)
            .filter(|it| !it.is_empty())
            .map(|it| region.inward(&it))
            .collect();
        let Located { sites, notes } = find_anchor(&region.source, sent, &own);
        if found.sites.is_empty() && !sites.is_empty() {
            found.notes = notes;
        }
        found.sites.extend(sites.into_iter().map(|site| match site {
            Site::Text { range, anchor } => Site::Text { range: region.outward(&range), anchor },
            item => item,
        }));
    }
    found
}

/// The text in `scopes` that comes closest to an anchor.
pub(crate) fn closest(source: &Source, anchor: &str, scopes: &[Range<usize>]) -> Option<NearMiss> {
    near_miss::find(source.text(), scopes.first()?.start..scopes.last()?.end, anchor)
}

/// The match of number `wanted`, from 1, or else a refusal that lists them all.
pub(crate) fn occurrence<T: Clone>(
    source: &Source,
    matches: &[T],
    wanted: usize,
    range_of: impl Fn(&T) -> Range<usize>,
) -> Result<T, Refusal> {
    wanted.checked_sub(1).and_then(|index| matches.get(index)).cloned().ok_or_else(|| {
        let places = Listing::of(matches.iter(), |it| Place::new(source, range_of(it)));
        Refusal::NoSuchOccurrence { wanted, places }
    })
}

fn choose<'a>(
    source: &Source,
    mut found: Located<'a>,
    what: &str,
    target: &Target,
    on_ambiguous: OnAmbiguous,
) -> Result<Located<'a>, Refusal> {
    let places =
        |sites: &[Site<'_>]| Listing::of(sites.iter(), |site| Place::new(source, site.range()));
    match target.occurrence {
        Some(wanted) => found.sites = vec![occurrence(source, &found.sites, wanted, Site::range)?],
        None if target.all => {
            found.sites.dedup_by(|later, kept| later.range().start < kept.range().end)
        }
        None if found.sites.len() == 1 => {}
        None if on_ambiguous == OnAmbiguous::First => {
            found.notes.push(Note::FirstOfSeveral(places(&found.sites)));
            found.sites.truncate(1);
        }
        None => {
            return Err(Refusal::Ambiguous { what: what.to_owned(), places: places(&found.sites) });
        }
    }
    Ok(found)
}
