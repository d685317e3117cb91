//! How people name items, and which items a name means.

use std::fmt;

use serde::Serialize;
use tenon_sdk::Item;

use super::positions::{Positions, has_kind};
use super::{heads, spelling};
use crate::text;

/// An item as a caller names it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ItemName {
    /// Its name, which may be qualified with `.` or `::`.
    pub name: String,
    /// Its kind, in any of the usual words.
    pub kind: Option<String>,
}

impl ItemName {
    /// The item of this name, and of this kind where one is given.
    pub fn new(name: impl Into<String>, kind: Option<String>) -> Self {
        Self { name: name.into(), kind }
    }

    /// Reads `name` or `kind:name`. A name that only looks like the second form, such as the key
    /// `test:unit`, is still found.
    pub fn parse(text: &str) -> Self {
        let is_kind = |word: &str| !word.is_empty() && word.bytes().all(|b| b.is_ascii_lowercase());
        match text.split_once(':') {
            Some((kind, name))
                if is_kind(kind) && !name.is_empty() && !name.starts_with([':', ' ']) =>
            {
                Self { name: name.to_owned(), kind: Some(kind.to_owned()) }
            }
            _ => Self { name: text.to_owned(), kind: None },
        }
    }
}

impl fmt::Display for ItemName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.kind {
            Some(kind) => write!(f, "{kind}:{}", self.name),
            None => f.write_str(&self.name),
        }
    }
}

/// An item's name with those of the items around it, joined by dots.
pub fn qualified_name(items: &[Item], item: &Item) -> String {
    let outward = std::iter::successors(Some(item), |item| items.get(item.parent?));
    let mut names: Vec<&str> = outward.map(|item| item.name.as_str()).collect();
    names.reverse();
    names.join(".")
}

/// The innermost item that holds the byte at `offset`.
pub fn enclosing(items: &[Item], offset: usize) -> Option<&Item> {
    let started = &items[..items.partition_point(|item| item.whole.start <= offset)];
    std::iter::successors(started.last(), |item| items.get(item.parent?))
        .find(|item| offset < item.whole.end)
}

/// The items that `wanted` means. The first reading of it that means any decides.
pub(crate) fn select<'a>(text: &str, items: &'a [Item], wanted: &ItemName) -> Vec<&'a Item> {
    let (name, kind) = (wanted.name.trim(), wanted.kind.as_deref());
    let found = select_of_kind(text, items, name, kind);
    if !found.is_empty() {
        return found;
    }
    // `ItemName::parse` can only guess whether a colon ends a kind: it does not in the key
    // `test:unit`, and does in `rule::root`.
    match (kind, name.split_once(':')) {
        (Some(_), _) => select_of_kind(text, items, &wanted.to_string(), None),
        (None, Some((kind, name))) => select_of_kind(text, items, name, Some(kind)),
        (None, None) => found,
    }
}

fn select_of_kind<'a>(
    text: &str,
    items: &'a [Item],
    name: &str,
    kind: Option<&str>,
) -> Vec<&'a Item> {
    let kind = kind.map(str::to_lowercase);
    let among: Vec<usize> = (0..items.len())
        .filter(|&index| kind.as_ref().is_none_or(|kind| is_of_kind(items, &items[index], kind)))
        .collect();
    let all = || among.iter().map(|&index| &items[index]);
    let called = |name: &str| spelling::matches(items, &among, name, &Positions::default());
    let called_if = |name: Option<&str>, kinds: &[&str]| {
        let mut found = name.map(called).unwrap_or_default();
        found.retain(|item| has_kind(item, kinds));
        found
    };
    let readings: [&dyn Fn() -> Vec<&'a Item>; 9] = [
        &|| called(name),
        &|| spelling::matches(items, &among, name, &Positions::of(text, items)),
        &|| overloads(text, items, &among, name),
        // An id is often written as a link to it is.
        &|| called_if(name.strip_prefix('#'), &["section", "block"]),
        &|| called_if(without_path_marks(name), &["key", "table", "element"]),
        &|| name.strip_prefix("::").map(called).unwrap_or_default(),
        &|| all().filter(|item| heads::ends_phrase(text, item, name)).collect(),
        &|| all().filter(|item| is_listed_as(items, item, name)).collect(),
        // A name that starts like a path can go without that dot: `box` for the rule `.box`.
        &|| called_if(Some(&format!(".{name}")), &["rule"]),
    ];
    readings.iter().map(|read| read()).find(|found| !found.is_empty()).unwrap_or_default()
}

/// The items that `name` means where it ends in a parameter list. The list is tried first, so that
/// `Cart(int)` is the constructor although `Cart` is its class.
fn overloads<'a>(text: &str, items: &'a [Item], among: &[usize], name: &str) -> Vec<&'a Item> {
    let Some((name, parameters)) = heads::split_parameters(name) else { return Vec::new() };
    let namesakes = among.iter().copied().filter(|&index| spelling::can_mean(items, index, name));
    let fitting = heads::with_parameters(text, items, namesakes, parameters);
    spelling::matches(items, &fitting, name, &Positions::default())
}

/// `a.b` for a path that is written `.a.b`, `[a.b]` or `[[a.b]]`.
fn without_path_marks(name: &str) -> Option<&str> {
    let inside = |open, close| name.strip_prefix(open)?.strip_suffix(close);
    inside("[[", "]]").or_else(|| inside("[", "]")).or_else(|| name.strip_prefix('.'))
}

/// `name` as an outline lists it: clipped, and without the mark that leads a signature there.
pub(crate) fn listed(name: &str) -> String {
    const LISTED_BYTES: usize = 640;
    text::clip(&name.replace(" |", " \\|"), 0, LISTED_BYTES)
}

fn is_listed_as(items: &[Item], item: &Item, name: &str) -> bool {
    let is_changed = name.ends_with('…') || name.contains(" \\|");
    is_changed && (listed(&item.name) == name || listed(&qualified_name(items, item)) == name)
}

/// What two items have in common where the name of one can mean the other too.
pub(crate) fn last_part(name: &str) -> &str {
    let name = name.trim_end_matches([']', '"', '\'']);
    name.rsplit(['.', ':', '[', '"', '\'']).next().unwrap_or(name)
}

fn is_of_kind(items: &[Item], item: &Item, wanted: &str) -> bool {
    let has = |kinds: &[&str]| has_kind(item, kinds);
    has(&[wanted])
        || match wanted {
            "function" | "fn" | "func" | "def" => has(&["function", "method"]),
            "method" => {
                let owner = item.parent.and_then(|parent| items.get(parent));
                has(&["function"])
                    && owner.is_some_and(|owner| !is_of_kind(items, owner, "function"))
            }
            "const" | "constant" | "static" => has(&["const", "static"]),
            "variable" | "var" | "let" => has(&["variable", "const", "static"]),
            "key" | "field" | "property" => has(&["key", "field", "property"]),
            "module" | "mod" | "namespace" => has(&["module", "namespace"]),
            "heading" => has(&["section"]),
            _ => false,
        }
}

/// The items whose names are closest to one that means none, as `kind:name`.
pub(crate) fn nearest_names(items: &[Item], wanted: &ItemName) -> Vec<String> {
    const SHOWN: usize = 5;
    const COMPARED_BYTES: usize = 200;
    let short = |name: &str| name[..name.floor_char_boundary(COMPARED_BYTES)].to_lowercase();
    let name = heads::split_parameters(&wanted.name).map_or(&*wanted.name, |(name, _)| name);
    let last = short(last_part(name));
    let mut scored: Vec<_> =
        items.iter().map(|item| (strsim::jaro_winkler(&last, &short(&item.name)), item)).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let spelled =
        |(_, item): &(f64, &Item)| format!("{}:{}", item.kind(), qualified_name(items, item));
    scored.iter().take(SHOWN).map(spelled).collect()
}

#[cfg(test)]
mod tests;
