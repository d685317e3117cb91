//! One attempt at parsing a pattern, and how well it went.

use std::ops::Range;

use tree_sitter::Node;

use super::host::trimmed_range;
use super::{NoCode, Template};
use crate::structure::Source;

/// A pattern written out in a context, with code in each variable's place.
pub(super) struct Trial {
    pub source: Source,
    /// Where each atom of the pattern lies.
    pub spans: Vec<Range<usize>>,
    /// The pattern's bytes.
    pub range: Range<usize>,
    /// Where a terminator that was added after it ends, or else the pattern.
    pub terminated_end: usize,
}

impl Trial {
    /// The innermost named node that is the pattern.
    pub fn root(&self) -> Option<Node<'_>> {
        let mut nodes = self.source.nodes_over(&self.range).into_iter().skip(1).rev();
        let root = nodes.find(Node::is_named)?;
        let range = trimmed_range(self.source.text(), &root);
        let is_pattern = range.start == self.range.start && range.end <= self.terminated_end;
        // A row of statements is a node in some grammars, but would match only a block's start.
        let is_row =
            self.source.is_block(&root) && root.child(0).is_some_and(|first| first.is_named());
        (is_pattern && !is_row).then_some(root)
    }

    /// The variables whose stand-in is not a node of its own.
    pub fn stray_variables<'a>(&'a self, template: &'a Template) -> impl Iterator<Item = &'a str> {
        let is_node = |span: &Range<usize>| {
            let innermost = self.source.nodes_over(span).pop();
            innermost.is_some_and(|node| trimmed_range(self.source.text(), &node) == *span)
        };
        let atoms = template.atoms.iter().zip(&self.spans);
        atoms
            .filter(move |(atom, span)| atom.is_variable() && !is_node(span))
            .map(|(atom, _)| &*atom.text)
    }

    /// How far this is from a clean parse, where 0 is one.
    pub fn faults(&self, template: &Template) -> usize {
        let Some(tree) = self.source.tree() else { return usize::MAX };
        let (mut faults, mut open) = (0, vec![tree.root_node()]);
        while let Some(node) = open.pop() {
            if node.is_error() || node.is_missing() {
                // Stand-ins differ in length, so an error's size is counted in atoms.
                let is_inside = |span: &&Range<usize>| node.byte_range().contains(&span.start);
                faults += 1 + self.spans.iter().filter(is_inside).count();
            } else {
                open.extend(node.children(&mut node.walk()).filter(Node::has_error));
            }
        }
        let errors = faults.max(usize::from(tree.root_node().has_error()));
        2 * errors + self.stray_variables(template).count() + usize::from(self.root().is_none())
    }

    pub fn cause(&self, template: &Template) -> NoCode {
        if self.source.has_grammar_error() != Some(false) {
            return NoCode::Syntax;
        }
        let stray = self.stray_variables(template).next();
        stray.map_or(NoCode::SeveralNodes, |variable| NoCode::PartOfToken(variable.to_owned()))
    }
}
