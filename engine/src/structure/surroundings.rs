//! What surrounds a place in a text: brackets, quotes or prose.

use std::path::Path;

use tenon_sdk::{Indentation, unclaimed};
use tree_sitter::Node;

use super::Source;
use crate::text;

impl Source {
    /// Whether this is text for people to read, and not code or data.
    pub(crate) fn is_prose(&self) -> bool {
        match self.language() {
            Some(_) => self.indentation() == Indentation::Verbatim,
            None => unclaimed::is_prose(Path::new(self.path())),
        }
    }

    /// Whether the tree has `offset` between a pair of brackets.
    pub(crate) fn is_bracketed(&self, offset: usize) -> bool {
        let marks = self.punctuation();
        let encloses = |node: &Node<'_>| {
            let last = node.child_count().checked_sub(1).and_then(|last| node.child(last));
            last.is_some_and(|last| marks.is_closer(last.kind()))
                && node
                    .children(&mut node.walk())
                    .take_while(|child| child.start_byte() < offset)
                    .any(|child| marks.is_opener(child.kind()))
        };
        self.nodes_over(&(offset..offset + 1)).iter().any(encloses)
    }

    /// Whether `offset` lies between two quotes on its line. This needs no tree, and is a guess.
    pub(crate) fn looks_quoted(&self, offset: usize) -> bool {
        const FARTHEST: usize = 1000;
        let (text, marks) = (self.text(), self.punctuation());
        let before = &text[text.floor_char_boundary(offset.saturating_sub(FARTHEST))..offset];
        let after = &text[offset..text.floor_char_boundary(offset + FARTHEST)];
        let (mut open, mut follows_word) = (None, false);
        for character in before[text::line_start(before, before.len())..].chars() {
            if open == Some(character) {
                open = None;
            } else if open.is_none() && !follows_word && marks.quotes.contains(character) {
                // After a word it would be an apostrophe.
                open = Some(character);
            }
            follows_word = marks.is_word(character);
        }
        open.is_some_and(|quote| text::line_at(after, 0).contains(quote))
    }
}
