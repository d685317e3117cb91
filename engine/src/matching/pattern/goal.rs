//! Turns a parsed pattern into what `ast-grep-core` matches, and reads off what it captured.

use std::borrow::Cow;
use std::collections::HashMap;

use ast_grep_core::matcher::PatternNode;
use ast_grep_core::meta_var::{MetaVarEnv, MetaVariable};
use ast_grep_core::{Matcher, Pattern};
use tree_sitter::Node;

use super::host::{HostNode, trimmed_range};
use super::trial::Trial;
use super::{Arity, Template};
use crate::structure::is_comment;
use crate::text;

/// The nodes of each variable, by its place among the pattern's atoms.
pub(super) type Captures<'a> = HashMap<usize, Vec<Node<'a>>>;

pub(super) struct Goal {
    kind: u16,
    pattern: Pattern,
    /// The place of each variable among the atoms, and the name that the matcher knows it by.
    variables: Vec<(usize, String)>,
    /// Inner ones first.
    endings: Vec<Ending>,
}

/// What follows the last `$$$` of a list, as in `f($$$A, $LAST)`.
///
/// The matcher ends a `$$$` at the first node that fits what follows, and never goes back, so it
/// would miss `f(a, b)`. It is given `f($$$A)`, and the ending is matched to the last nodes of that.
struct Ending {
    /// The place of the `$$$` among the atoms.
    variable: usize,
    /// How many marks stand between it and the first of `nodes`.
    marks: usize,
    nodes: Vec<Pattern>,
}

struct Builder<'a> {
    trial: &'a Trial,
    template: &'a Template,
    /// A pattern can be made only from a node, so this one is copied and given another.
    blank: Pattern,
    variables: Vec<(usize, String)>,
    endings: Vec<Ending>,
}

impl Goal {
    /// `root` is the pattern in the trial's tree, and `blank` any pattern at all.
    pub fn new(trial: &Trial, template: &Template, root: Node<'_>, blank: Pattern) -> Self {
        let mut builder =
            Builder { trial, template, blank, variables: Vec::new(), endings: Vec::new() };
        let node = builder.build(root);
        let pattern = builder.pattern_of(node);
        Self {
            kind: root.kind_id(),
            pattern,
            variables: builder.variables,
            endings: builder.endings,
        }
    }

    /// `None` unless `node` matches.
    pub fn captures<'a>(&self, node: &HostNode<'a>) -> Option<Captures<'a>> {
        if node.kind_id() != self.kind {
            return None;
        }
        let mut bound = Cow::Owned(MetaVarEnv::new());
        self.pattern.match_node_with_env(node.clone(), &mut bound)?;
        let mut captures = Captures::new();
        for ending in self.endings.iter().rev() {
            let mut nodes = bound.get_multiple_matches(&ending.variable.to_string());
            nodes.retain(|node| !is_comment(&node.get_inner_node()));
            for pattern in ending.nodes.iter().rev() {
                let last = std::iter::from_fn(|| nodes.pop()).find(HostNode::is_named)?;
                pattern.match_node_with_env(last, &mut bound)?;
            }
            for _ in 0..ending.marks {
                nodes.pop_if(|node| !node.is_named());
            }
            captures.insert(ending.variable, nodes.iter().map(HostNode::get_inner_node).collect());
        }
        for (variable, name) in &self.variables {
            captures.entry(*variable).or_insert_with(|| {
                let many = bound.get_multiple_matches(name);
                bound
                    .get_match(name)
                    .into_iter()
                    .chain(&many)
                    .map(HostNode::get_inner_node)
                    .collect()
            });
        }
        Some(captures)
    }
}

impl Builder<'_> {
    fn pattern_of(&self, node: PatternNode) -> Pattern {
        let mut pattern = self.blank.clone();
        pattern.node = node;
        pattern
    }

    fn build(&mut self, node: Node<'_>) -> PatternNode {
        if let Some(variable) = self.variable_of(node) {
            return self.capture(variable);
        }
        let source = &self.trial.source;
        let spelling = |node: &Node<'_>| source.text().get(node.byte_range()).unwrap_or_default();
        let mut children: Vec<_> = node.children(&mut node.walk()).collect();
        if children.is_empty() || self.has_text_of_its_own(node, &children) {
            let (text, is_named) = (spelling(&node).to_owned(), node.is_named());
            return PatternNode::Terminal { text, is_named, kind_id: node.kind_id() };
        }
        // Line breaks, and a last terminator, are often optional.
        children.retain(|child| child.is_named() || !text::is_blank(spelling(child)));
        if children.len() > 1 {
            children.pop_if(|last| spelling(last) == source.punctuation().terminator);
        }
        let mut goals: Vec<_> = children.iter().map(|child| self.build(*child)).collect();
        let last_many = children.iter().enumerate().rev().find_map(|(place, child)| {
            let variable = self.variable_of(*child)?;
            (self.template.atoms[variable].arity == Some(Arity::Many)).then_some((place, variable))
        });
        if let Some((place, variable)) = last_many {
            self.split_off_ending(&mut goals, place, variable);
        }
        PatternNode::Internal { kind_id: node.kind_id(), children: goals }
    }

    /// Whether part of a node with no variable lies in none of its children, like the `10` of CSS's
    /// `10px`. The matcher compares only children.
    fn has_text_of_its_own(&self, node: Node<'_>, children: &[Node<'_>]) -> bool {
        let mut atoms = self.template.atoms.iter().zip(&self.trial.spans);
        if atoms.any(|(atom, span)| atom.is_variable() && text::contains(&node.byte_range(), span))
        {
            return false;
        }
        let source = &self.trial.source;
        let starts = children.iter().map(Node::start_byte).chain([node.end_byte()]);
        let ends = [node.start_byte()].into_iter().chain(children.iter().map(Node::end_byte));
        ends.zip(starts).any(|(end, start)| {
            let between = source.text().get(end..start).unwrap_or_default();
            !text::is_blank(between) || !between.is_empty() && source.in_string(end)
        })
    }

    /// The place of the variable that `node` stands in for.
    fn variable_of(&self, node: Node<'_>) -> Option<usize> {
        let (source, spans) = (&self.trial.source, &self.trial.spans);
        let range = trimmed_range(source.text(), &node);
        let place = spans.binary_search_by_key(&range.start, |span| span.start).ok()?;
        if self.template.atoms[place].arity? != Arity::Many {
            return (spans[place] == range).then_some(place);
        }
        // In the place of a last block, `$$$` would take the clauses that follow it too.
        let is_last_block = source.is_block(&node)
            && node.child_count() > 0
            && node.next_sibling().is_none_or(|next| next.is_named());
        let rest = source.text().get(spans[place].end..range.end)?.trim();
        let is_statement = rest == source.punctuation().terminator
            && node.parent().is_some_and(|parent| source.is_block(&parent));
        (!is_last_block && (rest.is_empty() || is_statement)).then_some(place)
    }

    fn capture(&mut self, variable: usize) -> PatternNode {
        let atom = &self.template.atoms[variable];
        let name = atom.name().map_or_else(|| variable.to_string(), str::to_owned);
        self.variables.push((variable, name.clone()));
        let meta_var = match atom.arity {
            Some(Arity::Many) => MetaVariable::MultiCapture(name),
            arity => MetaVariable::Capture(name, arity == Some(Arity::Node)),
        };
        PatternNode::MetaVar { meta_var }
    }

    /// Moves what follows the `$$$` at `place` to an [`Ending`], apart from the closing marks.
    fn split_off_ending(&mut self, goals: &mut Vec<PatternNode>, place: usize, variable: usize) {
        let is_node = |goal: &PatternNode| !goal.is_trivial();
        let Some(last) = goals.iter().rposition(is_node).filter(|&last| last > place) else {
            return;
        };
        let is_closed = last + 1 < goals.len();
        if !is_closed && !matches!(goals[last], PatternNode::MetaVar { .. }) {
            return;
        }
        let ending: Vec<_> = goals.drain(place + 1..=last).collect();
        let meta_var = MetaVariable::MultiCapture(variable.to_string());
        goals[place] = PatternNode::MetaVar { meta_var };
        let marks = ending.iter().take_while(|goal| goal.is_trivial()).count();
        let nodes = ending.into_iter().filter(is_node).map(|goal| self.pattern_of(goal)).collect();
        self.endings.push(Ending { variable, marks, nodes });
    }
}
