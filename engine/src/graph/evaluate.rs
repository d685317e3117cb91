//! Works out what an expression stands for, across files.

use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::{CONSTRUCTOR, Expr, ExprId, FileFacts, Space, SpaceKind};
use super::index::Index;
use super::value::{SpaceId, SymbolId, Usage, Value};

/// A chain of imports, bases and types that is longer than this ends in [`Value::Unknown`].
const DEEPEST: usize = 128;

/// One thread's walk. It marks what it is working on, so a cycle ends where it closes.
pub(super) struct Evaluator<'a> {
    pub project: &'a Index,
    values: FxHashMap<(u32, ExprId, Usage), Value>,
    members: FxHashMap<(SpaceId, &'a str, Usage), Option<Value>>,
    /// By file, those that it includes at any depth.
    pub included: FxHashMap<u32, FxHashSet<u32>>,
    depth: usize,
    /// The files that its answers rest on.
    pub consulted: FxHashSet<u32>,
    /// The names that it sought and did not find.
    pub missed_names: Vec<&'a str>,
    /// The imports that led out of the project.
    pub missed_imports: Vec<&'a str>,
}

impl<'a> Evaluator<'a> {
    pub fn new(project: &'a Index) -> Self {
        Self {
            project,
            values: FxHashMap::default(),
            members: FxHashMap::default(),
            included: FxHashMap::default(),
            depth: 0,
            consulted: FxHashSet::default(),
            missed_names: Vec::new(),
            missed_imports: Vec::new(),
        }
    }

    pub fn facts(&mut self, file: u32) -> &'a FileFacts {
        self.consulted.insert(file);
        self.project.facts(file)
    }

    pub fn space(&mut self, id: SpaceId) -> Option<&'a Space> {
        self.facts(id.file).spaces.get(id.space as usize)
    }

    /// What an expression gives, which for a getter is its result.
    pub fn value(&mut self, file: u32, expr: ExprId, usage: Usage) -> Value {
        match self.named(file, expr, usage) {
            Value::Getter(id) => self.result(id),
            value => value,
        }
    }

    fn result(&mut self, SymbolId { file, symbol }: SymbolId) -> Value {
        let symbol = self.facts(file).symbols.get(symbol as usize);
        symbol.map_or(Value::Unknown, |symbol| self.named(file, symbol.returns, Usage::Read))
    }

    /// What an expression names.
    pub fn named(&mut self, file: u32, expr: ExprId, usage: Usage) -> Value {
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
        let (project, facts) = (self.project, self.facts(file));
        Some(match *facts.exprs.get(expr as usize)? {
            Expr::Unknown => Value::Unknown,
            Expr::Builtin => Value::External,
            Expr::Nothing => Value::Nothing,
            Expr::Function(symbol) => Value::Function(SymbolId { file, symbol }),
            Expr::Getter(symbol) => Value::Getter(SymbolId { file, symbol }),
            Expr::Space(space) => self.space_value(SpaceId { file, space })?,
            Expr::Super(space) => Value::Super(SpaceId { file, space }),
            Expr::Free(space, name) => self.free(file, space, facts.names.get(name), usage),
            Expr::Member(object, name) => {
                let name = facts.names.get(name);
                let found = match facts.exprs.get(object as usize)? {
                    Expr::Namespace(of) => {
                        self.in_namespace(file, facts.names.get(*of), name, usage)
                    }
                    _ => {
                        let object = self.value(file, object, Usage::Read);
                        self.member(object, name, usage)
                    }
                };
                self.missed_names.extend(found.is_none().then_some(name));
                found?
            }
            Expr::ResultOf(callee) => match self.callable(file, callee) {
                Value::Type(space) => Value::Instance(space),
                Value::Function(id) => self.result(id),
                _ => Value::Unknown,
            },
            Expr::InstanceOf(of) => match self.value(file, of, Usage::Read) {
                Value::Type(space) | Value::Instance(space) => Value::Instance(space),
                value @ (Value::External | Value::Nothing | Value::Function(_)) => value,
                _ => Value::Unknown,
            },
            Expr::Either(a, b) => self.value(file, a, usage).or(self.value(file, b, usage)),
            Expr::Import(index) => {
                let module = *project.imports(file).get(index as usize)?;
                if module == Value::External {
                    self.missed_imports.push(facts.names.get(facts.imports[index as usize]));
                }
                module
            }
            Expr::Namespace(_) => Value::Unknown,
            Expr::RootModule => project.modules.root(file),
            Expr::ParentModule(of) => match self.value(file, of, Usage::Read) {
                Value::Module(id) => match self.space(id)?.parent {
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
                let base = self.space(id).and_then(|space| space.bases.first());
                base.map(|&base| self.value(id.file, base, Usage::Called))
            }
            value => Some(value),
        };
        called.unwrap_or(Value::Unknown)
    }

    /// The methods that run when a type is called, and whether that is sure.
    pub fn constructors(&mut self, id: SpaceId) -> (Vec<SymbolId>, bool) {
        let (project, rules) = (self.project, &self.facts(id.file).conventions);
        // A constructor with its type's name is not inherited.
        let words = rules.constructor_words.iter().chain([CONSTRUCTOR]);
        let (mut found, mut is_sure) = (Vec::new(), true);
        for word in words {
            let mut overloads = Vec::new();
            let extensions = project.extensions_of(Value::Type(id));
            for &space in std::iter::once(&id).chain(extensions) {
                for member in self.facts(space.file).members_named(space.space, word) {
                    if let Value::Function(it) = self.value(space.file, member.value, Usage::Called)
                    {
                        overloads.push(it);
                        is_sure &= space == id || word == CONSTRUCTOR;
                    }
                }
            }
            if overloads.is_empty()
                && word != CONSTRUCTOR
                && let Some(Value::Function(inherited)) = self.in_bases(id, word, Usage::Called)
            {
                overloads.push(inherited);
            }
            is_sure &= overloads.len() < 2;
            found.extend(overloads);
        }
        (found, is_sure)
    }

    fn space_value(&mut self, id: SpaceId) -> Option<Value> {
        Some(match self.space(id)?.kind {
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
        let (project, facts) = (self.project, self.facts(file));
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
        self.in_view(file, name, usage).unwrap_or_else(|| {
            self.missed_names.push(name);
            project.modules.package(file, name)
        })
    }

    pub fn in_files(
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
            Value::Unknown | Value::Nothing | Value::Getter(_) => None,
            Value::External => Some(Value::External),
            Value::Function(_) => self.in_extensions(object, name, usage),
            Value::Type(id) | Value::Instance(id) => self.in_space(id, name, usage),
            Value::Super(id) => self.in_bases(id, name, usage),
            Value::Module(id) => {
                let facts = self.facts(id.file);
                if id.space == 0 && facts.named(&facts.view.private).any(|own| own == name) {
                    return self.in_bases(id, name, usage);
                }
                let rules = &facts.conventions;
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

    pub fn own(&mut self, id: SpaceId, name: &'a str, usage: Usage) -> Option<Value> {
        let members = self.facts(id.file).members_named(id.space, name);
        usage.choose(members.iter().map(|member| self.named(id.file, member.value, usage)))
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
        let extensions = project.extensions_of(of);
        self.consulted.extend(of.file().into_iter().chain(extensions.iter().map(|id| id.file)));
        let is_plain = |id: &SpaceId| project.space(*id).is_some_and(|it| it.bases.is_empty());
        let among = |plain| extensions.iter().copied().filter(move |id| is_plain(id) == plain);
        [true, false]
            .into_iter()
            .find_map(|plain| usage.choose(among(plain).filter_map(|id| self.own(id, name, usage))))
            .or_else(|| usage.choose(among(false).filter_map(|id| self.in_bases(id, name, usage))))
    }

    /// A class takes a name from its first base that has it. A module's globs must agree.
    fn in_bases(&mut self, id: SpaceId, name: &'a str, usage: Usage) -> Option<Value> {
        let Space { kind, bases, .. } = self.space(id)?;
        let mut found = bases.iter().filter_map(|&base| {
            let base = Some(self.value(id.file, base, Usage::Read));
            self.member(base.filter(|base| *base != Value::External)?, name, usage)
        });
        if *kind == SpaceKind::Module { usage.choose(found) } else { found.next() }
    }
}
