//! Reads the parameters of each function.

use tree_sitter::Node;

use super::Lowering;
use crate::graph::captures::Found;
use crate::graph::head::{Head, Parameter, Passing, hash};
use crate::graph::scopes::Scope;

impl<'a> Lowering<'a> {
    pub(super) fn add_heads(&mut self) {
        let mut all: Vec<_> = self.captures.parameters.values().collect();
        all.sort_by_key(|it| {
            (it.node.start_byte(), it.pattern, it.parts.name.map(|it| it.start_byte()))
        });
        // A node takes its role from the earliest pattern, which may find several names in it.
        all.dedup_by(|later, first| later.node == first.node && later.pattern != first.pattern);
        for scope in &self.scopes.all {
            let Some(symbol) = scope.symbol else { continue };
            let end = scope.parts.body.map_or(scope.range.end, |body| body.start_byte());
            let [first, last] = [scope.range.start, end]
                .map(|offset| all.partition_point(|it| it.node.start_byte() < offset));
            let head = self.head(scope, all.get(first..last).unwrap_or_default());
            self.facts.symbols[symbol as usize].head = head;
        }
    }

    fn head(&self, scope: &Scope<'a>, inside: &[&Found<'a, Passing>]) -> Head {
        let rules = &self.facts.conventions;
        let text = |node: Node<'_>| self.source.text().get(node.byte_range()).unwrap_or_default();
        let mut head = Head {
            returns: scope.parts.declared.map_or(0, |it| hash(text(it))),
            ..Head::default()
        };
        // A type or a default value can hold another function's parameters, deeper in the tree.
        let returned = scope.parts.declared.map_or(0..0, |it| it.byte_range());
        let inside = inside.iter().filter(|it| !returned.contains(&it.node.start_byte()));
        let lists: Vec<_> = inside.map(|it| (it, it.node.parent())).collect();
        let depth = |list: &Option<Node<'a>>| std::iter::successors(*list, Node::parent).count();
        let mut distinct: Vec<_> = lists.iter().map(|(_, list)| *list).collect();
        distinct.dedup();
        let own = if distinct.len() > 1 {
            distinct.into_iter().min_by_key(depth)
        } else {
            distinct.pop()
        };

        let mut is_by_name = false;
        for (index, (found, _)) in lists.iter().filter(|(_, list)| Some(*list) == own).enumerate() {
            let name = text(found.parts.name.unwrap_or(found.node));
            if index == 0 && (rules.self_words.has(name) || rules.type_words.has(name)) {
                head.has_receiver |= rules.self_words.has(name);
                continue;
            }
            let passing = match found.role {
                Passing::Required if is_by_name => Passing::Keyword,
                Passing::Optional if is_by_name => Passing::OptionalKeyword,
                passing => passing,
            };
            is_by_name |= matches!(passing, Passing::Divider | Passing::Rest);
            if passing != Passing::Divider {
                let declared = found.parts.declared.map_or(0, |it| hash(text(it)));
                head.parameters.push(Parameter { passing, name: hash(name), declared });
            }
        }

        let body = scope.parts.body.map_or(scope.range.end, |body| body.start_byte());
        let first = lists.iter().find(|(_, list)| Some(*list) == own);
        let end = first.map_or(body, |(found, _)| found.node.start_byte());
        let lead = self.source.text().get(scope.range.start..end).unwrap_or_default();
        for (bit, word) in (0..u32::BITS).zip(rules.breaking_words.iter()) {
            let mut words = lead.split(|it: char| !it.is_alphanumeric() && it != '_');
            head.words |= u32::from(words.any(|own| Some(own) == word.get(1..))) << bit;
        }
        head
    }
}
