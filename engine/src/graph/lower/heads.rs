//! Reads the parameters of each function.

use tree_sitter::Node;

use super::Lowering;
use crate::graph::captures::Captured;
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
            let [first, last, past] = [scope.range.start, end, scope.range.end]
                .map(|offset| all.partition_point(|it| it.node.start_byte() < offset));
            let mut inside = all.get(first..last).unwrap_or_default().to_vec();
            if scope.is_type() {
                let body = all.get(last..past).unwrap_or_default().iter();
                let is_own = |it: &&&Captured<'a, Passing>| it.node.parent() == scope.parts.body;
                inside.extend(
                    body.filter(|it| self.captures.fields.contains(&it.node.id())).filter(is_own),
                );
            }
            let head = self.head(scope, &inside);
            self.facts.symbols[symbol as usize].head = head;
        }
    }

    fn head(&self, scope: &Scope<'a>, inside: &[&Captured<'a, Passing>]) -> Head {
        let rules = &self.facts.conventions;
        let text = |node: Node<'_>| self.source.text().get(node.byte_range()).unwrap_or_default();
        let is_getter = scope.parts.name.is_some_and(|it| self.captures.getters.contains(&it.id()));
        let mut head = Head { is_getter, ..Head::default() };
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

        let own = lists.iter().filter(|(_, list)| Some(*list) == own).map(|(found, _)| **found);
        let own: Vec<_> = own.collect();

        let mut is_by_name = false;
        for (index, found) in own.iter().enumerate() {
            let name = text(found.parts.name.unwrap_or(found.node));
            let passing = match found.role {
                _ if index == 0 && rules.self_words.has(name) => Passing::Receiver,
                Passing::Required if is_by_name => Passing::Keyword,
                Passing::Optional if is_by_name => Passing::OptionalKeyword,
                passing => passing,
            };
            is_by_name |= matches!(passing, Passing::Divider | Passing::Rest);
            match passing {
                Passing::Divider => {}
                Passing::Receiver => head.has_receiver = !rules.type_words.has(name),
                Passing::UnnamedEnd => {
                    head.parameters.iter_mut().for_each(|it| it.is_unnamed = true)
                }
                _ => head.parameters.push(Parameter {
                    passing,
                    name: hash(name),
                    declared: found.parts.declared.map_or(0, |it| hash(text(it))),
                    is_unnamed: false,
                }),
            }
        }

        let slice = |range| self.source.text().get(range).unwrap_or_default();
        let body = scope.parts.body.map_or(scope.range.end, |body| body.start_byte());
        let lead = slice(scope.range.start..own.first().map_or(body, |it| it.node.start_byte()));
        let has = |word: &str| {
            let mut words = lead.split(|it: char| !it.is_alphanumeric() && it != '_');
            words.any(|own| own == word) || head.has_receiver && rules.self_words.has(word)
        };
        head.words = [&rules.breaking_words, &rules.hiding_words].map(|words| {
            let bits =
                (0..u32::BITS).zip(words.iter()).filter(|(_, it)| it.get(1..).is_some_and(has));
            bits.map(|(bit, _)| 1 << bit).sum()
        });
        // Where the result's type comes before the name, what follows the parameters belongs with it.
        head.returns = scope.parts.declared.zip(scope.parts.name).map_or(0, |(declared, name)| {
            let list = own.last().and_then(|it| it.node.parent()).or(name.next_named_sibling());
            let list = list.filter(|_| declared.end_byte() <= name.start_byte());
            hash(&[text(declared), list.map_or("", |list| slice(list.end_byte()..body))].concat())
        });
        head
    }
}
