//! One file's nested scopes, with the names that each binds and the symbols that they make.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use tree_sitter::Node;

use super::captures::{Binds, Captured, Captures, Opens, Parts};
use super::conventions::Conventions;
use super::facts::{CONSTRUCTOR, Space, SpaceKind, Symbol, UNKNOWN};
use super::head::Head;
use crate::structure::Source;

const LONGEST_SIGNATURE: usize = 400;
const LONGEST_QUALIFIER: usize = 400;

pub(super) struct Scope<'a> {
    pub opens: Opens<'a>,
    pub parts: Parts<'a>,
    pub range: Range<usize>,
    pub parent: Option<usize>,
    /// Its own space. That of a function with an owner holds the function alone.
    pub space: Option<u32>,
    pub symbol: Option<u32>,
    /// The innermost space and function, which may be its own.
    pub in_space: u32,
    pub in_function: Option<u32>,
    /// The innermost scope with a name, whose qualified name this holds if it is this one.
    named: usize,
    qualified: String,
}

impl Scope<'_> {
    pub fn is_local(&self) -> bool {
        matches!(self.opens, Opens::Block | Opens::Detached | Opens::Function)
    }

    pub fn is_type(&self) -> bool {
        matches!(self.opens, Opens::Class(_) | Opens::Record | Opens::Extension)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Bound<'a> {
    /// By the index of the scope that it opens.
    Definition(usize),
    Getter(usize),
    Variable(&'a Captured<'a, Binds>),
}

#[derive(Clone, Copy)]
pub(super) struct Binding<'a> {
    pub visible_from: usize,
    pub bound: Bound<'a>,
}

impl Binding<'_> {
    pub fn is_generic(&self) -> bool {
        matches!(self.bound, Bound::Variable(found) if found.role == Binds::Generic)
    }
}

#[derive(Default)]
pub(super) struct Scopes<'a> {
    pub all: Vec<Scope<'a>>,
    pub by_node: FxHashMap<usize, usize>,
    /// By scope and name, in the order in which they come into view.
    pub bindings: FxHashMap<(usize, &'a str), Vec<Binding<'a>>>,
    pub symbols: Vec<Symbol>,
    pub spaces: Vec<Space>,
}

impl<'a> Scopes<'a> {
    pub fn new(source: &'a Source, captures: &'a Captures<'a>, rules: &'a Conventions) -> Self {
        let mut scopes = Self::default();
        let space = scopes.add_space(SpaceKind::Module, None, None);
        scopes.all.push(Scope {
            opens: Opens::Module,
            parts: Parts::default(),
            range: 0..usize::MAX,
            parent: None,
            space: Some(space),
            symbol: None,
            in_space: space,
            in_function: None,
            named: 0,
            qualified: String::new(),
        });
        let mut opened: Vec<_> = captures.scopes.values().collect();
        opened.sort_by_key(|it| (it.node.start_byte(), Reverse(it.node.end_byte())));
        let defined: FxHashSet<_> =
            opened.iter().filter_map(|it| Some(it.parts.name?.id())).collect();
        for found in opened {
            scopes.open(source, found, &captures.getters, rules);
        }
        let mut variables: Vec<_> = captures.bindings.values().collect();
        variables.sort_by_key(|it| it.node.start_byte());
        for found in variables.into_iter().filter(|it| !defined.contains(&it.node.id())) {
            let is_default = found.role == Binds::Default;
            let name = if is_default { &rules.default_member } else { name_of(source, found.node) };
            scopes.bind(name, found);
        }
        for bindings in scopes.bindings.values_mut() {
            bindings.sort_by_key(|binding| binding.visible_from);
        }
        scopes
    }

    /// The scopes around `offset`, innermost first.
    pub fn around(&self, offset: usize) -> impl Iterator<Item = usize> {
        let last = self.all.partition_point(|scope| scope.range.start <= offset).checked_sub(1);
        std::iter::successors(last, |&index| self.all[index].parent)
            .skip_while(move |&index| self.all[index].range.end <= offset)
    }

    pub fn innermost(&self, offset: usize, fits: impl Fn(&Scope<'a>) -> bool) -> usize {
        self.around(offset).find(|&index| fits(&self.all[index])).unwrap_or(0)
    }

    fn add_space(&mut self, kind: SpaceKind, parent: Option<u32>, symbol: Option<u32>) -> u32 {
        self.spaces.push(Space { kind, parent, symbol, bases: Vec::new() });
        self.spaces.len() as u32 - 1
    }

    fn open(
        &mut self,
        source: &'a Source,
        found: &Captured<'a, Opens<'a>>,
        getters: &FxHashSet<usize>,
        rules: &Conventions,
    ) {
        let Captured { role: opens, node, parts, .. } = *found;
        let (index, parent) = (self.all.len(), self.innermost(node.start_byte(), |_| true));
        // A module's body is the module, and no block inside it.
        if self.all[parent].opens == Opens::Module && self.all[parent].parts.body == Some(node) {
            return;
        }
        let outer = &self.all[parent];
        let (in_space, in_function, named) = (outer.in_space, outer.in_function, outer.named);
        let mut qualified = String::new();
        if parts.name.or(parts.owner).is_some() {
            let qualifier = Some(self.all[named].qualified.as_str())
                .filter(|it| (1..LONGEST_QUALIFIER).contains(&it.len()));
            let own = [parts.owner, parts.name].into_iter().flatten().map(|it| name_of(source, it));
            qualified = one_line(&qualifier.into_iter().chain(own).collect::<Vec<_>>().join("."));
        }
        let kind = match opens {
            Opens::Function if outer.is_type() || parts.owner.is_some() => Some("method"),
            Opens::Function => Some("function"),
            Opens::Class(kind) => kind,
            _ => None,
        };
        let symbol = kind.zip(parts.name).map(|(kind, name)| {
            let head_end = parts.body.map_or(node.end_byte(), |body| body.start_byte());
            let head = source.text().get(node.start_byte()..head_end).unwrap_or_default();
            let mut signature = one_line(without_end_mark(source, head.trim_end()));
            signature.truncate(signature.floor_char_boundary(LONGEST_SIGNATURE));
            self.symbols.push(Symbol {
                name: qualified.clone(),
                kind: kind.to_owned(),
                first_line: node.start_position().row as u32 + 1,
                last_line: node.end_position().row as u32 + 1,
                name_line: name.start_position().row as u32 + 1,
                signature,
                returns: UNKNOWN,
                head: Head::default(),
            });
            self.symbols.len() as u32 - 1
        });
        let space_kind = match opens {
            Opens::Module => Some(SpaceKind::Module),
            Opens::Class(_) | Opens::Record => Some(SpaceKind::Class),
            Opens::Extension => Some(SpaceKind::Extension(UNKNOWN)),
            Opens::Function => parts.owner.map(|_| SpaceKind::Extension(UNKNOWN)),
            _ => None,
        };
        let space = space_kind.map(|kind| self.add_space(kind, Some(in_space), symbol));
        if let Some(name) = parts.name.filter(|_| parts.owner.is_none()) {
            let bound = match getters.contains(&name.id()) {
                true => Bound::Getter(index),
                false => Bound::Definition(index),
            };
            let owner = self.all[parent].parts.name.filter(|_| self.all[parent].is_type());
            let name = member_name(source, name, owner.filter(|_| opens == Opens::Function), rules);
            let bindings = self.bindings.entry((parent, name)).or_default();
            bindings.push(Binding { visible_from: 0, bound });
        }
        self.by_node.insert(node.id(), index);
        self.all.push(Scope {
            opens,
            parts,
            range: node.byte_range(),
            parent: Some(parent),
            space,
            symbol,
            in_space: space.unwrap_or(in_space),
            in_function: symbol.filter(|_| opens == Opens::Function).or(in_function),
            named: if qualified.is_empty() { named } else { index },
            qualified,
        });
    }

    fn bind(&mut self, name: &'a str, found: &'a Captured<'a, Binds>) {
        let start = found.node.start_byte();
        let scope = match found.role {
            Binds::Default => 0,
            Binds::Field => self.innermost(start, Scope::is_type),
            _ => self.innermost(start, |scope| scope.opens != Opens::Prefix),
        };
        let visible_from = match found.role {
            Binds::Field if scope == 0 => return,
            Binds::Hoisted | Binds::Generic => 0,
            _ => found.parts.value.map_or(0, |it| it.end_byte()).max(found.node.end_byte()),
        };
        let bindings = self.bindings.entry((scope, name)).or_default();
        bindings.push(Binding { visible_from, bound: Bound::Variable(found) });
    }
}

/// A node's text without quotes.
pub(super) fn name_of<'a>(source: &'a Source, node: Node<'_>) -> &'a str {
    let text = source.text().get(node.byte_range()).unwrap_or_default();
    text.trim_matches(|character| source.punctuation().quotes.contains(character))
}

/// The name under which a definition is a member of `owner`. A constructor does not hide its type.
pub(super) fn member_name<'a>(
    source: &'a Source,
    name: Node<'_>,
    owner: Option<Node<'_>>,
    rules: &Conventions,
) -> &'a str {
    let name = name_of(source, name);
    let is_constructor =
        rules.names_constructors && owner.is_some_and(|it| name_of(source, it) == name);
    if is_constructor { CONSTRUCTOR } else { name }
}

/// A head without the mark that ends it, or that leads to its body.
fn without_end_mark<'a>(source: &Source, head: &'a str) -> &'a str {
    let marks = source.punctuation();
    let mut ends = marks.binders.iter().chain([&marks.terminator]);
    ends.find_map(|mark| head.strip_suffix(mark)).unwrap_or(head)
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
