//! Finds a text's items: all of them, or those near one place.

use std::cmp::Reverse;
use std::ops::Range;

use tenon_sdk::{Item, Punctuation};
use tree_sitter::{Node, Query};

use super::captures::{Captures, Declaration, Sort};
use super::extents::{Extent, Extents, heredoc_at};
use super::source::Source;
use super::{Unparsable, decorations, paths};
use crate::packs::Language;
use crate::text::{self, contains, overlaps};

pub(super) fn find(source: &Source, language: &Language) -> Result<Vec<Item>, Unparsable> {
    if let Some(grammar) = language.grammar() {
        let (query, tree) = (language.items_query(grammar)?, source.required_tree(language)?);
        let mut captures = Captures::new(source.text(), query);
        captures.search(&[(tree.root_node(), 0..source.text().len())])?;
        return Ok(assemble(source, &captures, &(0..usize::MAX)));
    }
    source.require_within_limits(language)?;
    let mut items = language.call(|pack| pack.items(&source.document(language)))?;
    for (index, item) in items.iter_mut().enumerate() {
        if !is_sound(source.text(), index, item) {
            let fault = format!("item `{}` is out of bounds", item.name);
            return Err(language.bad_answer(fault).into());
        }
        item.name_parts = name_parts(source.punctuation(), &item.name, &[&item.name]);
    }
    Ok(items)
}

/// The items that start their code before the end of `window`, and end after its start.
///
/// Each has the end, head, body and ancestors that it has in the full list. It may lack decorations
/// that lie before the window, and an element may count its position from the window's start.
pub(super) fn find_within(source: &Source, window: Range<usize>) -> Option<Vec<Item>> {
    let (query, root) = query_and_root(source)?;
    let text = source.text();
    let mut start = text.floor_char_boundary(window.start);
    while let Some(heredoc) = heredoc_at(source, start) {
        let opening_line = text::line_start(text, text[..heredoc.start].trim_ascii_end().len());
        if opening_line >= start {
            break;
        }
        start = opening_line;
    }
    let mut captures = Captures::new(text, query);
    captures.search(&[(root, start..window.end)]).ok()?;
    let beyond = areas_beyond(source, &captures, &window);
    if !beyond.is_empty() {
        captures.search(&beyond).ok()?;
    }
    Some(assemble(source, &captures, &window))
}

/// What lies outside `window`, and yet shapes the items that reach into it: the attributes that
/// start an item's node, the item inside a wrapper, and the tables that hold a table.
fn areas_beyond<'a>(
    source: &Source,
    captures: &Captures<'a>,
    window: &Range<usize>,
) -> Vec<(Node<'a>, Range<usize>)> {
    let mut areas = Vec::new();
    for declaration in &captures.declarations {
        let (node, name) = (declaration.node, declaration.identity().start_byte());
        let lead = node.start_byte()..name;
        if overlaps(&node.byte_range(), window) && !lead.is_empty() && !contains(window, &lead) {
            let mut walk = node.walk();
            let before = node.named_children(&mut walk).take_while(|c| c.end_byte() <= name);
            areas.extend(before.map(|child| (child, child.byte_range())));
        }
    }
    let mut wrappers: Vec<_> = captures.wrappers.values().map(|wrapper| wrapper.node).collect();
    wrappers.retain(|wrapper| !contains(window, &wrapper.byte_range()));
    wrappers.sort_by_key(Node::id);
    wrappers.dedup();
    for wrapper in wrappers {
        let Some(inner) = wrapper.named_children(&mut wrapper.walk()).last() else { continue };
        if !overlaps(&inner.byte_range(), window) {
            areas.push((wrapper, inner.end_byte().saturating_sub(1)..inner.end_byte()));
        }
    }
    if let Some(first) = captures.declarations.iter().find(|declaration| declaration.is_path) {
        let holders = paths::holders(source, first.node).into_iter();
        areas.extend(holders.map(|node| (node, node.start_byte()..node.start_byte() + 1)));
    }
    areas
}

/// The attributes, decorators and doc comments that reach into `window`, those of statements too.
pub(super) fn attributes_within(source: &Source, window: Range<usize>) -> Vec<Range<usize>> {
    let decorations =
        captures_within(source, window).into_iter().flat_map(|captures| captures.decorations);
    decorations
        .filter(|decoration| matches!(decoration.sort, Sort::Attribute | Sort::Doc))
        .map(|decoration| decoration.range)
        .collect()
}

/// The strings that document a module, class, function or variable, and reach into `window`.
pub(super) fn docstrings_within(source: &Source, window: Range<usize>) -> Vec<Range<usize>> {
    let mut docstrings =
        captures_within(source, window.clone()).map_or_else(Vec::new, |found| found.docstrings);
    docstrings.retain(|docstring| overlaps(docstring, &window));
    docstrings
}

/// The last part of the name of each item that reaches into `window`, in order.
pub(super) fn names_within(source: &Source, window: Range<usize>) -> Vec<Range<usize>> {
    let found = captures_within(source, window).into_iter().flat_map(|it| it.declarations);
    found.filter_map(|declaration| Some(declaration.names.last()?.byte_range())).collect()
}

/// Whether `window` starts and ends in different branches of conditional code.
pub(super) fn crosses_condition(source: &Source, window: Range<usize>) -> bool {
    let Some(found) = captures_within(source, window.clone()) else { return false };
    let mut inside = found.decorations;
    inside.retain(|decoration| window.contains(&decoration.range.start));
    inside.sort_by_key(|decoration| decoration.range.start);
    let mut depth = 0_usize;
    for decoration in inside {
        match decoration.sort {
            Sort::If => depth += 1,
            Sort::Else | Sort::EndIf if depth == 0 => return true,
            Sort::EndIf => depth -= 1,
            _ => {}
        }
    }
    depth > 0
}

fn captures_within(source: &Source, window: Range<usize>) -> Option<Captures<'_>> {
    let (query, root) = query_and_root(source)?;
    let mut captures = Captures::new(source.text(), query);
    captures.search(&[(root, window)]).ok()?;
    Some(captures)
}

fn query_and_root(source: &Source) -> Option<(&Query, Node<'_>)> {
    let language = source.language()?;
    Some((language.items_query(language.grammar()?).ok()?, source.tree()?.root_node()))
}

fn is_sound(text: &str, index: usize, item: &Item) -> bool {
    let fits =
        |range: &Range<usize>| text.get(range.clone()).is_some() && contains(&item.whole, range);
    [&item.whole, &item.decorations, &item.head, &item.body].into_iter().all(fits)
        && item.decorations.end <= item.head.start
        && item.head.end <= item.body.start
        && item.parent.is_none_or(|parent| parent < index)
}

/// An item that the next ones may lie in.
struct Open<'a> {
    extent: &'a Extent<'a>,
    /// Its place in the list, unless it lies outside the window.
    index: Option<usize>,
    children: usize,
}

/// The items in `window`, in order, with their decorations, parents and names.
fn assemble<'a>(
    source: &'a Source,
    captures: &'a Captures<'a>,
    window: &Range<usize>,
) -> Vec<Item> {
    let extents = Extents::new(source, captures);
    let may_start = |each: &&Declaration<'_>| {
        each.node.start_byte() < window.end || captures.wrappers.contains_key(&each.node.id())
    };
    let near = captures.declarations.iter().filter(may_start);
    let mut measured: Vec<_> = near.filter_map(|each| extents.measure(each)).collect();
    measured.retain(|extent| extent.head_start < window.end);
    // An element that is a lone key holds that key.
    measured.sort_by_key(|Extent { span, declaration, .. }| {
        (span.start, Reverse(span.end), !declaration.names.is_empty())
    });
    let mut items: Vec<Item> = Vec::with_capacity(measured.len());
    let mut open: Vec<Open<'_>> = Vec::new();
    // No decoration starts before `floor`, so that each belongs to one item only.
    let (mut floor, mut top_level) = (0, 0);
    for extent in &measured {
        let (declaration, span) = (extent.declaration, &extent.span);
        while let Some(closed) = open.pop_if(|outer| !contains(&outer.extent.span, span)) {
            floor = floor.max(closed.extent.span.end);
        }
        let outer = open.last().map(|outer| outer.extent.declaration);
        if declaration.is_nonlocal && outer.is_some_and(is_function) {
            continue;
        }
        let siblings = open.last_mut().map_or(&mut top_level, |outer| &mut outer.children);
        let position = std::mem::replace(siblings, *siblings + 1);
        if span.end <= window.start {
            open.push(Open { extent, index: None, children: 0 });
            continue;
        }
        let mut item = named(source, declaration, outer, position);
        item.parent = open.last().and_then(|outer| outer.index);
        let outer_head = item.parent.map_or(0, |parent| items[parent].head.start);
        item.decorations = match extent.takes_decorations() {
            true => {
                let (name, floor) = (declaration.identity().start_byte(), floor.max(outer_head));
                decorations::attached(source, &captures.decorations, span, name, floor)
            }
            false => span.start..span.start,
        };
        item.whole = item.decorations.start..span.end;
        [item.head, item.body] = extents.parts(extent, &item.decorations);
        // A comment above one scalar of a list is as often a heading for several, or an old element.
        let is_scalar =
            || source.token_at(item.body.start).is_some_and(|token| token.range == item.body);
        if !item.decorations.is_empty() && extent.declaration.names.is_empty() && is_scalar() {
            (item.whole, item.decorations) = (span.clone(), span.start..span.start);
        }
        open.push(Open { extent, index: Some(items.len()), children: 0 });
        items.push(item);
    }
    source.widen_to_conditionals(&mut items);
    items
}

fn is_function(declaration: &Declaration<'_>) -> bool {
    declaration.kinds.iter().any(|kind| matches!(*kind, "function" | "method"))
}

/// An item with its kinds and name, and no text yet. One without a name is named by its position.
fn named(
    source: &Source,
    declaration: &Declaration<'_>,
    outer: Option<&Declaration<'_>>,
    position: usize,
) -> Item {
    let (text, marks) = (source.text(), source.punctuation());
    let mut written: Vec<&str> =
        declaration.names.iter().map(|name| &text[name.byte_range()]).collect();
    let path;
    if let (Some(outer), true, [name]) = (outer, declaration.is_path, &written[..])
        && outer.is_path
    {
        // Inside `[a]`, the table `[a.b]` is called `b`.
        let held = paths::path_of(source, outer.node).len();
        path = paths::split(marks, name).get(held..).unwrap_or_default().join(".");
        written = vec![&path];
    }
    let name = match written[..] {
        [] => position.to_string(),
        [name] => plain_name(marks, name),
        _ => written.iter().map(|name| plain_name(marks, name)).collect::<Vec<_>>().join("."),
    };
    let mut item = Item::new(declaration.kinds.first().copied().unwrap_or_default(), name, 0..0);
    item.kinds.extend(declaration.kinds.iter().skip(1).map(|&kind| kind.to_owned()));
    item.name_parts = name_parts(marks, &item.name, &written);
    item
}

/// A name on one line. It loses its quotes, unless its ends could not be seen without them.
fn plain_name(marks: &Punctuation, written: &str) -> String {
    let inner = paths::unquoted(marks, written);
    let name = if inner.is_empty() || inner.trim() != inner { written } else { inner };
    let is_quoted = inner.len() < written.len();
    if !name.contains(char::is_whitespace) || is_quoted && !name.contains('\n') {
        return name.to_owned();
    }
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The parts of the `name` that is `written` so, unless it is its own only part.
fn name_parts(marks: &Punctuation, name: &str, written: &[&str]) -> Vec<String> {
    if name.chars().all(|character| marks.is_word(character)) {
        return Vec::new();
    }
    let parts = written.iter().flat_map(|name| paths::split(marks, name));
    let parts: Vec<_> = parts.map(|part| paths::unquoted(marks, part)).collect();
    if parts == [name] { Vec::new() } else { parts.into_iter().map(str::to_owned).collect() }
}

#[cfg(test)]
mod tests;
