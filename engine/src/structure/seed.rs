//! An earlier version's tree, from which the next is parsed.

use std::ops::Range;
use std::sync::Arc;

use tree_sitter::{InputEdit, Point, Tree};

use crate::text;
use crate::text::diff::{DiffTag, Effort, diff};

/// A stretch of this size that differs at both ends is likely to hold lines that do not.
const SCATTERED_BYTES: usize = 1024;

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
        if old.len().min(new.len()) < SCATTERED_BYTES {
            self.mark(point(text, old.start), old.clone(), &text[new]);
        } else {
            self.mark_lines(old, new, text);
        }
        self.text = Arc::clone(text);
    }

    /// Marks only the lines that differ, so that those between them need no parsing. The last goes
    /// first, which leaves the places of the others as they are.
    fn mark_lines(&mut self, old: Range<usize>, new: Range<usize>, text: &str) {
        let before = Arc::clone(&self.text);
        let start = text::line_start(text, old.start);
        let [old_lines, new_lines] = [&before[start..old.end], &text[start..new.end]]
            .map(|stretch| stretch.split_inclusive('\n').collect::<Vec<_>>());
        let (first_row, mut end) = (point(text, start).row, old.end);
        for step in diff(&old_lines, &new_lines, Effort::Display).iter().rev() {
            let length: usize = old_lines[step.old_range()].iter().map(|line| line.len()).sum();
            if step.tag() != DiffTag::Equal {
                let row = first_row + step.old_range().start;
                let at = match end == old.end && length == 0 {
                    true => point(&before, end),
                    false => Point::new(row, 0),
                };
                self.mark(at, end - length..end, &new_lines[step.new_range()].concat());
            }
            end -= length;
        }
    }

    /// Marks that `new` takes the place of `old`, which starts at `start`.
    fn mark(&mut self, start: Point, old: Range<usize>, new: &str) {
        let past = |passed: &str| match point(passed, passed.len()) {
            Point { row: 0, column } => Point::new(start.row, start.column + column),
            Point { row, column } => Point::new(start.row + row, column),
        };
        self.tree.edit(&InputEdit {
            start_byte: old.start,
            old_end_byte: old.end,
            new_end_byte: old.start + new.len(),
            start_position: start,
            old_end_position: past(&self.text[old]),
            new_end_position: past(new),
        });
    }
}

fn point(text: &str, offset: usize) -> Point {
    Point::new(text::line_number(text, offset) - 1, offset - text::line_start(text, offset))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use crate::fixture::source;
    use crate::structure::Source;

    fn nodes(source: &Source) -> Vec<(u16, tree_sitter::Range)> {
        let (mut nodes, mut open) = (Vec::new(), vec![source.tree().unwrap().root_node()]);
        while let Some(node) = open.pop() {
            nodes.push((node.kind_id(), node.range()));
            open.extend(node.children(&mut node.walk()));
        }
        nodes
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn scattered_edits_give_the_tree_of_a_fresh_parse(
            choices in prop::collection::vec(0..12_usize, 80),
            ending in prop::sample::select(vec!["", "\n", "\nz = 1"]),
        ) {
            let unit = |at: usize, choice| match choice {
                0 => String::new(),
                1 => format!("def f{at}(é):\n    if é:\n        g(é)\n    return {at}\n"),
                2 => format!("def f{at}(a):\n    return h(a, {at})\n"),
                _ => format!("def f{at}(a):\n    return {at}\n"),
            };
            let old = source("a.py", &(0..80).map(|at| unit(at, 3)).collect::<String>());
            old.tree();
            let new: String = choices.iter().enumerate().map(|(at, &it)| unit(at, it)).collect();
            let new = new.trim_end().to_owned() + ending;
            prop_assert_eq!(nodes(&old.with_text(new.clone())), nodes(&source("a.py", &new)));
        }
    }
}
