//! Where an item starts and ends, and where its head and body lie.

use std::ops::Range;

use tree_sitter::Node;

use super::captures::{Captures, Declaration, Declarator};
use super::decorations::is_filler;
use super::paths;
use super::sort::is_comment;
use super::source::Source;
use crate::text::{self, contains, trimmed};

/// An item's text, before it is given the decorations above it.
pub(super) struct Extent<'a> {
    pub declaration: &'a Declaration<'a>,
    /// The item's code without its wrappers: its statement, or its own part of one that binds other
    /// names too.
    own: Range<usize>,
    pub span: Range<usize>,
    /// Where the head starts, unless decorations stand there.
    pub head_start: usize,
    /// Where the code ends, which is before any docstring.
    code_end: usize,
}

impl Extent<'_> {
    /// The comments above `X, Y int` are about both names, so neither takes them.
    pub fn takes_decorations(&self) -> bool {
        let statement = self.declaration.node;
        self.own == statement.byte_range() || self.own.start > statement.start_byte()
    }
}

/// Measures the items of one text.
pub(super) struct Extents<'a> {
    source: &'a Source,
    captures: &'a Captures<'a>,
    /// The ids of the nodes that hold several items but capture no declarator, in order.
    crowded: Vec<usize>,
}

impl<'a> Extents<'a> {
    pub fn new(source: &'a Source, captures: &'a Captures<'a>) -> Self {
        let mut ids = Vec::new();
        for Declaration { node, names, declarator, .. } in &captures.declarations {
            if declarator.is_none() && !names.is_empty() {
                ids.push(node.id());
                ids.extend(captures.wrappers.get(&node.id()).map(|wrapper| wrapper.node.id()));
            }
        }
        ids.sort_unstable();
        let crowded = ids.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
        Self { source, captures, crowded: crowded.collect() }
    }

    /// `None` where no one range holds the item and nothing else.
    pub fn measure(&self, declaration: &'a Declaration<'a>) -> Option<Extent<'a>> {
        let (first, mut outer) = self.own_part(declaration);
        let own = first.start_byte()..outer.end_byte();
        let mut head_start = own.start;
        while let Some(wrapper) = self.captures.wrappers.get(&outer.id()) {
            if self.is_crowded(wrapper.node) {
                break;
            }
            outer = wrapper.node;
            if wrapper.is_head {
                head_start = outer.start_byte();
            }
        }
        let last = if declaration.is_path { paths::last_nested(self.source, outer) } else { outer };
        let start = outer.start_byte().min(own.start);
        let mut span = trimmed(self.source.text(), start..self.true_end(last));
        let code_end = self.end_with_heredocs(&span)?;
        span.end = self.docstring_after(code_end).unwrap_or(code_end);
        Some(Extent { declaration, own, span, head_start, code_end })
    }

    /// The first and last node of the item. In `int a = 1, b = 2;` each name has its own part only,
    /// so that no edit takes the other.
    fn own_part(&self, declaration: &Declaration<'a>) -> (Node<'a>, Node<'a>) {
        let node = declaration.node;
        match (declaration.declarator, declaration.names.last()) {
            (Some(part), _) if part.is_shared || self.is_listed(part, node) => {
                (part.first, part.last)
            }
            (None, Some(name)) if self.is_crowded(node) => {
                let part = name.parent().filter(|part| *part != node).unwrap_or(*name);
                (part, part)
            }
            _ => (node, node),
        }
    }

    fn is_crowded(&self, node: Node<'_>) -> bool {
        self.crowded.binary_search(&node.id()).is_ok()
    }

    /// Whether a separator stands beside `part`, which lies in `statement`.
    fn is_listed(&self, part: Declarator<'a>, statement: Node<'a>) -> bool {
        let (text, separator) = (self.source.text(), &self.source.punctuation().separator);
        // The text is asked first, since it answers much faster than the tree.
        let has_one =
            |range| text.get(range).is_some_and(|around: &str| around.contains(separator));
        let is_beside = |from: Node<'a>, step: fn(&Node<'a>) -> Option<Node<'a>>| {
            let neighbour = std::iter::successors(step(&from), step).find(|node| !is_comment(node));
            neighbour.is_some_and(|node| text[node.byte_range()] == *separator)
        };
        let Declarator { first, last, .. } = part;
        has_one(last.end_byte()..statement.end_byte()) && is_beside(last, Node::next_sibling)
            || has_one(statement.start_byte()..first.start_byte())
                && is_beside(first, Node::prev_sibling)
    }

    /// A node can hold more after its last token, which belongs to what follows it.
    fn true_end(&self, node: Node<'_>) -> usize {
        let text = self.source.text();
        let last = last_code_child(node, usize::MAX).unwrap_or(node);
        let mut span = trimmed(text, node.start_byte()..last.end_byte());
        if let Some(guard) = self.guarding_terminator(&span) {
            let inward = std::iter::successors(Some(node), |node| last_code_child(*node, guard));
            return inward.last().map_or(guard, |token| token.end_byte().min(guard));
        }
        let column = |offset| text::width(&text[text::line_start(text, offset)..offset]);
        while let Some(comment) = self.own_line_comment_ending(&span) {
            let cut = match column(comment) > column(span.start) {
                true => self.comments_for_next_line(&span),
                false => Some(comment),
            };
            let Some(cut) = cut else { break };
            span = trimmed(text, span.start..cut);
        }
        span.end
    }

    /// The start of a terminator that ends `span`, but leads a line of other code, as code without
    /// semicolons has it:
    ///
    /// ```text
    /// const a = 1
    /// ;[x, y] = [y, x]
    /// ```
    fn guarding_terminator(&self, span: &Range<usize>) -> Option<usize> {
        let (text, terminator) = (self.source.text(), &self.source.punctuation().terminator);
        let start = span.start + text[span.clone()].strip_suffix(terminator.as_str())?.len();
        let leads_code = start > span.start
            && text::starts_line(text, start)
            && !text::ends_line(text, span.end)
            && !self.source.starts_comment(text[span.end..].trim_ascii_start());
        leads_code.then_some(start)
    }

    /// The start of the comments that end `span`, if a blank line parts them from the code above
    /// and none from the line below. However deep they stand, they are about that line.
    fn comments_for_next_line(&self, span: &Range<usize>) -> Option<usize> {
        let text = self.source.text();
        let below = text::line_at(text, text::next_line_start(text, span.end));
        if text::is_blank(below) || !text[span.end..].contains('\n') {
            return None;
        }
        let mut rest = span.clone();
        while let Some(comment) = self.own_line_comment_ending(&rest) {
            rest = trimmed(text, rest.start..comment);
            if text::count_breaks(&text.as_bytes()[rest.end..comment]) > 1 {
                return Some(comment);
            }
        }
        None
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

    /// The end of the last heredoc that the last line of `span` opens, or else that of `span`.
    /// `None` if other code comes between the two.
    fn end_with_heredocs(&self, span: &Range<usize>) -> Option<usize> {
        let text = self.source.text();
        let mut end = span.end;
        while let Some(heredoc) = heredoc_below(self.source, end) {
            let heredoc = trimmed(text, heredoc);
            let label = text[text::line_start(text, heredoc.end)..heredoc.end].trim_ascii();
            let opening_line = text::line_start(text, span.end).max(span.start)..span.end;
            if heredoc.start < end || !text[opening_line].contains(label) {
                break;
            }
            if !is_filler(self.source, &text[end..text::next_line_start(text, end)]) {
                return None;
            }
            end = heredoc.end;
        }
        Some(end)
    }

    /// The end of the docstring that directly follows the code that ends at `end`.
    fn docstring_after(&self, end: usize) -> Option<usize> {
        let docstrings = &self.captures.docstrings;
        let next = docstrings.get(docstrings.partition_point(|other| other.start < end))?;
        is_filler(self.source, &self.source.text()[end..next.start]).then_some(next.end)
    }

    /// The head and the body of an item whose decorations are `decorations`.
    pub fn parts(&self, extent: &Extent<'_>, decorations: &Range<usize>) -> [Range<usize>; 2] {
        let Extent { declaration, own, span, code_end, .. } = extent;
        let (text, marks) = (self.source.text(), self.source.punctuation());
        let after_decorations = trimmed(text, decorations.end.min(*code_end)..*code_end).start;
        // A condition that opens above the item and closes in its head is a part of that head.
        let head_start = match after_decorations < span.start {
            true => after_decorations,
            false => extent.head_start.clamp(after_decorations, *code_end),
        };
        let within = |offset: usize| offset.clamp(head_start, *code_end);
        let closer = declaration.closer.map(|node| node.start_byte());
        let closer = closer.or_else(|| self.last_token(extent, &marks.closing_words));
        let body = declaration.body.map(|body| body.byte_range());
        let body = body.filter(|body| contains(own, body));
        let (start, mut end) = match (body, declaration.head_end) {
            // A value that ends the item runs on through its heredocs.
            (Some(body), _) if body.end == own.end && !heredocs(self.source).is_empty() => {
                (body.start, *code_end)
            }
            (Some(body), _) => (body.start, closer.unwrap_or(body.end)),
            (None, Some(last)) => {
                let terminator = self.last_token(extent, std::slice::from_ref(&marks.terminator));
                (last.end_byte(), closer.or(terminator).unwrap_or(*code_end))
            }
            (None, None) => match closer {
                Some(closer) => (closer, closer),
                None => return [head_start..*code_end, span.end..span.end],
            },
        };
        let mut start = within(start);
        let mut head = trimmed(text, head_start..start);
        // A block's node starts at its first statement, but comments above that are body too.
        while let Some(comment) = self.own_line_comment_ending(&head) {
            start = comment;
            head = trimmed(text, head.start..comment);
        }
        end = within(end).max(start);
        let mut body = trimmed(text, start..end);
        if let Some(closer) = closer {
            // In `def f; 1; end`, neither terminator belongs to the part before it.
            let bare = |part: Range<usize>| match text[part.clone()].strip_suffix(&marks.terminator)
            {
                Some(kept) if !text[part.end..closer.max(part.end)].contains('\n') => {
                    trimmed(text, part.start..part.start + kept.len())
                }
                _ => part,
            };
            (head, body) = (bare(head), bare(body));
            if body.is_empty() {
                body = head.end..head.end;
            }
        }
        [head, body]
    }

    /// The start of the token that ends the item's own code, if it is one of `tokens`.
    fn last_token(&self, extent: &Extent<'_>, tokens: &[String]) -> Option<usize> {
        let (text, node) = (self.source.text(), extent.declaration.node);
        let own = &text[extent.own.clone()];
        let token = tokens.iter().find(|token| own.ends_with(token.as_str()))?;
        let last = node.child(node.child_count().checked_sub(1)?)?;
        let is_token = !last.is_named() && text[last.byte_range()] == **token;
        if is_token && last.end_byte() == extent.own.end { Some(last.start_byte()) } else { None }
    }
}

/// The last child that is no comment and starts before `limit`.
fn last_code_child(node: Node<'_>, limit: usize) -> Option<Node<'_>> {
    let mut children = (0..node.child_count()).rev().filter_map(|index| node.child(index));
    children.find(|child| !is_comment(child) && child.start_byte() < limit)
}

fn heredocs(source: &Source) -> &[String] {
    source.language().map_or(&[], |language| &language.description().syntax.heredocs)
}

/// The heredoc that holds the byte at `offset`, where the grammar keeps it apart from its opener.
pub(super) fn heredoc_at(source: &Source, offset: usize) -> Option<Range<usize>> {
    let kinds = heredocs(source);
    if kinds.is_empty() || offset >= source.text().len() {
        return None;
    }
    let nodes = source.nodes_over(&(offset..offset + 1));
    let heredoc = nodes.into_iter().rfind(|node| kinds.iter().any(|kind| kind == node.kind()));
    heredoc.map(|node| node.byte_range())
}

/// The heredoc that holds the line after that of `offset`.
fn heredoc_below(source: &Source, offset: usize) -> Option<Range<usize>> {
    if heredocs(source).is_empty() {
        return None;
    }
    heredoc_at(source, text::next_line_start(source.text(), offset))
}
