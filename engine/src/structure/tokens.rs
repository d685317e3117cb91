//! The tokens of a text, read off its tree.

use std::ops::Range;

use tree_sitter::Node;

use super::sort::Sort;
use super::sort::is_comment;
use super::source::Source;
use crate::text;

/// A leaf of the tree. A comment is one token, and so is a string that holds no code.
pub(crate) struct Token<'a> {
    /// Its bytes, without blank space at the ends.
    pub range: Range<usize>,
    pub text: &'a str,
    pub sort: Sort,
    /// The nodes around it, from the root to its own.
    pub path: Vec<Node<'a>>,
}

impl<'a> Token<'a> {
    /// Whether it is a keyword or punctuation, unlike a name or a literal.
    pub fn is_mark(&self) -> bool {
        self.sort == Sort::Code && self.path.last().is_some_and(|node| !node.is_named())
    }

    /// Whether it is one of these marks.
    pub fn is_among(&self, marks: &[String]) -> bool {
        self.is_mark() && marks.iter().any(|mark| mark == self.text)
    }

    pub fn parent(&self) -> Option<Node<'a>> {
        self.path.iter().rev().nth(1).copied()
    }

    /// The smallest node that has more than this token. A grammar may wrap a bracket in a node.
    pub fn holder(&self) -> Option<Node<'a>> {
        self.path.iter().rev().skip(1).find(|node| node.child_count() > 1).copied()
    }

    /// The place in [`path`](Self::path) of the largest node that it starts, the root aside.
    pub fn largest_started(&self) -> usize {
        let started = self.path.iter().skip(1).position(|n| n.start_byte() >= self.range.start);
        started.map_or(self.path.len() - 1, |index| index + 1)
    }

    /// Whether error recovery put it where it is.
    pub fn is_in_error(&self) -> bool {
        self.path.iter().any(Node::is_error)
    }
}

/// Whether `node` is of one of the `kinds` that a description names.
pub(crate) fn is_among(node: &Node<'_>, kinds: &[String]) -> bool {
    node.is_named() && kinds.iter().any(|kind| kind == node.kind())
}

impl Source {
    /// The token that holds the byte at `offset`. `None` without a tree.
    pub(crate) fn token_at(&self, offset: usize) -> Option<Token<'_>> {
        let (text, syntax) = (self.text(), self.syntax());
        let mut path = self.nodes_over(&(offset..offset + 1));
        let mut sort = Sort::Code;
        let mut whole = None;
        for (depth, node) in path.iter().enumerate() {
            if is_among(node, &syntax.strings) || is_among(node, &syntax.indented_strings) {
                sort = Sort::String;
                let mut walk = node.walk();
                if !node.children(&mut walk).any(|part| is_among(&part, &syntax.interpolations)) {
                    whole = Some(depth);
                }
            } else if is_among(node, &syntax.interpolations) {
                sort = Sort::Code;
            } else if is_comment(node)
                && (node.child_count() == 0 || self.starts_comment(text.get(node.byte_range())?))
            {
                (sort, whole) = (Sort::Comment, Some(depth));
            }
            if whole.is_some() {
                break;
            }
        }
        path.truncate(whole.map_or(path.len(), |depth| depth + 1));
        let node = path.last()?;
        let range = if whole.is_some() { node.byte_range() } else { own_text(node, offset) };
        // Text that the parser skipped can lie outside every node.
        let range = if range.contains(&offset) { range } else { offset..offset + 1 };
        let range = text.floor_char_boundary(range.start)..text.ceil_char_boundary(range.end);
        let range = Some(text::trimmed(text, range)).filter(|range| !range.is_empty())?;
        Some(Token { text: &text[range.clone()], range, sort, path })
    }

    /// The tokens that end after `offset`, in order.
    pub(crate) fn tokens_after(&self, mut offset: usize) -> impl Iterator<Item = Token<'_>> {
        std::iter::from_fn(move || {
            let rest = self.text().get(offset..)?.trim_ascii_start();
            let start = self.text().len() - rest.len();
            let token = if rest.is_empty() { None } else { self.token_at(start) }?;
            offset = token.range.end;
            Some(token)
        })
    }

    /// The tokens that start before `offset`, nearest first.
    pub(crate) fn tokens_before(&self, mut offset: usize) -> impl Iterator<Item = Token<'_>> {
        std::iter::from_fn(move || {
            let last_byte = self.text().get(..offset)?.trim_ascii_end().len().checked_sub(1)?;
            let token = self.token_at(last_byte)?;
            offset = token.range.start;
            Some(token)
        })
    }

    /// The first token after `offset` that is no comment.
    pub(crate) fn code_after(&self, offset: usize) -> Option<Token<'_>> {
        self.tokens_after(offset).find(|token| token.sort != Sort::Comment)
    }

    /// The last token before `offset` that is no comment.
    pub(crate) fn code_before(&self, offset: usize) -> Option<Token<'_>> {
        self.tokens_before(offset).find(|token| token.sort != Sort::Comment)
    }

    /// The place in its path of the largest node that `token` ends, the root aside. Many grammars
    /// let a node run on over blank space and comments, so its end alone does not tell.
    pub(crate) fn largest_ended(&self, token: &Token<'_>) -> usize {
        let mut following = self.tokens_after(token.range.end).filter(|t| t.sort != Sort::Comment);
        // A terminator at the start of a later line guards that line.
        let guards_its_line = |next: &Token<'_>| {
            next.text == self.punctuation().terminator
                && text::starts_line(self.text(), next.range.start)
        };
        let next = following.find(|next| !guards_its_line(next));
        let limit = next.map_or(self.text().len(), |next| next.range.start);
        let ended = token.path.iter().skip(1).position(|node| node.end_byte() <= limit);
        let is_leaf = token.path.last().is_some_and(|node| node.child_count() == 0);
        ended.map_or(token.path.len() - usize::from(is_leaf), |index| index + 1)
    }

    /// Whether `token` closes a block or starts its next clause.
    pub(crate) fn closes_block(&self, token: &Token<'_>) -> bool {
        let marks = self.punctuation();
        token.is_mark() && marks.is_closer(token.text) || token.is_among(&marks.closing_words)
    }

    /// Whether the children of `node` are statements or members.
    pub(crate) fn is_block(&self, node: &Node<'_>) -> bool {
        is_among(node, &self.syntax().blocks) || self.tree().is_some_and(|t| t.root_node() == *node)
    }

    /// Whether `token` is the first of a statement or member.
    pub(crate) fn starts_statement(&self, token: &Token<'_>) -> bool {
        let is_started =
            |node: &Node<'_>| node.is_named() && node.start_byte() >= token.range.start;
        token.path.windows(2).any(|pair| self.is_block(&pair[0]) && is_started(&pair[1]))
    }

    /// Whether a block opens at `offset` because of what comes before, whatever the grammar reads.
    pub(crate) fn is_led_as_block(&self, offset: usize) -> bool {
        let leads = &self.patterns().block_leads;
        !leads.is_empty()
            && self.text()[offset..].starts_with(&self.punctuation().block_opener)
            && (self.code_before(offset).is_some_and(|before| before.is_among(leads))
                || self.token_at(offset).is_some_and(|opener| self.starts_statement(&opener)))
    }

    /// Whether `token` starts a line that belongs at the margin, such as a directive or a label.
    pub(crate) fn is_at_margin(&self, token: &Token<'_>) -> bool {
        let is_margin = |node: &Node<'_>| is_among(node, &self.syntax().margins);
        let starts_one =
            |token: &Token<'_>| token.path[token.largest_started()..].iter().any(is_margin);
        // Some grammars keep the mark that leads a directive outside its node.
        let is_lead = token.path.last().is_some_and(|node| !node.is_named());
        starts_one(token)
            || token.is_mark() && token.parent().is_some_and(|parent| is_margin(&parent))
            || is_lead
                && self.tokens_after(token.range.end).next().is_some_and(|next| {
                    starts_one(&next)
                        && next.range.start < text::line_end(self.text(), token.range.end)
                })
    }
}

/// The stretch around `offset` that belongs to `node` and to none of its children.
fn own_text(node: &Node<'_>, offset: usize) -> Range<usize> {
    let mut range = node.byte_range();
    if node.child_count() > 0 {
        for child in node.children(&mut node.walk()) {
            if child.end_byte() > offset {
                range.end = child.start_byte();
                break;
            }
            range.start = child.end_byte();
        }
    }
    range
}
