//! Finds the places where a file calls, uses or mentions what may be a symbol.

use rustc_hash::FxHashSet;
use tree_sitter::Node;

use super::{DEEPEST, Lowering};
use crate::graph::captures::{Binds, Form};
use crate::graph::facts::{Expr, ExprId, MODULE_SYMBOL, Site, SiteKind, Symbol, UNKNOWN};
use crate::graph::head::{Arguments, Head, hash};
use crate::graph::scopes::{Binding, Bound, name_of};

/// How much of a call, on each side of its name, goes into its fingerprint.
const FINGERPRINTED: usize = 400;

#[derive(Clone, Copy)]
enum Meaning<'a> {
    Of(Node<'a>),
    /// A name that takes a member out of something, as an import does.
    Taken(Binding<'a>),
}

impl<'a> Meaning<'a> {
    fn node(self) -> Option<Node<'a>> {
        if let Self::Of(node) = self { Some(node) } else { None }
    }
}

struct Candidate<'a> {
    kind: SiteKind,
    name: Node<'a>,
    meaning: Meaning<'a>,
    call: Option<Node<'a>>,
}

impl<'a> Lowering<'a> {
    pub(super) fn add_sites(&mut self) {
        let mut found = self.uses();
        for &(call, callee) in &self.captures.calls {
            let site = |name| Candidate {
                kind: SiteKind::Call,
                name,
                meaning: Meaning::Of(callee),
                call: Some(call),
            };
            found.extend(self.last_name(callee).map(site));
        }
        // Of the nodes that end in one name, the largest says the most.
        let start = |it: &Candidate<'a>| it.meaning.node().map_or(0, |node| node.start_byte());
        found.sort_by_key(|it| (it.name.start_byte(), it.kind, start(it)));
        found.dedup_by_key(|it| it.name.start_byte());
        for candidate in found {
            self.add_site(&candidate);
        }

        let module = self.facts.symbols.len() as u32;
        if self.facts.sites.iter().any(|it| it.from == module && it.kind != SiteKind::Mention) {
            self.facts.symbols.push(Symbol {
                name: MODULE_SYMBOL.to_owned(),
                kind: "module".to_owned(),
                first_line: 1,
                last_line: self.source.text().lines().count() as u32,
                name_line: 1,
                signature: String::new(),
                returns: UNKNOWN,
                head: Head::default(),
            });
        }
    }

    fn uses(&self) -> Vec<Candidate<'a>> {
        let captures = self.captures;
        let (mut found, mut passed_over, mut mentions) =
            (Vec::new(), captures.labels.clone(), FxHashSet::default());
        mentions.extend(captures.mentions.iter().map(Node::id));
        let mut types = Vec::new();
        for scope in captures.scopes.values() {
            passed_over.extend(scope.parts.name.map(|it| it.id()));
            mentions.extend(scope.parts.owner.map(|it| it.id()));
            types.extend(scope.parts.declared.map(|it| it.byte_range()));
        }
        for bound in captures.bindings.values() {
            // In `{ save }`, one node is both a key and its value.
            if bound.parts.value != Some(bound.node) {
                passed_over.insert(bound.node.id());
            }
            passed_over.extend(bound.parts.name.map(|it| it.id()));
            types.extend(bound.parts.declared.map(|it| it.byte_range()));
            mentions.extend(
                bound.parts.value.filter(|_| bound.role == Binds::Hoisted).map(|it| it.id()),
            );
            if bound.parts.object.is_some() {
                let binding = Binding { visible_from: 0, bound: Bound::Variable(bound) };
                let name = bound.parts.name.unwrap_or(bound.node);
                found.push(Candidate {
                    kind: SiteKind::Mention,
                    name,
                    meaning: Meaning::Taken(binding),
                    call: None,
                });
            }
        }
        for form in captures.forms.values().filter(|form| form.role == Form::Member) {
            passed_over.extend(form.parts.name.filter(|&it| it != form.node).map(|it| it.id()));
            mentions.extend(form.parts.object.map(|it| it.id()));
        }
        types.sort_by_key(|range| range.start);
        types.dedup_by(|inner, outer| inner.end <= outer.end);
        let is_in_type = |offset: usize| {
            let after = types.partition_point(|range| range.start <= offset);
            after > 0 && types[after - 1].contains(&offset)
        };
        for &node in captures.uses.iter().chain(&captures.mentions) {
            if passed_over.contains(&node.id()) {
                continue;
            }
            let is_mention = mentions.contains(&node.id()) || is_in_type(node.start_byte());
            let kind = if is_mention { SiteKind::Mention } else { SiteKind::Use };
            found.extend(self.last_name(node).map(|name| Candidate {
                kind,
                name,
                meaning: Meaning::Of(node),
                call: None,
            }));
        }
        found
    }

    fn add_site(&mut self, &Candidate { kind, name, meaning, call }: &Candidate<'a>) {
        let expr = match meaning {
            Meaning::Of(node) => self.lower(node),
            Meaning::Taken(binding) => self.bound(&binding),
        };
        if kind != SiteKind::Call && !self.may_be_symbol(expr, name) {
            return;
        }
        let form = meaning.node().and_then(|node| self.captures.forms.get(&node.id()));
        let object = form.and_then(|form| form.parts.object);
        let scope = &self.scopes.all[self.scopes.innermost(name.start_byte(), |_| true)];
        let list = call.and_then(|call| {
            call.children(&mut call.walk())
                .find(|it| self.captures.argument_lists.contains(&it.id()))
        });
        let place = name.start_position();
        let text = self.source.text();
        let start = name.start_byte().saturating_sub(place.column.min(FINGERPRINTED));
        let end = call.unwrap_or(name).end_byte().min(name.end_byte() + FINGERPRINTED);
        let site = Site {
            kind,
            receiver: object.and_then(|it| self.last_name(it)).map(|it| self.name(it)),
            from: scope.in_function.unwrap_or(self.facts.symbols.len() as u32),
            line: place.row as u32 + 1,
            column: place.column as u32,
            name: self.name(name),
            expr,
            arguments: list.and_then(|list| self.arguments(list)),
            fingerprint: hash(
                text.get(text.floor_char_boundary(start)..text.floor_char_boundary(end))
                    .unwrap_or_default(),
            ),
        };
        self.facts.sites.push(site);
    }

    /// Most names are local values, which are not worth keeping.
    fn may_be_symbol(&self, expr: ExprId, name: Node<'a>) -> bool {
        let rules = &self.facts.conventions;
        match self.facts.exprs.get(expr as usize) {
            Some(Expr::Member(object, _)) => *object != UNKNOWN,
            Some(Expr::Free(..) | Expr::Function(_)) => true,
            Some(Expr::Space(_)) => !rules.type_words.has(name_of(self.source, name)),
            _ => false,
        }
    }

    fn arguments(&mut self, list: Node<'a>) -> Option<Arguments> {
        let first_keyword = self.facts.keywords.len();
        let mut positional = 0_usize;
        for argument in list.named_children(&mut list.walk()).filter(|it| !it.is_extra()) {
            if self.captures.spreads.contains(&argument.id()) {
                return None;
            }
            match self.captures.keywords.get(&argument.id()) {
                Some(&name) => self.facts.keywords.push(hash(name_of(self.source, name))),
                None => positional += 1,
            }
        }
        Some(Arguments {
            positional: positional.try_into().ok()?,
            keywords: (self.facts.keywords.len() - first_keyword).try_into().ok()?,
            first_keyword: first_keyword as u32,
        })
    }

    /// The name that an expression ends in. A call's result has none.
    fn last_name(&self, mut node: Node<'a>) -> Option<Node<'a>> {
        for _ in 0..DEEPEST {
            let Some(form) = self.captures.forms.get(&node.id()) else {
                return (node.named_child_count() == 0).then_some(node);
            };
            match form.role {
                Form::Member => return form.parts.name,
                Form::Same => node = form.parts.value?,
                _ => break,
            }
        }
        None
    }
}
