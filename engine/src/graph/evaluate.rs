//! Works out what an expression stands for, across files.

use rustc_hash::FxHashMap;

use super::facts::{Expr, ExprId, Space, SpaceKind};
use super::modules::split;
use super::resolver::{Resolver, SymbolId};

/// A chain of imports, bases and types that is longer than this ends in [`Value::Unknown`].
const DEEPEST: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct SpaceId {
    pub file: u32,
    pub space: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Value {
    /// Perhaps the project's, perhaps not.
    Unknown,
    /// Not the project's.
    External,
    Nothing,
    Function(SymbolId),
    Module(SpaceId),
    Folder(u32),
    Type(SpaceId),
    Instance(SpaceId),
    Super(SpaceId),
}

impl Value {
    /// What is known of something that may be either.
    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, value) | (value, Self::Nothing) => value,
            _ if self == other => self,
            _ => Self::Unknown,
        }
    }
}

/// Where a name stands, which chooses between a field and a method that share it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Usage {
    Called,
    Read,
}

impl Usage {
    fn rank(self, value: Value) -> u8 {
        match (self, value) {
            (Self::Called, Value::Function(_)) => 3,
            (Self::Called, Value::Type(_)) => 2,
            (Self::Read, Value::Function(_)) => 1,
            (Self::Read, Value::Unknown | Value::External) => 2,
            (Self::Read, Value::Nothing) | (Self::Called, _) => 0,
            (Self::Read, _) => 3,
        }
    }

    /// The value that suits best, which is unknown if several do.
    fn choose(self, values: impl Iterator<Item = Value>) -> Option<Value> {
        let ranked = values.map(|value| (self.rank(value), value));
        let best = ranked.reduce(|a, b| match a.0.cmp(&b.0) {
            std::cmp::Ordering::Equal => (a.0, a.1.or(b.1)),
            std::cmp::Ordering::Less => b,
            std::cmp::Ordering::Greater => a,
        });
        best.map(|(_, value)| value)
    }
}

/// One thread's walk. It marks what it is working on, so a cycle ends where it closes.
pub(super) struct Evaluator<'r, 'a> {
    project: &'r Resolver<'a>,
    values: FxHashMap<(u32, ExprId, Usage), Value>,
    members: FxHashMap<(SpaceId, &'a str, Usage), Option<Value>>,
    depth: usize,
}

impl<'r, 'a> Evaluator<'r, 'a> {
    pub fn new(project: &'r Resolver<'a>) -> Self {
        Self { project, values: FxHashMap::default(), members: FxHashMap::default(), depth: 0 }
    }

    pub fn value(&mut self, file: u32, expr: ExprId, usage: Usage) -> Value {
        if let Some(&known) = self.values.get(&(file, expr, usage)) {
            return known;
        }
        if self.depth >= DEEPEST {
            return Value::Unknown;
        }
        self.values.insert((file, expr, usage), Value::Unknown);
        self.depth += 1;
        let value = self.work_out(file, expr, usage).unwrap_or(Value::Unknown);
        self.depth -= 1;
        self.values.insert((file, expr, usage), value);
        value
    }

    fn work_out(&mut self, file: u32, expr: ExprId, usage: Usage) -> Option<Value> {
        let (project, facts) = (self.project, self.project.facts(file));
        Some(match *facts.exprs.get(expr as usize)? {
            Expr::Unknown => Value::Unknown,
            Expr::Builtin => Value::External,
            Expr::Nothing => Value::Nothing,
            Expr::Function(symbol) => Value::Function(SymbolId { file, symbol }),
            Expr::Space(space) => self.space_value(SpaceId { file, space })?,
            Expr::Super(space) => Value::Super(SpaceId { file, space }),
            Expr::Free(space, name) => self.free(file, space, facts.names.get(name), usage),
            Expr::Member(object, name) => {
                let object = self.value(file, object, Usage::Read);
                self.member(object, facts.names.get(name), usage)?
            }
            Expr::ResultOf(callee) => match self.callable(file, callee) {
                Value::Type(space) => Value::Instance(space),
                Value::Function(SymbolId { file, symbol }) => {
                    let returns = project.facts(file).symbols.get(symbol as usize)?.returns;
                    self.value(file, returns, Usage::Read)
                }
                _ => Value::Unknown,
            },
            Expr::InstanceOf(of) => match self.value(file, of, Usage::Read) {
                Value::Type(space) | Value::Instance(space) => Value::Instance(space),
                value @ (Value::External | Value::Nothing | Value::Function(_)) => value,
                _ => Value::Unknown,
            },
            Expr::Either(a, b) => self.value(file, a, usage).or(self.value(file, b, usage)),
            Expr::Import(index) => *project.imports(file).get(index as usize)?,
            Expr::RootModule => project.modules.root(file),
            Expr::ParentModule(of) => match self.value(file, of, Usage::Read) {
                Value::Module(id) => match project.space(id)?.parent {
                    Some(space) => Value::Module(SpaceId { space, ..id }),
                    None => project.modules.parent(id.file)?,
                },
                _ => Value::Unknown,
            },
            Expr::ChildModule(0, name) => project.modules.child(file, facts.names.get(name))?,
            Expr::ChildModule(..) => Value::Unknown,
        })
    }

    /// What runs when `callee` is called.
    pub fn callable(&mut self, file: u32, callee: ExprId) -> Value {
        let called = match self.value(file, callee, Usage::Called) {
            Value::Module(id) => {
                let default = &self.project.facts(id.file).conventions.default_member;
                self.in_space(id, default, Usage::Called)
            }
            Value::Super(id) => {
                let base = self.project.space(id).and_then(|space| space.bases.first());
                base.map(|&base| self.value(id.file, base, Usage::Called))
            }
            value => Some(value),
        };
        called.unwrap_or(Value::Unknown)
    }

    fn space_value(&mut self, id: SpaceId) -> Option<Value> {
        Some(match self.project.space(id)?.kind {
            SpaceKind::Module => Value::Module(id),
            SpaceKind::Class => Value::Type(id),
            SpaceKind::Extension(of) => match self.value(id.file, of, Usage::Read) {
                extended @ (Value::Type(_) | Value::Function(_)) => extended,
                Value::Instance(extended) => Value::Type(extended),
                _ => Value::Type(id),
            },
        })
    }

    fn free(&mut self, file: u32, space: u32, name: &'a str, usage: Usage) -> Value {
        let (project, facts) = (self.project, self.project.facts(file));
        let rules = &facts.conventions;
        let mut next = Some(SpaceId { file, space });
        while let Some((id, space)) = next.and_then(|id| Some((id, project.space(id)?))) {
            let found = match space.kind {
                SpaceKind::Module => self.in_space(id, name, usage),
                _ if rules.sees_members => {
                    self.space_value(id).and_then(|own| self.member(own, name, usage))
                }
                _ => None,
            };
            if let Some(value) = found {
                return value;
            }
            next = space.parent.filter(|&it| it < id.space).map(|space| SpaceId { file, space });
        }
        let sharing = project.sharing(file, name);
        let folder = split(&facts.path).0;
        let is_beside = |other: &u32| split(&project.facts(*other).path).0 == folder;
        self.in_files(sharing.filter(|it| rules.sees_project || is_beside(it)), name, usage)
            .unwrap_or_else(|| project.modules.package(file, name))
    }

    fn in_files(
        &mut self,
        files: impl Iterator<Item = u32>,
        name: &'a str,
        usage: Usage,
    ) -> Option<Value> {
        usage.choose(files.filter_map(|file| self.own(SpaceId { file, space: 0 }, name, usage)))
    }

    fn member(&mut self, object: Value, name: &'a str, usage: Usage) -> Option<Value> {
        let project = self.project;
        match object {
            Value::Unknown | Value::Nothing => None,
            Value::External => Some(Value::External),
            Value::Function(_) => self.in_extensions(object, name, usage),
            Value::Type(id) | Value::Instance(id) => self.in_space(id, name, usage),
            Value::Super(id) => self.in_bases(id, name, usage),
            Value::Module(id) => {
                let rules = &project.facts(id.file).conventions;
                let submodule = || project.modules.submodule(id.file, name);
                match self.in_space(id, name, usage) {
                    // A package that imports its own submodule makes a cycle.
                    found @ (None | Some(Value::Unknown)) if rules.searches => {
                        submodule().or(found)
                    }
                    None if name == rules.default_member => Some(object),
                    found => found,
                }
            }
            Value::Folder(folder) => {
                let files = project.modules.contents(folder).iter().copied();
                let shared = files.filter(|&file| project.facts(file).conventions.sees_folder);
                self.in_files(shared, name, usage)
                    .or_else(|| project.modules.in_folder(folder, name))
            }
        }
    }

    fn own(&mut self, id: SpaceId, name: &'a str, usage: Usage) -> Option<Value> {
        let members = self.project.facts(id.file).members_named(id.space, name);
        usage.choose(members.iter().map(|member| self.value(id.file, member.value, usage)))
    }

    fn in_space(&mut self, id: SpaceId, name: &'a str, usage: Usage) -> Option<Value> {
        if let Some(&known) = self.members.get(&(id, name, usage)) {
            return known;
        }
        if self.depth >= DEEPEST {
            return Some(Value::Unknown);
        }
        self.members.insert((id, name, usage), None);
        self.depth += 1;
        let mut found = self.own(id, name, usage);
        if found.is_none_or(|value| usage == Usage::Called && usage.rank(value) == 0) {
            found = self.in_extensions(Value::Type(id), name, usage).or(found);
        }
        let found = found.or_else(|| self.in_bases(id, name, usage));
        self.depth -= 1;
        self.members.insert((id, name, usage), found);
        found
    }

    /// A type's own extensions outrank those that implement something, and those their defaults.
    fn in_extensions(&mut self, of: Value, name: &'a str, usage: Usage) -> Option<Value> {
        let project = self.project;
        let extensions = project.extensions.get(&of)?;
        let is_plain = |id: &SpaceId| project.space(*id).is_some_and(|it| it.bases.is_empty());
        let among = |plain| extensions.iter().copied().filter(move |id| is_plain(id) == plain);
        [true, false]
            .into_iter()
            .find_map(|plain| usage.choose(among(plain).filter_map(|id| self.own(id, name, usage))))
            .or_else(|| usage.choose(among(false).filter_map(|id| self.in_bases(id, name, usage))))
    }

    /// A class takes a name from its first base that has it. A module's globs must agree.
    fn in_bases(&mut self, id: SpaceId, name: &'a str, usage: Usage) -> Option<Value> {
        let Space { kind, bases, .. } = self.project.space(id)?;
        let mut found = bases.iter().filter_map(|&base| {
            let base = Some(self.value(id.file, base, Usage::Read));
            self.member(base.filter(|base| *base != Value::External)?, name, usage)
        });
        if *kind == SpaceKind::Module { usage.choose(found) } else { found.next() }
    }
}
