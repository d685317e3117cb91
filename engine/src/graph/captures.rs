//! Sorts the matches of a calls query by what they say.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};
use tree_sitter::{Node, Query, Tree};

use super::head::Passing;
use crate::structure::{Unparsable, for_each_match};

/// The captures that describe a match's subject.
#[derive(Clone, Copy, Default)]
pub(super) struct Parts<'a> {
    pub name: Option<Node<'a>>,
    pub owner: Option<Node<'a>>,
    pub body: Option<Node<'a>>,
    pub object: Option<Node<'a>>,
    pub callee: Option<Node<'a>>,
    pub declared: Option<Node<'a>>,
    pub value: Option<Node<'a>>,
    pub alternative: Option<Node<'a>>,
}

/// A node in the role that one pattern gives it.
#[derive(Clone, Copy)]
pub(super) struct Captured<'a, Role> {
    pub pattern: usize,
    pub role: Role,
    pub node: Node<'a>,
    pub parts: Parts<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Opens<'a> {
    Block,
    /// A block in which the word for the receiver means something else.
    Detached,
    /// A list whose names are members of its object.
    Prefix,
    Function,
    /// With its kind, if it is a symbol.
    Class(Option<&'a str>),
    Record,
    Extension,
    Module,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Binds {
    Variable,
    Hoisted,
    Field,
    /// Seen by name throughout its scope, even a type's, and no member of it.
    Generic,
    /// The module's default member, whatever the node's text.
    Default,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Call,
    Member,
    Same,
    Instance,
    Builtin,
    Nothing,
    Unknown,
    Import,
    Namespace,
    OwnModule,
    RootModule,
    ParentModule,
    ChildModule,
}

#[derive(Default)]
pub(super) struct Captures<'a> {
    pub scopes: FxHashMap<usize, Captured<'a, Opens<'a>>>,
    pub bindings: FxHashMap<(usize, Binds), Captured<'a, Binds>>,
    pub forms: FxHashMap<usize, Captured<'a, Form>>,
    pub parameters: FxHashMap<(usize, usize), Captured<'a, Passing>>,
    /// Each call with its callee.
    pub calls: Vec<(Node<'a>, Node<'a>)>,
    pub uses: Vec<Node<'a>>,
    pub mentions: Vec<Node<'a>>,
    /// The parameters that stand in the body of their type.
    pub fields: FxHashSet<usize>,
    pub labels: FxHashSet<usize>,
    pub argument_lists: FxHashSet<usize>,
    pub keywords: FxHashMap<usize, Node<'a>>,
    pub spreads: FxHashSet<usize>,
    /// The captures of a [`View`](super::facts::View), each with its name.
    pub view: Vec<(&'a str, Node<'a>)>,
    pub bases: Vec<Node<'a>>,
    pub globs: Vec<Node<'a>>,
    pub getters: FxHashSet<usize>,
}

impl<'a> Captures<'a> {
    pub fn run(query: &'a Query, tree: &'a Tree, text: &str) -> Result<Self, Unparsable> {
        let mut all = Self::default();
        for_each_match(query, tree, text, 0..text.len(), |matched| {
            let captures = matched.captures().iter();
            let named = captures.map(|it| (query.capture_names()[it.index as usize], it.node));
            let mut parts = Parts::default();
            for (name, node) in named.clone() {
                *match name {
                    "name" => &mut parts.name,
                    "owner" => &mut parts.owner,
                    "body" => &mut parts.body,
                    "object" => &mut parts.object,
                    "callee" => &mut parts.callee,
                    "type" => &mut parts.declared,
                    "value" => &mut parts.value,
                    "or" => &mut parts.alternative,
                    _ => continue,
                } = Some(node);
            }
            for (name, node) in named {
                all.add(name, Captured { pattern: matched.pattern_index, role: (), node, parts });
            }
        })?;
        Ok(all)
    }

    fn add(&mut self, capture: &'a str, found: Captured<'a, ()>) {
        let node = found.node;
        match capture {
            "base" => self.bases.push(node),
            "glob" => self.globs.push(node),
            "getter" => drop(self.getters.insert(node.id())),
            "use" => self.uses.push(node),
            "mention" => self.mentions.push(node),
            "field" => drop(self.fields.insert(node.id())),
            "label" => drop(self.labels.insert(node.id())),
            "arguments" => drop(self.argument_lists.insert(node.id())),
            "argument.keyword" => self.keywords.extend(found.parts.name.map(|it| (node.id(), it))),
            "argument.spread" => drop(self.spreads.insert(node.id())),
            "namespace" | "using" | "using.global" | "package" | "include" | "declared"
            | "private" | "exported" => {
                self.view.push((capture, node));
            }
            "call" => {
                // Among bare tokens, only arguments that touch a name make a call.
                let touches = |callee: &Node<'_>| callee.end_byte() >= node.start_byte();
                if let Some(callee) = found.parts.callee.filter(touches) {
                    self.calls.push((node, callee));
                    keep_earliest(&mut self.forms, node.id(), found, Form::Call);
                }
            }
            _ => {
                if let Some(role) = form(capture) {
                    keep_earliest(&mut self.forms, node.id(), found, role);
                } else if let Some(role) = binds(capture) {
                    keep_earliest(&mut self.bindings, (node.id(), role), found, role);
                } else if let Some(role) = passing(capture) {
                    // One node can declare several names of one type.
                    let name = found.parts.name.map_or(0, |name| name.id());
                    keep_earliest(&mut self.parameters, (node.id(), name), found, role);
                } else if let Some(role) = opens(capture) {
                    keep_earliest(&mut self.scopes, node.id(), found, role);
                }
            }
        }
    }
}

fn keep_earliest<'a, Key: Hash + Eq, Role>(
    map: &mut FxHashMap<Key, Captured<'a, Role>>,
    key: Key,
    Captured { pattern, node, parts, .. }: Captured<'a, ()>,
    role: Role,
) {
    match map.entry(key) {
        Entry::Occupied(earlier) if earlier.get().pattern <= pattern => {}
        entry => drop(entry.insert_entry(Captured { pattern, role, node, parts })),
    }
}

fn form(capture: &str) -> Option<Form> {
    Some(match capture {
        "member" => Form::Member,
        "same" => Form::Same,
        "instance" => Form::Instance,
        "builtin" => Form::Builtin,
        "nothing" => Form::Nothing,
        "unknown" => Form::Unknown,
        "import" => Form::Import,
        "import.namespace" => Form::Namespace,
        "import.self" => Form::OwnModule,
        "import.root" => Form::RootModule,
        "import.parent" => Form::ParentModule,
        "import.child" => Form::ChildModule,
        _ => return None,
    })
}

fn binds(capture: &str) -> Option<Binds> {
    Some(match capture {
        "bind" => Binds::Variable,
        "bind.hoisted" => Binds::Hoisted,
        "bind.default" => Binds::Default,
        "bind.generic" => Binds::Generic,
        "bind.field" => Binds::Field,
        _ => return None,
    })
}

fn passing(capture: &str) -> Option<Passing> {
    Some(match capture {
        "parameter" => Passing::Required,
        "parameter.optional" => Passing::Optional,
        "parameter.rest" => Passing::Rest,
        "parameter.keyword" => Passing::Keyword,
        "parameter.keyword.optional" => Passing::OptionalKeyword,
        "parameter.keyword.rest" => Passing::RestKeywords,
        "parameter.receiver" => Passing::Receiver,
        "parameter.unnamed_end" => Passing::UnnamedEnd,
        "parameter.divider" => Passing::Divider,
        _ => return None,
    })
}

fn opens(capture: &str) -> Option<Opens<'_>> {
    Some(match capture {
        "scope" => Opens::Block,
        "scope.detached" => Opens::Detached,
        "scope.prefix" => Opens::Prefix,
        "function" => Opens::Function,
        "class" => Opens::Class(None),
        "record" => Opens::Record,
        "extension" => Opens::Extension,
        "module" => Opens::Module,
        _ => Opens::Class(Some(capture.strip_prefix("class.")?)),
    })
}
