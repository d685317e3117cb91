//! Turns the matches of a pack's query into items with true extents.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use tenon_sdk::Item;
use tree_sitter::{Node, Query, Tree};

use super::source::{Source, is_comment};
use super::{Unparsable, for_each_match};
use crate::packs::Language;
use crate::text::{self, contains, trimmed};

pub(super) fn find(source: &Source, language: &Language) -> Result<Vec<Item>, Unparsable> {
    if let Some(grammar) = language.grammar() {
        let (query, tree) = (language.items_query(grammar)?, source.required_tree(language)?);
        return Ok(Captures::run(source, query, tree, 0..source.text().len())?.into_items());
    }
    source.require_within_limits(language)?;
    let items = language.call(|pack| pack.items(&source.document(language)))?;
    match items.iter().enumerate().find(|(index, item)| !is_sound(source.text(), *index, item)) {
        Some((_, item)) => {
            Err(language.bad_answer(format!("item `{}` is out of bounds", item.name)).into())
        }
        None => Ok(items),
    }
}

/// The items that reach into `window`, without the decorations and siblings that lie outside it.
pub(super) fn find_within(source: &Source, window: Range<usize>) -> Option<Vec<Item>> {
    captures_within(source, window).map(Captures::into_items)
}

/// The attributes, decorators and doc comments that reach into `window`, those of statements too.
pub(super) fn attributes_within(source: &Source, window: Range<usize>) -> Vec<Range<usize>> {
    let decorations =
        captures_within(source, window).into_iter().flat_map(|captures| captures.decorations);
    decorations
        .filter(|decoration| !decoration.is_loose)
        .map(|decoration| decoration.range)
        .collect()
}

/// The strings that document a module, class, function or variable, and reach into `window`.
#[allow(dead_code)]
pub(super) fn docstrings_within(source: &Source, window: Range<usize>) -> Vec<Range<usize>> {
    let mut docstrings =
        captures_within(source, window.clone()).map_or_else(Vec::new, |found| found.docstrings);
    docstrings.retain(|docstring| docstring.start < window.end && window.start < docstring.end);
    docstrings.sort_by_key(|docstring| docstring.start);
    docstrings.dedup();
    docstrings
}

fn captures_within(source: &Source, window: Range<usize>) -> Option<Captures<'_>> {
    let language = source.language()?;
    let query = language.items_query(language.grammar()?).ok()?;
    Captures::run(source, query, source.tree()?, window).ok()
}

fn is_sound(text: &str, index: usize, item: &Item) -> bool {
    let fits =
        |range: &Range<usize>| text.get(range.clone()).is_some() && contains(&item.whole, range);
    [&item.whole, &item.decorations, &item.head, &item.body].into_iter().all(fits)
        && item.decorations.end <= item.head.start
        && item.head.end <= item.body.start
        && item.parent.is_none_or(|parent| parent < index)
}

/// One match of an item's pattern.
struct Found<'a> {
    pattern: usize,
    node: Node<'a>,
    kinds: Vec<&'a str>,
    names: Vec<Node<'a>>,
    body: Option<Node<'a>>,
    head_end: Option<Node<'a>>,
}

struct Decoration {
    range: Range<usize>,
    /// An ordinary comment, which belongs to an item only from directly above it.
    is_loose: bool,
}

struct Captures<'a> {
    source: &'a Source,
    found: Vec<Found<'a>>,
    decorations: Vec<Decoration>,
    docstrings: Vec<Range<usize>>,
    /// Each wrapper, by the ids of its children.
    wrappers: HashMap<usize, Node<'a>>,
}

impl<'a> Captures<'a> {
    fn run(
        source: &'a Source,
        query: &'a Query,
        tree: &'a Tree,
        window: Range<usize>,
    ) -> Result<Self, Unparsable> {
        let text = source.text();
        let mut by_name: HashMap<Range<usize>, Found<'a>> = HashMap::new();
        let (mut decorations, mut wrappers) = (Vec::new(), HashMap::new());
        let mut docstrings = Vec::new();
        for_each_match(query, tree, text, window, |matched| {
            let (mut node, mut body, mut head_end) = (None, None, None);
            let (mut kinds, mut names) = (Vec::new(), Vec::new());
            for capture in matched.captures() {
                match query.capture_names()[capture.index as usize] {
                    "name" => names.push(capture.node),
                    "owner" => names.insert(0, capture.node),
                    "body" => body = Some(capture.node),
                    "head_end" => head_end = Some(capture.node),
                    "docstring" => docstrings.push(capture.node.byte_range()),
                    "wrapper" => {
                        let mut walk = capture.node.walk();
                        wrappers.extend(
                            capture.node.children(&mut walk).map(|c| (c.id(), capture.node)),
                        );
                    }
                    // Error recovery can run an unclosed attribute on over code, which must not
                    // go with the item below.
                    "decoration" | "decoration.doc"
                        if capture.node.has_error()
                            && text[capture.node.byte_range()].trim_ascii().contains('\n') => {}
                    name @ ("decoration" | "decoration.doc") => decorations.push(Decoration {
                        range: trimmed(text, capture.node.byte_range()),
                        is_loose: name == "decoration" && is_comment(&capture.node),
                    }),
                    name => {
                        if let Some(kind) = name.strip_prefix("item.") {
                            kinds.push(kind);
                            node = Some(capture.node);
                        }
                    }
                }
            }
            let Some(node) = node else { return };
            let key = names.last().unwrap_or(&node).byte_range();
            let found =
                Found { pattern: matched.pattern_index, node, kinds, names, body, head_end };
            match by_name.entry(key) {
                Entry::Occupied(earlier) if earlier.get().pattern <= found.pattern => {}
                entry => drop(entry.insert_entry(found)),
            }
        })?;
        decorations
            .sort_by_key(|decoration: &Decoration| (decoration.range.start, decoration.is_loose));
        decorations.dedup_by(|later, earlier| later.range.start < earlier.range.end);
        let found = by_name.into_values().collect();
        Ok(Self { source, found, decorations, docstrings, wrappers })
    }

    fn into_items(self) -> Vec<Item> {
        let mut sharers: HashMap<usize, usize> = HashMap::new();
        for found in &self.found {
            let wrapper = self.wrappers.get(&found.node.id());
            for node in std::iter::once(&found.node).chain(wrapper) {
                *sharers.entry(node.id()).or_default() += 1;
            }
        }
        let is_shared = |node: &Node<'_>| sharers.get(&node.id()).is_some_and(|&count| count > 1);
        let mut items: Vec<Item> =
            self.found.iter().map(|found| self.item(found, &is_shared)).collect();
        items.sort_by_key(|item| (item.whole.start, Reverse(item.whole.end), item.head.start));
        link(&mut items);
        items
    }

    fn item(&self, found: &Found<'a>, is_shared: &impl Fn(&Node<'_>) -> bool) -> Item {
        let text = self.source.text();
        let own = match (is_shared(&found.node), found.names.last()) {
            // In `const a = 1, b = 2` each name has its own part only, so no edit takes the other.
            (true, Some(name)) => name.parent().filter(|part| *part != found.node).unwrap_or(*name),
            _ => found.node,
        };
        let mut outer = own;
        while let Some(wrapper) = self.wrappers.get(&outer.id()).filter(|node| !is_shared(node)) {
            outer = *wrapper;
        }
        let span = trimmed(text, outer.start_byte()..self.true_end(outer));
        let decorations = self.decorations_of(&span);
        let whole = decorations.start..span.end;
        let after_decorations = trimmed(text, decorations.end..whole.end).start;
        let head_start = own.start_byte().clamp(after_decorations, whole.end);
        let within = |offset: usize| offset.clamp(head_start, whole.end);
        let body = match (found.body, found.head_end) {
            (Some(body), _) => within(body.start_byte())..within(body.end_byte()),
            (None, Some(last)) => within(last.end_byte())..whole.end,
            (None, None) => whole.end..whole.end,
        };
        let mut head = trimmed(text, head_start..body.start);
        let mut body = trimmed(text, body);
        // A block's node starts at its first statement, but comments above that are body too.
        while let Some(comment) = self.own_line_comment_ending(&head) {
            body.start = comment;
            head = trimmed(text, head.start..comment);
        }
        let names: Vec<_> =
            found.names.iter().map(|name| plain_name(&text[name.byte_range()])).collect();
        let mut item = Item::new("", names.join("."), whole);
        item.kinds = found.kinds.iter().map(|&kind| kind.to_owned()).collect();
        (item.decorations, item.head, item.body) = (decorations, head, body);
        item
    }

    /// A node can hold comments after its last token, which belong to what follows it.
    fn true_end(&self, node: Node<'_>) -> usize {
        let text = self.source.text();
        let mut children = (0..node.child_count()).rev().filter_map(|index| node.child(index));
        let last = children.find(|child| !is_comment(child)).unwrap_or(node);
        let mut span = trimmed(text, node.start_byte()..last.end_byte());
        while let Some(comment) = self.own_line_comment_ending(&span) {
            let column = |offset| text::width(text::indentation_at(text, offset));
            if column(comment) > column(span.start) {
                break;
            }
            span = trimmed(text, span.start..comment);
        }
        span.end
    }

    /// The start of the comment that fills the last line of `range`, unless that is its first too.
    fn own_line_comment_ending(&self, range: &Range<usize>) -> Option<usize> {
        let text = self.source.text();
        let last_line = range.start + text[range.clone()].rfind('\n')? + 1;
        let start = trimmed(text, last_line..range.end).start;
        let is_comment = self.source.starts_comment(&text[start..range.end])
            && self.source.in_comment(start)
            && self.source.in_comment(range.end - 1);
        is_comment.then_some(start)
    }

    /// The decorations that precede `span` or start it.
    fn decorations_of(&self, span: &Range<usize>) -> Range<usize> {
        let text = self.source.text();
        let split = self.decorations.partition_point(|other| other.range.start < span.start);
        let (mut start, mut end) = (span.start, None);
        for Decoration { range, is_loose } in self.decorations[..split].iter().rev() {
            let Some(gap) = text.get(range.end..start).filter(|gap| self.is_filler(gap)) else {
                break;
            };
            let parted = || gap.split('\n').skip(1).filter(|line| text::is_blank(line)).count() > 1;
            let is_shebang = range.start == 0 && text.starts_with("#!");
            if *is_loose && (parted() || is_shebang || !text::starts_line(text, range.start)) {
                break;
            }
            start = range.start;
            end.get_or_insert(range.end);
        }
        let mut reached = span.start;
        for Decoration { range, .. } in &self.decorations[split..] {
            if range.end >= span.end || !self.is_filler(&text[reached..range.start]) {
                break;
            }
            reached = range.end;
            end = Some(reached);
        }
        start..end.unwrap_or(start)
    }

    /// Whether `gap` holds only blank space and line comments.
    fn is_filler(&self, gap: &str) -> bool {
        let mut rest = gap.trim_ascii_start();
        while self.source.starts_comment(rest) {
            let Some((_, after)) = rest.split_once('\n') else { return false };
            rest = after.trim_ascii_start();
        }
        rest.is_empty()
    }
}

/// A name without its quotes, on one line.
fn plain_name(name: &str) -> String {
    let unquoted = ['"', '\'', '`'].into_iter().find_map(|quote| {
        name.strip_prefix(quote)?.strip_suffix(quote).filter(|inner| !inner.contains(quote))
    });
    match unquoted {
        Some(inner) => inner.to_owned(),
        None => name.split_whitespace().collect::<Vec<_>>().join(" "),
    }
}

/// Gives sorted items their parents, and the nameless ones their positions as names.
fn link(items: &mut [Item]) {
    let mut open: Vec<usize> = Vec::new();
    let mut children: HashMap<Option<usize>, usize> = HashMap::new();
    for index in 0..items.len() {
        while open.pop_if(|outer| !contains(&items[*outer].whole, &items[index].whole)).is_some() {}
        let item = &mut items[index];
        item.parent = open.last().copied();
        let position = children.entry(item.parent).or_default();
        if item.name.is_empty() {
            item.name = position.to_string();
        }
        *position += 1;
        open.push(index);
    }
}
