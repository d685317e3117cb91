//! The comma-separated list around a place in the text.

use std::ops::Range;

use tree_sitter::Node;

use super::source::{Source, is_comment};

/// The elements of one list, without their comments.
pub(crate) struct List {
    pub elements: Vec<Element>,
    /// Whether brackets enclose it, unlike the names in `import a, b`.
    pub is_bracketed: bool,
    /// Whether a lone element must keep its comma.
    pub is_tuple: bool,
}

pub(crate) struct Element {
    pub range: Range<usize>,
    /// The offset of the comma that follows it.
    pub comma: Option<usize>,
}

impl List {
    /// The lists that hold all of `range`, innermost first.
    pub fn around<'a>(source: &'a Source, range: &Range<usize>) -> impl Iterator<Item = Self> + 'a {
        let syntax = source.language().map(|language| &language.description().syntax);
        source.nodes_over(range).into_iter().rev().filter_map(move |node| {
            let among =
                |kinds: &[String]| node.is_named() && kinds.iter().any(|kind| kind == node.kind());
            let is_tuple = among(&syntax?.tuples);
            (is_tuple || among(&syntax?.lists))
                .then(|| Self::read(source.text(), node, is_tuple))?
        })
    }

    fn read(text: &str, node: Node<'_>, is_tuple: bool) -> Option<Self> {
        let mut walk = node.walk();
        let children: Vec<_> =
            node.children(&mut walk).filter(|child| !is_comment(child)).collect();
        let spelling = |child: &Node<'_>| &text[child.byte_range()];
        let is_token = |child: &Node<'_>, tokens: &[&str]| {
            !child.is_named() && tokens.contains(&spelling(child))
        };
        let opener = children.iter().position(|child| is_token(child, &["(", "[", "{", "<", "|"]));
        let closer = children.iter().rposition(|child| is_token(child, &[")", "]", "}", ">", "|"]));
        let (inner, is_bracketed) = match (opener, closer) {
            (Some(opener), Some(closer)) if opener < closer => {
                (&children[opener + 1..closer], true)
            }
            _ if children.last().is_some_and(|last| is_token(last, &[";"])) => {
                (&children[..children.len() - 1], false)
            }
            _ => (&children[..], false),
        };
        let mut elements = Vec::new();
        // A comma that the grammar does not expect, such as a trailing one, is an error node.
        for run in inner.split_inclusive(|child| spelling(child) == ",") {
            let (comma, run) = match run.split_last() {
                Some((last, rest)) if spelling(last) == "," => (Some(last.start_byte()), rest),
                _ => (None, run),
            };
            // Keywords lead a list that has no brackets, as in `from a import b, c`.
            let keywords = run.iter().rposition(|child| !is_bracketed && !child.is_named());
            let run = &run[keywords.map_or(0, |last| last + 1)..];
            let (Some(first), Some(last)) = (run.first(), run.last()) else { continue };
            // The same node kind can hold statements, as the body of a macro call does.
            let is_alone = comma.is_none() && elements.is_empty();
            let ends_block = run.len() > 2 && spelling(last).ends_with('}');
            let in_braces = opener.is_some_and(|opener| spelling(&children[opener]) == "{");
            let is_tail_call = in_braces && run.len() > 1 && last.kind() == node.kind();
            let has_terminator = run.iter().any(|child| is_token(child, &[";"]));
            if has_terminator || is_alone && (ends_block || is_tail_call) {
                return None;
            }
            elements.push(Element { range: first.start_byte()..last.end_byte(), comma });
        }
        Some(Self { elements, is_bracketed, is_tuple })
    }
}
