//! Runs a pack's items query, and sorts what it captures by role.

use std::collections::HashMap;
use std::ops::Range;

use tree_sitter::{Node, Query, QueryMatch};

use super::Unparsable;
use super::budget::for_each_match_in;
use super::sort::is_comment;
use crate::text::{line_start, trimmed};

/// One match of an item's pattern.
pub(super) struct Declaration<'a> {
    pattern: usize,
    pub node: Node<'a>,
    pub kinds: Vec<&'a str>,
    /// The parts of its name, owners first.
    pub names: Vec<Node<'a>>,
    pub body: Option<Node<'a>>,
    pub head_end: Option<Node<'a>>,
    pub closer: Option<Node<'a>>,
    pub declarator: Option<Declarator<'a>>,
    /// Whether its name is a path, under which the siblings after it can nest.
    pub is_path: bool,
    /// Whether it is no item inside a function.
    pub is_nonlocal: bool,
}

/// The part of a statement that belongs to one of its names.
#[derive(Clone, Copy)]
pub(super) struct Declarator<'a> {
    pub first: Node<'a>,
    /// The same node, unless the grammar has none for all of the part.
    pub last: Node<'a>,
    /// Whether the pattern has already shown that the statement binds other names.
    pub is_shared: bool,
}

impl<'a> Declaration<'a> {
    /// The node that tells it from every other item.
    pub fn identity(&self) -> Node<'a> {
        *self.names.last().unwrap_or(&self.node)
    }
}

pub(super) struct Decoration {
    pub range: Range<usize>,
    pub sort: Sort,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sort {
    /// An attribute or a decorator.
    Attribute,
    /// A comment that the language ties to the next item.
    Doc,
    /// An ordinary comment, which belongs to an item only from directly above it.
    Comment,
    /// The directive that opens conditional code.
    If,
    /// One that starts another branch.
    Else,
    /// The one that closes it.
    EndIf,
}

#[derive(Clone, Copy)]
pub(super) struct Wrapper<'a> {
    pub node: Node<'a>,
    /// Whether the head of the item inside starts with it.
    pub is_head: bool,
}

/// What a capture's name asks for.
#[derive(Clone, Copy)]
enum Role<'a> {
    Item(&'a str),
    Name,
    Owner,
    Path,
    Body,
    HeadEnd,
    Closer,
    Declarator { is_shared: bool },
    Nonlocal,
    Wrapper { is_head: bool },
    Decoration(Sort),
    Docstring,
    None,
}

impl<'a> Role<'a> {
    fn of(capture: &'a str) -> Self {
        match capture {
            "name" => Self::Name,
            "owner" => Self::Owner,
            "name.path" => Self::Path,
            "body" => Self::Body,
            "head_end" => Self::HeadEnd,
            "closer" => Self::Closer,
            "declarator" => Self::Declarator { is_shared: false },
            "declarator.shared" => Self::Declarator { is_shared: true },
            "nonlocal" => Self::Nonlocal,
            "wrapper" => Self::Wrapper { is_head: false },
            "wrapper.head" => Self::Wrapper { is_head: true },
            "decoration" => Self::Decoration(Sort::Comment),
            "decoration.doc" => Self::Decoration(Sort::Doc),
            "condition.if" => Self::Decoration(Sort::If),
            "condition.else" => Self::Decoration(Sort::Else),
            "condition.end" => Self::Decoration(Sort::EndIf),
            "docstring" => Self::Docstring,
            other => other.strip_prefix("item.").map_or(Self::None, Self::Item),
        }
    }
}

/// What the query has found so far. Each list is in the order of the text.
pub(super) struct Captures<'a> {
    text: &'a str,
    query: &'a Query,
    roles: Vec<Role<'a>>,
    pub declarations: Vec<Declaration<'a>>,
    pub decorations: Vec<Decoration>,
    pub docstrings: Vec<Range<usize>>,
    /// Each wrapper, by the ids of its children.
    pub wrappers: HashMap<usize, Wrapper<'a>>,
}

impl<'a> Captures<'a> {
    pub fn new(text: &'a str, query: &'a Query) -> Self {
        Self {
            text,
            query,
            roles: query.capture_names().iter().map(|name| Role::of(name)).collect(),
            declarations: Vec::new(),
            decorations: Vec::new(),
            docstrings: Vec::new(),
            wrappers: HashMap::new(),
        }
    }

    /// Adds the matches that lie in one of the nodes and reach into the range beside it.
    pub fn search(&mut self, areas: &[(Node<'a>, Range<usize>)]) -> Result<(), Unparsable> {
        for (node, range) in areas {
            for_each_match_in(self.query, *node, self.text, range.clone(), |each| self.add(each))?;
        }
        self.declarations.sort_by_cached_key(|declaration| {
            let range = declaration.identity().byte_range();
            (range.start, range.end, declaration.names.is_empty(), declaration.pattern)
        });
        self.declarations.dedup_by(|later, earlier| {
            later.identity().start_byte() == earlier.identity().start_byte()
                && later.identity().end_byte() == earlier.identity().end_byte()
                && later.names.is_empty() == earlier.names.is_empty()
        });
        self.decorations.sort_by_key(|decoration| (decoration.range.start, decoration.sort));
        self.decorations.dedup_by(|later, earlier| later.range.start < earlier.range.end);
        self.docstrings.sort_by_key(|docstring| docstring.start);
        self.docstrings.dedup();
        Ok(())
    }

    fn add(&mut self, matched: &QueryMatch<'_, 'a>) {
        let (mut item, mut body, mut head_end, mut declarator) = (None, None, None, None);
        let (mut kinds, mut names, mut closer) = (Vec::new(), Vec::new(), None);
        let (mut owners, mut is_path, mut is_nonlocal) = (0, false, false);
        for capture in matched.captures() {
            let node = capture.node;
            match self.roles[capture.index as usize] {
                Role::Item(kind) => {
                    kinds.push(kind);
                    item = Some(node);
                }
                // Error recovery makes up an empty node for a name that is missing.
                Role::Name if node.is_missing() => {}
                Role::Name => names.push(node),
                Role::Owner => {
                    names.insert(owners, node);
                    owners += 1;
                }
                Role::Path => {
                    names.push(node);
                    is_path = true;
                }
                Role::Body => body = Some(node),
                Role::HeadEnd => head_end = Some(node),
                Role::Closer => closer = Some(node),
                Role::Declarator { is_shared } => {
                    let first = declarator.map_or(node, |earlier: Declarator<'a>| earlier.first);
                    declarator = Some(Declarator { first, last: node, is_shared });
                }
                Role::Nonlocal => is_nonlocal = true,
                Role::Wrapper { is_head } => {
                    let wrapper = Wrapper { node, is_head };
                    let mut walk = node.walk();
                    self.wrappers.extend(node.children(&mut walk).map(|c| (c.id(), wrapper)));
                }
                Role::Decoration(sort) => self.add_decoration(node, sort),
                Role::Docstring => self.docstrings.push(node.byte_range()),
                Role::None => {}
            }
        }
        let Some(node) = item else { return };
        self.declarations.push(Declaration {
            pattern: matched.pattern_index,
            node,
            kinds,
            names,
            body,
            head_end,
            closer,
            declarator,
            is_path,
            is_nonlocal,
        });
    }

    fn add_decoration(&mut self, node: Node<'a>, sort: Sort) {
        let mut range = trimmed(self.text, node.byte_range());
        if matches!(sort, Sort::If | Sort::Else | Sort::EndIf) {
            // A directive fills its line, although its node may start after its mark.
            range = trimmed(self.text, line_start(self.text, range.start)..range.end);
        }
        // Error recovery can run an unclosed attribute on over code, which must not go with the
        // item below.
        if node.has_error() && self.text[range.clone()].contains('\n') {
            return;
        }
        let sort = if sort == Sort::Comment && !is_comment(&node) { Sort::Attribute } else { sort };
        self.decorations.push(Decoration { range, sort });
    }
}
