//! Turns one file's captures into facts, resolving local names on the way.

mod heads;
mod sites;

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;
use tree_sitter::Node;

use super::captures::{Captures, Form, Opens, Parts};
use super::conventions::Conventions;
use super::facts::{Expr, ExprId, FileFacts, Member, NameId, SpaceKind, UNKNOWN};
use super::scopes::{Binding, Bound, Scope, Scopes, member_name, name_of};
use crate::structure::Source;

/// An expression nested deeper than this is unknown.
const DEEPEST: usize = 64;
/// A variable with more values than this is unknown.
const MOST_VALUES: usize = 16;

pub(super) fn facts(
    path: &str,
    language: &str,
    source: &Source,
    captures: Captures<'_>,
    conventions: Conventions,
) -> FileFacts {
    let mut scopes = Scopes::new(source, &captures, &conventions);
    let facts = FileFacts {
        path: path.to_owned(),
        language: language.to_owned(),
        symbols: std::mem::take(&mut scopes.symbols),
        spaces: std::mem::take(&mut scopes.spaces),
        conventions: conventions.clone(),
        ..FileFacts::default()
    };
    let mut lowering = Lowering {
        source,
        default_member: &conventions.default_member,
        captures: &captures,
        scopes: &scopes,
        facts,
        names: FxHashMap::default(),
        exprs: FxHashMap::default(),
        lowered: FxHashMap::default(),
        depth: 0,
    };
    lowering.intern(Expr::Unknown);
    // What other files depend on comes first, so that a new call renumbers none of it.
    lowering.add_definitions();
    lowering.add_members();
    lowering.add_view();
    lowering.facts.interface = interface(&lowering.facts);
    lowering.add_heads();
    lowering.add_sites();
    let mut facts = lowering.facts;
    facts.exprs.shrink_to_fit();
    facts.sites.shrink_to_fit();
    facts
}

fn interface(facts: &FileFacts) -> u64 {
    let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
    for symbol in &facts.symbols {
        (&symbol.name, &symbol.kind, symbol.returns).hash(&mut hasher);
    }
    let FileFacts { names, exprs, spaces, members, imports, view, .. } = facts;
    (names, exprs, spaces, members, imports, view).hash(&mut hasher);
    hasher.finish()
}

struct Lowering<'a> {
    source: &'a Source,
    default_member: &'a str,
    captures: &'a Captures<'a>,
    scopes: &'a Scopes<'a>,
    facts: FileFacts,
    names: FxHashMap<&'a str, NameId>,
    exprs: FxHashMap<Expr, ExprId>,
    /// By node.
    lowered: FxHashMap<usize, ExprId>,
    depth: usize,
}

impl<'a> Lowering<'a> {
    fn add_view(&mut self) {
        let mut exported = Vec::new();
        for &(capture, node) in &self.captures.view {
            let id = match capture {
                "package" => self.lower(node),
                "declared" | "private" | "exported" => self.name(node),
                _ => self.bare_name(node),
            };
            let view = &mut self.facts.view;
            match capture {
                "namespace" => &mut view.namespaces,
                "using" => &mut view.usings,
                "using.global" => &mut view.global_usings,
                "package" => &mut view.packages,
                "include" => &mut view.includes,
                "private" => &mut view.private,
                "exported" => &mut exported,
                _ => &mut view.declared,
            }
            .push(id);
        }
        self.facts.view.private.retain(|name| !exported.contains(name));
    }

    /// A path or a namespace, without the brackets or separators at its ends.
    fn bare_name(&mut self, node: Node<'a>) -> NameId {
        let is_mark = |character: char| !character.is_alphanumeric() && character != '_';
        self.intern_name(name_of(self.source, node).trim_matches(is_mark))
    }

    fn add_definitions(&mut self) {
        let scopes = self.scopes;
        for (index, scope) in scopes.all.iter().enumerate() {
            if let Some(symbol) = scope.symbol {
                self.facts.symbols[symbol as usize].returns = self.instance(scope.parts.declared);
            }
            if let Some((space, owner)) = scope.space.zip(scope.parts.owner) {
                self.facts.spaces[space as usize].kind = SpaceKind::Extension(self.lower(owner));
                if let Some(name) = scope.parts.name {
                    let name = member_name(self.source, name, Some(owner), &self.facts.conventions);
                    let (name, value) = (self.intern_name(name), self.definition(index));
                    self.facts.members.push(Member { space, name, value });
                }
            }
        }
        for &base in &self.captures.bases {
            self.add_base(base, scopes.innermost(base.start_byte(), Scope::is_type));
        }
        for &glob in &self.captures.globs {
            self.add_base(
                glob,
                scopes.innermost(glob.start_byte(), |it| it.opens == Opens::Module),
            );
        }
    }

    fn add_base(&mut self, node: Node<'a>, scope: usize) {
        let base = self.lower(node);
        self.facts.spaces[self.scopes.all[scope].in_space as usize].bases.push(base);
    }

    fn add_members(&mut self) {
        let scopes = self.scopes;
        let mut named: Vec<_> =
            scopes.bindings.iter().filter(|(key, _)| !scopes.all[key.0].is_local()).collect();
        named.sort_by_key(|(key, _)| **key);
        for (&(scope, name), bindings) in named {
            let (space, name) = (scopes.all[scope].in_space, self.intern_name(name));
            // A field and a method, or a type and a function, may share a name.
            let (definitions, variables): (Vec<Binding<'a>>, Vec<_>) = bindings
                .iter()
                .filter(|it| !it.is_generic())
                .partition(|it| matches!(it.bound, Bound::Definition(_)));
            let values: Vec<_> = match self.facts.conventions.merges {
                true => {
                    let last = definitions.last().map(|it| self.bound(it));
                    last.into_iter().chain(self.merged(&variables)).collect()
                }
                false => definitions.iter().chain(&variables).map(|it| self.bound(it)).collect(),
            };
            self.facts.members.extend(values.into_iter().map(|value| Member {
                space,
                name,
                value,
            }));
        }
        let FileFacts { members, names, .. } = &mut self.facts;
        members.sort_by_key(|member| (member.space, names.get(member.name)));
    }

    fn intern(&mut self, expr: Expr) -> ExprId {
        *self.exprs.entry(expr).or_insert_with(|| {
            self.facts.exprs.push(expr);
            self.facts.exprs.len() as u32 - 1
        })
    }

    fn intern_name(&mut self, name: &'a str) -> NameId {
        *self.names.entry(name).or_insert_with(|| self.facts.names.push(name))
    }

    fn name(&mut self, node: Node<'a>) -> NameId {
        self.intern_name(name_of(self.source, node))
    }

    fn lower(&mut self, node: Node<'a>) -> ExprId {
        if let Some(&known) = self.lowered.get(&node.id()) {
            return known;
        }
        if self.depth == DEEPEST {
            return UNKNOWN;
        }
        // A value that depends on itself finds this.
        self.lowered.insert(node.id(), UNKNOWN);
        self.depth += 1;
        let expr = if let Some(form) = self.captures.forms.get(&node.id()) {
            self.form(form.role, node, &form.parts)
        } else if let Some(&scope) = self.scopes.by_node.get(&node.id()) {
            self.definition(scope)
        } else if node.named_child_count() == 0 {
            self.look_up(node)
        } else {
            UNKNOWN
        };
        self.depth -= 1;
        self.lowered.insert(node.id(), expr);
        expr
    }

    fn part(&mut self, node: Option<Node<'a>>) -> ExprId {
        node.map_or(UNKNOWN, |node| self.lower(node))
    }

    fn instance(&mut self, of: Option<Node<'a>>) -> ExprId {
        match self.part(of) {
            UNKNOWN => UNKNOWN,
            of => self.intern(Expr::InstanceOf(of)),
        }
    }

    fn member(&mut self, parts: &Parts<'a>) -> ExprId {
        let name = match parts.name {
            Some(name) => self.name(name),
            None => self.intern_name(self.default_member),
        };
        let member = Expr::Member(self.part(parts.object), name);
        self.intern(member)
    }

    fn form(&mut self, form: Form, node: Node<'a>, parts: &Parts<'a>) -> ExprId {
        let scopes = self.scopes;
        let module = || {
            scopes.all[scopes.innermost(node.start_byte(), |it| it.opens == Opens::Module)].in_space
        };
        let expr = match form {
            Form::Call => Expr::ResultOf(self.part(parts.callee)),
            Form::Member => return self.member(parts),
            Form::Same if parts.alternative.is_none() => return self.part(parts.value),
            Form::Same => Expr::Either(self.part(parts.value), self.part(parts.alternative)),
            Form::Instance => return self.instance(parts.declared),
            Form::Builtin => Expr::Builtin,
            Form::Nothing => Expr::Nothing,
            Form::Unknown => Expr::Unknown,
            Form::Import => {
                let name = self.name(node);
                self.facts.imports.push(name);
                Expr::Import(self.facts.imports.len() as u32 - 1)
            }
            Form::Namespace => Expr::Namespace(self.bare_name(node)),
            Form::OwnModule => Expr::Space(module()),
            Form::RootModule => Expr::RootModule,
            Form::ParentModule => Expr::ParentModule(match parts.object {
                Some(object) => self.lower(object),
                None => self.intern(Expr::Space(module())),
            }),
            Form::ChildModule => Expr::ChildModule(module(), self.name(node)),
        };
        self.intern(expr)
    }

    fn definition(&mut self, scope: usize) -> ExprId {
        let scope = &self.scopes.all[scope];
        let expr = match (scope.opens, scope.symbol, scope.space) {
            (Opens::Function, Some(symbol), _) => Expr::Function(symbol),
            (Opens::Record, _, Some(space)) => Expr::InstanceOf(self.intern(Expr::Space(space))),
            (_, _, Some(space)) => Expr::Space(space),
            _ => Expr::Unknown,
        };
        self.intern(expr)
    }

    fn look_up(&mut self, node: Node<'a>) -> ExprId {
        let (scopes, name, offset) = (self.scopes, name_of(self.source, node), node.start_byte());
        if let Some(receiver) = self.receiver(name, offset) {
            return receiver;
        }
        let innermost = &scopes.all[scopes.innermost(offset, |_| true)];
        if innermost.opens == Opens::Prefix {
            return self.member(&Parts { name: Some(node), ..innermost.parts });
        }
        for index in scopes.around(offset) {
            let Some(bindings) = scopes.bindings.get(&(index, name)) else { continue };
            if !scopes.all[index].is_local() && !bindings.first().is_some_and(Binding::is_generic) {
                continue;
            }
            let mut visible = &bindings[..bindings.partition_point(|it| it.visible_from <= offset)];
            // An inner function runs later, when the name is bound.
            if visible.is_empty() && scopes.all[index].in_function != innermost.in_function {
                visible = bindings;
            }
            let value = match self.facts.conventions.merges {
                true => self.merged(visible),
                false => visible.last().map(|binding| self.bound(binding)),
            };
            if let Some(value) = value {
                return value;
            }
        }
        let free = Expr::Free(innermost.in_space, self.intern_name(name));
        self.intern(free)
    }

    /// What a word such as `self` means at `offset`, if `name` is one.
    fn receiver(&mut self, name: &str, offset: usize) -> Option<ExprId> {
        let Conventions { self_words, type_words, super_words, .. } = &self.facts.conventions;
        let (is_self, is_super) = (self_words.has(name), super_words.has(name));
        if !is_self && !is_super && !type_words.has(name) {
            return None;
        }
        let mut in_function = false;
        for scope in self.scopes.around(offset).map(|index| &self.scopes.all[index]) {
            let holds_receiver = match scope.opens {
                Opens::Detached => return Some(UNKNOWN),
                // A record is the receiver of its methods only, not of its other values.
                Opens::Record => in_function,
                opens => opens != Opens::Module,
            };
            in_function = scope.opens == Opens::Function;
            if let Some(space) = scope.space.filter(|_| holds_receiver) {
                let of =
                    self.intern(if is_super { Expr::Super(space) } else { Expr::Space(space) });
                return Some(if is_self { self.intern(Expr::InstanceOf(of)) } else { of });
            }
        }
        None
    }

    fn bound(&mut self, binding: &Binding<'a>) -> ExprId {
        match binding.bound {
            Bound::Definition(scope) => self.definition(scope),
            Bound::Getter(scope) => {
                self.intern(self.scopes.all[scope].symbol.map_or(Expr::Unknown, Expr::Getter))
            }
            Bound::Variable(found) => match found.parts {
                Parts { declared: Some(declared), .. } => self.instance(Some(declared)),
                Parts { object: Some(_), .. } => self.member(&found.parts),
                Parts { value, .. } => self.part(value),
            },
        }
    }

    /// One variable that is bound several times has its declared type, or else any of the values.
    fn merged(&mut self, bindings: &[Binding<'a>]) -> Option<ExprId> {
        let is_declared = |binding: &&Binding<'a>| match binding.bound {
            Bound::Variable(found) => found.parts.declared.is_some(),
            bound => matches!(bound, Bound::Getter(_)),
        };
        if let Some(declared) = bindings.iter().take(MOST_VALUES).find(is_declared) {
            return Some(self.bound(declared));
        }
        if bindings.len() > MOST_VALUES {
            return Some(UNKNOWN);
        }
        let values: Vec<_> = bindings.iter().map(|binding| self.bound(binding)).collect();
        values.into_iter().reduce(|a, b| if a == b { a } else { self.intern(Expr::Either(a, b)) })
    }
}
