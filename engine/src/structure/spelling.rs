//! Matches a qualified name, as a caller spells it, against the names of items.
//!
//! The caller's text is never split, since a name may hold any mark. Instead each item's own names
//! are taken off its end, from the inside out:
//!
//! ```text
//! dependencies["lodash.merge"]      less `lodash.merge`, the item's name
//! dependencies                      less `dependencies`, its parent's, leaves nothing
//! ```

use tenon_sdk::Item;

use super::positions::{Positions, is_tagged};
use crate::text;

/// How much of an item's qualified name a caller gave.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum NameMatch {
    Full,
    Tail,
}

/// The items at `among` that are called `name`. A full name outranks the tail of a longer one, or
/// nothing could name a top-level `name` in a file that also has `author.name`.
///
/// The name of an item that has one of `positions` may be followed by it.
pub(super) fn matches<'a>(
    items: &'a [Item],
    among: &[usize],
    name: &str,
    positions: &Positions<'_>,
) -> Vec<&'a Item> {
    let reached: Vec<_> = (among.iter())
        .filter_map(|&index| Some((reach(items, index, name, positions)?, &items[index])))
        .collect();
    let best = reached.iter().map(|(reach, _)| *reach).min();
    reached.into_iter().filter(|(reach, _)| Some(*reach) == best).map(|(_, item)| item).collect()
}

/// Whether `name` is all or the tail of the qualified name of the item at `index`.
pub(super) fn can_mean(items: &[Item], index: usize, name: &str) -> bool {
    reach(items, index, name, &Positions::default()).is_some()
}

fn reach(
    items: &[Item],
    mut index: usize,
    mut rest: &str,
    positions: &Positions<'_>,
) -> Option<NameMatch> {
    loop {
        let item = items.get(index)?;
        let by_tag = positions.by_tag(index);
        let by_tag = by_tag.and_then(|(tag, own)| strip(strip(rest, &own.to_string())?, tag));
        if let Some(position) = positions.by_name(index) {
            rest = strip(rest, &position.to_string()).unwrap_or(rest);
        }
        if by_tag.is_none() && is_tagged(item) && ends_in_index(rest, item) {
            return None;
        }
        match by_tag.or_else(|| strip(rest, &item.name)) {
            Some(before) => rest = before,
            None => {
                let (last, qualifiers) = item.name_parts.split_last()?;
                rest = strip(rest, last)?;
                for qualifier in qualifiers.iter().rev() {
                    if rest.is_empty() {
                        return Some(NameMatch::Tail);
                    }
                    rest = strip(rest, qualifier).or_else(|| strip_receiver(rest, qualifier))?;
                }
            }
        }
        if rest.is_empty() {
            return Some(if item.parent.is_none() { NameMatch::Full } else { NameMatch::Tail });
        }
        index = item.parent?;
    }
}

/// Whether `name` ends in an index that could pass for the item's name: `d[1]` is the second `d`,
/// and not the one whose id is 1.
fn ends_in_index(name: &str, item: &Item) -> bool {
    let own = item.name_parts.last().unwrap_or(&item.name);
    let index = name.strip_suffix(']').and_then(|rest| rest.rsplit_once('['));
    index.is_some_and(|(_, index)| index == own && index.bytes().all(|it| it.is_ascii_digit()))
}

/// What comes before `part`, where `name` ends in it: `a` for `a.b`, `a::b`, `a."b"` and `a[b]`.
fn strip<'a>(name: &'a str, part: &str) -> Option<&'a str> {
    let before_part = |name: &'a str| {
        ["", "\"", "'"]
            .into_iter()
            .filter_map(move |q| name.strip_suffix(q)?.strip_suffix(part)?.strip_suffix(q))
    };
    before_part(name).find_map(strip_joint).or_else(|| {
        let before =
            before_part(name.strip_suffix(']')?).find_map(|text| text.strip_suffix('['))?;
        Some(strip_joint(before).unwrap_or(before))
    })
}

/// `before` without the mark that joins it to the next part. A leading mark joins nothing.
fn strip_joint(before: &str) -> Option<&str> {
    if before.is_empty() {
        return Some(before);
    }
    let qualifier = before.strip_suffix("::").or_else(|| before.strip_suffix('.'))?;
    if qualifier.is_empty() { None } else { Some(qualifier) }
}

/// The same for an owner in brackets, as debuggers print it: `(*Pool)`, `(*Pool[T])`.
fn strip_receiver<'a>(name: &'a str, owner: &str) -> Option<&'a str> {
    let (before, inner) = name.strip_suffix(')')?.rsplit_once('(')?;
    let first_word = inner.split(|c| !text::is_word(c)).find(|word| !word.is_empty())?;
    if first_word == owner { strip_joint(before) } else { None }
}
