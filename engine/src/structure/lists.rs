//! The separated list around a place in the text.

use std::ops::Range;

use tree_sitter::Node;

use super::sort::is_comment;
use super::source::Source;
use super::tokens::is_among;

/// The elements of one list, without their comments.
pub(crate) struct List {
    pub elements: Vec<Element>,
    /// Whether brackets enclose it, unlike the names in `import a, b`.
    pub is_bracketed: bool,
    /// Whether a lone element must keep its separator.
    pub is_tuple: bool,
    /// The terminator after its elements, where other members may follow them.
    pub terminator: Option<Range<usize>>,
}

pub(crate) struct Element {
    pub range: Range<usize>,
    /// The separator that follows it.
    pub separator: Option<Range<usize>>,
}

impl List {
    /// The lists that hold all of `range`, innermost first.
    pub fn around<'a>(source: &'a Source, range: &Range<usize>) -> impl Iterator<Item = Self> + 'a {
        source.nodes_over(range).into_iter().rev().filter_map(|node| Self::of(source, node))
    }

    /// The elements of `node`, if it is a list.
    pub fn of(source: &Source, node: Node<'_>) -> Option<Self> {
        let (text, marks) = (source.text(), source.punctuation());
        let is_tuple = is_among(&node, &source.syntax().tuples);
        if !is_tuple && !is_among(&node, &source.syntax().lists) {
            return None;
        }
        let mut walk = node.walk();
        let children: Vec<_> =
            node.children(&mut walk).filter(|child| !is_comment(child)).collect();
        let spelling = |child: &Node<'_>| text.get(child.byte_range()).unwrap_or_default();
        let is_mark = |child: &Node<'_>, mark: &str| !child.is_named() && spelling(child) == mark;
        // A grammar may give each bracket a node of its own.
        let is_bracket = |child: &Node<'_>, mark: &str| {
            spelling(child) == mark && !child.child(0).unwrap_or(*child).is_named()
        };
        let pairs = || marks.brackets.iter().chain(&marks.list_brackets);
        let opener = children.iter().position(|child| pairs().any(|(o, _)| is_bracket(child, o)));
        let closer = children.iter().rposition(|child| pairs().any(|(_, c)| is_bracket(child, c)));
        let (mut inner, is_bracketed) = match (opener, closer) {
            (Some(opener), Some(closer)) if opener < closer => {
                (&children[opener + 1..closer], true)
            }
            _ => (&children[..], false),
        };
        // The list ends where its statement does, or where an enum's members follow its constants.
        if let Some((last, rest)) = inner.split_last()
            && spelling(last).starts_with(&marks.terminator)
            && (last.is_named() || !is_bracketed)
        {
            inner = rest;
        }
        let mut terminator = None;
        if is_among(&node, &source.syntax().leading_lists)
            && let Some(end) = inner.iter().position(|child| is_mark(child, &marks.terminator))
        {
            (terminator, inner) = (Some(inner[end].byte_range()), &inner[..end]);
        }
        let (block_opener, block_closer) = &marks.block_brackets;
        let in_braces = opener.is_some_and(|opener| spelling(&children[opener]) == block_opener);
        let mut elements = Vec::new();
        // A separator that the grammar does not expect, such as a trailing one, is an error node.
        for run in inner.split_inclusive(|child| spelling(child) == marks.separator) {
            let (separator, run) = match run.split_last() {
                Some((last, rest)) if spelling(last) == marks.separator => {
                    (Some(last.byte_range()), rest)
                }
                _ => (None, run),
            };
            // Keywords lead a list that has no brackets, as in `from a import b, c`.
            let keywords = run.iter().rposition(|child| !is_bracketed && !child.is_named());
            let run = &run[keywords.map_or(0, |last| last + 1)..];
            let (Some(first), Some(last)) = (run.first(), run.last()) else { continue };
            // The same node kind can hold statements, as the body of a macro call does.
            let is_alone = separator.is_none() && elements.is_empty();
            let ends_block = run.len() > 2 && spelling(last).ends_with(block_closer);
            let is_tail_call = in_braces && run.len() > 1 && last.kind() == node.kind();
            let has_terminator = run.iter().any(|child| is_mark(child, &marks.terminator));
            if has_terminator || is_alone && (ends_block || is_tail_call) {
                return None;
            }
            let range = first.start_byte()..last.end_byte();
            text.get(range.clone())?;
            elements.push(Element { range, separator });
        }
        Some(Self { elements, is_bracketed, is_tuple, terminator })
    }
}
