//! Says what each site of one file reaches.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::evaluate::Evaluator;
use super::facts::{Expr, IndexedCall, Site, SiteKind, Space, SpaceKind};
use super::index::Index;
use super::value::{SpaceId, SymbolId, Usage, Value};
use super::view::letters;
use crate::text;

/// Every namesake of every `get` would make a graph grow with the square of its project.
const MOST_CANDIDATES: usize = 8;
/// Of the symbols that share a name, only this many on each side of the caller are ranked.
const NEIGHBOURS: usize = 32;

/// How one symbol reaches another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LinkKind {
    /// Scopes, imports and types lead from a call to it.
    Call,
    /// It is passed on or read, and not called there.
    Use,
    /// Only the name matches. The likeliest comes first.
    Candidate,
    /// It is imported, or names a type. This is no edge of the graph.
    Mention,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Reach {
    pub site: u32,
    pub target: SymbolId,
    pub kind: LinkKind,
}

#[derive(Debug, Default, PartialEq)]
pub(super) struct Resolved {
    /// By site.
    pub reaches: Vec<Reach>,
    /// Each site that has more candidates than are kept, with how many more.
    pub cuts: Vec<(u32, u32)>,
    /// The files that it rests on, sorted.
    pub consulted: Vec<u32>,
}

impl Resolved {
    pub fn of(&self, site: u32) -> &[Reach] {
        let [start, end] =
            [site, site + 1].map(|at| self.reaches.partition_point(|it| it.site < at));
        &self.reaches[start..end]
    }
}

#[derive(Default)]
struct Targets {
    kept: Vec<(SymbolId, LinkKind)>,
    omitted: usize,
}

pub(super) fn resolve(index: &Index, file: u32) -> Resolved {
    let facts = index.facts(file);
    let mentioned = facts.names.iter().collect();
    let mut resolver = Resolver { evaluator: Evaluator::new(index), file, mentioned };
    let (mut resolved, mut known) = (Resolved::default(), FxHashMap::default());
    let indexed = facts.indexed.as_deref().unwrap_or_default();
    for (number, site) in (0..).zip(&facts.sites) {
        let exact =
            indexed.binary_search_by_key(&(site.line, site.column), |it| (it.line, it.column));
        let exact = exact.ok().and_then(|at| resolver.indexed(&indexed[at]));
        let Targets { kept, omitted } = exact.as_ref().unwrap_or_else(|| {
            let key = (site.kind, site.expr, site.name, site.receiver);
            known.entry(key).or_insert_with(|| resolver.targets(site))
        });
        resolved.reaches.extend(kept.iter().map(|&(target, kind)| Reach {
            site: number,
            target,
            kind,
        }));
        resolved.cuts.extend((*omitted > 0).then_some((number, *omitted as u32)));
    }
    let mut evaluator = resolver.evaluator;
    extended(&mut evaluator, file);
    evaluator.consulted.extend(resolved.reaches.iter().map(|reach| reach.target.file));
    resolved.consulted = evaluator.consulted.into_iter().collect();
    resolved.consulted.sort_unstable();
    resolved.reaches.shrink_to_fit();
    resolved
}

/// What each extension in `file` adds its members to.
pub(super) fn extended(evaluator: &mut Evaluator<'_>, file: u32) -> Vec<(Value, SpaceId)> {
    let spaces = (0..).zip(&evaluator.facts(file).spaces);
    let extended = spaces.filter_map(|(space, own)| {
        let SpaceKind::Extension(of) = own.kind else { return None };
        let value = match evaluator.value(file, of, Usage::Read) {
            Value::Type(id) | Value::Instance(id) => Value::Type(id),
            function @ Value::Function(_) => function,
            _ => return None,
        };
        Some((value, SpaceId { file, space }))
    });
    extended.collect()
}

struct Resolver<'a> {
    evaluator: Evaluator<'a>,
    file: u32,
    mentioned: FxHashSet<&'a str>,
}

impl Resolver<'_> {
    fn targets(&mut self, site: &Site) -> Targets {
        let (index, file) = (self.evaluator.project, self.file);
        let only = |id, kind| Targets { kept: vec![(id, kind)], omitted: 0 };
        if site.kind != SiteKind::Call {
            let kind = if site.kind == SiteKind::Use { LinkKind::Use } else { LinkKind::Mention };
            return match self.evaluator.named(file, site.expr, Usage::Read) {
                Value::Getter(id) => only(id, LinkKind::Use),
                Value::Function(id) => only(id, kind),
                Value::Type(id) => self.symbol_of(id).map(|id| only(id, kind)).unwrap_or_default(),
                _ => Targets::default(),
            };
        }
        match (
            self.evaluator.callable(file, site.expr),
            index.facts(file).exprs.get(site.expr as usize),
        ) {
            (Value::Function(id), _) => only(id, LinkKind::Call),
            (Value::Type(id), _) => self.construction(id),
            (Value::Unknown, Some(Expr::Member(..))) => self.candidates(site, true),
            (Value::Unknown, Some(Expr::Free(..) | Expr::Either(..))) => {
                self.candidates(site, false)
            }
            _ => Targets::default(),
        }
    }

    fn symbol_of(&mut self, id: SpaceId) -> Option<SymbolId> {
        Some(SymbolId { file: id.file, symbol: self.evaluator.space(id)?.symbol? })
    }

    /// A call of a type reaches the type, and then its constructor.
    fn construction(&mut self, id: SpaceId) -> Targets {
        let (constructors, is_sure) = self.evaluator.constructors(id);
        let kind = if is_sure { LinkKind::Call } else { LinkKind::Candidate };
        let own = self.symbol_of(id).map(|own| (own, LinkKind::Call));
        let kept = own.into_iter().chain(constructors.into_iter().map(|it| (it, kind))).collect();
        Targets { kept, omitted: 0 }
    }

    /// `None` where the targets have gone since the index was made.
    fn indexed(&mut self, call: &IndexedCall) -> Option<Targets> {
        let kind = if call.is_guess { LinkKind::Candidate } else { LinkKind::Call };
        let mut kept = Vec::new();
        for (path, name) in &call.targets {
            let Some(file) = self.evaluator.project.file_at(path) else { continue };
            let facts = self.evaluator.facts(file);
            // Of several overloads, the last has the body.
            let Some(symbol) = facts.symbols.iter().rposition(|it| it.name == *name) else {
                continue;
            };
            let reached = self.call_of(SymbolId { file, symbol: symbol as u32 });
            kept.extend(reached.into_iter().map(|(id, own)| (id, own.max(kind))));
        }
        (call.targets.is_empty() || !kept.is_empty()).then_some(Targets { kept, omitted: 0 })
    }

    fn candidates(&mut self, site: &Site, is_member: bool) -> Targets {
        let index = self.evaluator.project;
        let facts = index.facts(self.file);
        let alike = index.namesakes(self.file, facts.names.get(site.name));
        let middle = alike.partition_point(|id| index.facts(id.file).path < facts.path);
        let near = alike.iter().skip(middle.saturating_sub(NEIGHBOURS)).take(2 * NEIGHBOURS);
        let far = alike.len() - near.len();
        let is_method = |id: &SymbolId| index.symbol(*id).kind == "method";
        let may_be_method = is_member || facts.conventions.sees_members;
        let mut ranked: Vec<_> =
            near.copied().filter(|id| may_be_method || !is_method(id)).collect();
        let receiver = site.receiver.map(|receiver| facts.names.get(receiver));
        ranked.sort_by_cached_key(|id| {
            let owner = index.symbol(*id).name.rsplit('.').nth(1);
            let path = &index.facts(id.file).path;
            Reverse((
                owner.zip(receiver).is_some_and(|(owner, it)| letters(owner).eq(letters(it))),
                is_method(id) == is_member,
                owner.is_some_and(|owner| self.mentioned.contains(owner)),
                text::common_prefix(path.as_bytes(), facts.path.as_bytes()),
            ))
        });
        let omitted = far + ranked.len().saturating_sub(MOST_CANDIDATES);
        let mut kept = Vec::new();
        for id in ranked.into_iter().take(MOST_CANDIDATES) {
            kept.extend(self.call_of(id).into_iter().map(|(id, _)| (id, LinkKind::Candidate)));
        }
        // Where a constructor has its type's name, it is a namesake too.
        let mut seen = FxHashSet::default();
        kept.retain(|(id, _)| seen.insert(*id));
        Targets { kept, omitted }
    }

    /// What a sure call of a symbol reaches.
    fn call_of(&mut self, id: SymbolId) -> Vec<(SymbolId, LinkKind)> {
        let facts = self.evaluator.facts(id.file);
        let is_its =
            |space: &Space| space.kind == SpaceKind::Class && space.symbol == Some(id.symbol);
        match facts.spaces.iter().position(is_its) {
            Some(space) => self.construction(SpaceId { file: id.file, space: space as u32 }).kept,
            None => vec![(id, LinkKind::Call)],
        }
    }
}
