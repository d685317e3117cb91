//! An earlier version's tree, from which the next is parsed.

use std::sync::Arc;

use tree_sitter::{InputEdit, Point, Tree};

use crate::text;

/// A tree, with the text that it stands for.
#[derive(Clone)]
pub(crate) struct Seed {
    pub tree: Tree,
    /// What the grammar was given, which is not the file's text where the pack masks it.
    pub text: Arc<String>,
}

impl Seed {
    /// Marks in the tree where `text` differs from its own.
    pub fn move_to(&mut self, text: &Arc<String>) {
        if Arc::ptr_eq(&self.text, text) {
            return;
        }
        let (old, new) = text::differing(&self.text, text);
        self.tree.edit(&InputEdit {
            start_byte: old.start,
            old_end_byte: old.end,
            new_end_byte: new.end,
            start_position: point(&self.text, old.start),
            old_end_position: point(&self.text, old.end),
            new_end_position: point(text, new.end),
        });
        self.text = Arc::clone(text);
    }
}

fn point(text: &str, offset: usize) -> Point {
    Point::new(text::line_number(text, offset) - 1, offset - text::line_start(text, offset))
}
