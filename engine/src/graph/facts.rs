//! What the graph keeps of one file. Local names are already resolved, and so are gone.

use serde::{Deserialize, Serialize};

use super::conventions::Conventions;
use super::head::{Arguments, Head};

/// Changes whenever cached [`FileFacts`] would be read or resolved differently.
pub const FACTS_VERSION: u32 = 3;

/// The name of the symbol that owns the calls outside any function.
pub const MODULE_SYMBOL: &str = "<module>";

/// Something that calls or is called.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Symbol {
    /// Its name within the file, qualified with dots.
    pub name: String,
    /// `function`, `method`, `module`, or the pack's word for a type, such as `class`.
    pub kind: String,
    /// Its first line, from 1.
    pub first_line: u32,
    /// Its last line.
    pub last_line: u32,
    /// The line of its name.
    pub name_line: u32,
    /// Its head, on one line.
    pub signature: String,
    /// What calling it gives.
    pub(super) returns: ExprId,
    pub(super) head: Head,
}

impl Symbol {
    /// Its name without what qualifies it.
    pub fn short_name(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }

    /// Whether it is a function or a method, and no type or module.
    pub(super) fn is_function(&self) -> bool {
        matches!(&*self.kind, "function" | "method")
    }
}

/// A call, by the place of its name, with what an indexer says that it reaches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct IndexedCall {
    /// From 1.
    pub line: u32,
    /// In bytes, from 0.
    pub column: u32,
    /// Each by its file and name, which outlast edits to the lines around it. None for a library's.
    pub targets: Vec<(String, String)>,
    /// Whether the targets are only candidates.
    pub is_guess: bool,
}

/// One file's part of the graph.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FileFacts {
    /// Relative to the root, and separated by `/`.
    pub path: String,
    /// The name of its language.
    pub language: String,
    /// In source order, with [`MODULE_SYMBOL`] last.
    pub symbols: Vec<Symbol>,
    /// From an index of this very text, in source order. It outranks the resolver.
    pub indexed: Option<Vec<IndexedCall>>,
    /// A hash of all that another file's calls can depend on.
    pub(super) interface: u64,
    pub(super) conventions: Conventions,
    pub(super) names: Names,
    pub(super) exprs: Vec<Expr>,
    /// The file itself comes first.
    pub(super) spaces: Vec<Space>,
    /// Sorted by space and then by the name's text.
    pub(super) members: Vec<Member>,
    pub(super) imports: Vec<NameId>,
    pub(super) view: View,
    /// In source order.
    pub(super) sites: Vec<Site>,
    /// The hashes of the names of the sites' keyword arguments, end to end.
    pub(super) keywords: Vec<u32>,
}

/// What brings the names of other files into view, without binding them.
#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
pub(super) struct View {
    pub namespaces: Vec<NameId>,
    pub usings: Vec<NameId>,
    pub global_usings: Vec<NameId>,
    pub packages: Vec<ExprId>,
    pub includes: Vec<NameId>,
    pub declared: Vec<NameId>,
    /// The top-level names that other files cannot import.
    pub private: Vec<NameId>,
}

impl FileFacts {
    /// The line and byte column of each call's name.
    pub fn call_places(&self) -> impl Iterator<Item = (u32, u32)> {
        let calls = self.sites.iter().filter(|site| site.kind == SiteKind::Call);
        calls.map(|site| (site.line, site.column))
    }

    pub(super) fn named<'a>(&'a self, ids: &'a [NameId]) -> impl Iterator<Item = &'a str> {
        ids.iter().map(|&id| self.names.get(id))
    }

    pub(super) fn members_named(&self, space: u32, name: &str) -> &[Member] {
        let key = |member: &Member| (member.space, self.names.get(member.name));
        let rest = &self.members[self.members.partition_point(|it| key(it) < (space, name))..];
        &rest[..rest.iter().take_while(|it| key(it) == (space, name)).count()]
    }
}

pub(super) type NameId = u32;
pub(super) type ExprId = u32;

/// The first expression of every file is [`Expr::Unknown`].
pub(super) const UNKNOWN: ExprId = 0;

/// The member under which a type keeps the constructors that have its own name.
pub(super) const CONSTRUCTOR: &str = "<new>";

/// Many names in one allocation.
#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
pub(super) struct Names {
    text: String,
    ends: Vec<u32>,
}

impl Names {
    pub fn push(&mut self, name: &str) -> NameId {
        self.text.push_str(name);
        self.ends.push(self.text.len() as u32);
        self.ends.len() as u32 - 1
    }

    pub fn get(&self, id: NameId) -> &str {
        let end_of = |id: u32| self.ends.get(id as usize).map_or(0, |&end| end as usize);
        self.text.get(id.checked_sub(1).map_or(0, end_of)..end_of(id)).unwrap_or_default()
    }

    /// Whether `name` is among them, or a part of what is.
    pub fn may_hold(&self, name: &str) -> bool {
        self.text.contains(name)
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.ends.len() as u32).map(|id| self.get(id))
    }
}

/// How to reach a value or a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Expr {
    Unknown,
    /// Something of the language's own, such as a string.
    Builtin,
    /// A null, which has no members and so yields to any alternative.
    Nothing,
    Function(u32),
    /// A function that is read like a field.
    Getter(u32),
    Space(u32),
    /// The bases of a space.
    Super(u32),
    /// A name that no local binds, seen from a space.
    Free(u32, NameId),
    Member(ExprId, NameId),
    ResultOf(ExprId),
    InstanceOf(ExprId),
    Either(ExprId, ExprId),
    /// By its index in the file's imports.
    Import(u32),
    Namespace(NameId),
    RootModule,
    ParentModule(ExprId),
    ChildModule(u32, NameId),
}

#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub(super) enum SpaceKind {
    Module,
    Class,
    /// Adds members to the type that it names.
    Extension(ExprId),
}

/// A scope whose names can be reached from outside it.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub(super) struct Space {
    pub kind: SpaceKind,
    pub parent: Option<u32>,
    pub symbol: Option<u32>,
    /// A class's bases, or what a module imports everything from.
    pub bases: Vec<ExprId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub(super) struct Member {
    pub space: u32,
    pub name: NameId,
    pub value: ExprId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum SiteKind {
    Call,
    /// An import, a type or a qualifier. It breaks with its symbol, and is no edge.
    Mention,
    /// A value that is passed on, such as a callback.
    Use,
}

/// A place where a name may stand for a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Site {
    pub kind: SiteKind,
    pub from: u32,
    pub line: u32,
    pub column: u32,
    pub name: NameId,
    pub expr: ExprId,
    /// The last name of what it is a member of, which hints at a type where none is known.
    pub receiver: Option<NameId>,
    /// Where they can be counted.
    pub arguments: Option<Arguments>,
    /// A hash of its arguments and of the line before its name, which tells that it was rewritten.
    pub fingerprint: u32,
}
