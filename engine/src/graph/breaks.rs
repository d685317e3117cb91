//! Finds the callers that a change leaves behind.
//!
//! It takes the graph twice. Before the change, it notes each site that reaches a symbol which the
//! change removes or gives another head. After it, it asks what the same site reaches now. So a
//! caller whose import or arguments were mended too is not named.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::calls::CallGraph;
use super::evaluate::Evaluator;
use super::facts::{Expr, FileFacts, Site, SiteKind, Symbol};
use super::head::{Given, Verdict};
use super::paths::without_extension;
use super::resolve::LinkKind;
use super::value::{SymbolId, Usage, Value};

/// A file's facts before and after a change. The two have other paths where it moved.
pub struct ChangedFile {
    /// `None` for a new file.
    pub before: Option<Arc<FileFacts>>,
    /// `None` for a deleted file.
    pub after: Option<Arc<FileFacts>>,
}

/// A symbol that is gone or has another head, with the places that still expect the old one.
#[derive(Debug)]
pub struct Break {
    /// Its qualified name.
    pub name: String,
    /// Whether it is gone.
    pub is_gone: bool,
    /// The sure ones come first.
    pub callers: BTreeSet<LeftBehind>,
}

/// A place that a change has broken.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LeftBehind {
    /// Whether it is only perhaps broken.
    pub is_guess: bool,
    /// Its file.
    pub path: String,
    /// Its line after the change, from 1.
    pub line: u32,
}

/// A site that reached a suspect symbol before the change.
pub struct Exposed {
    home: Arc<FileFacts>,
    symbol: u32,
    caller: Arc<FileFacts>,
    site: u32,
    is_guess: bool,
}

impl ChangedFile {
    /// The indexes of the old symbols whose callers the change may break.
    fn suspects(&self) -> Vec<u32> {
        let Some(before) = &self.before else { return Vec::new() };
        let after = self.after.iter().filter(|after| after.path == before.path);
        let after: Vec<_> = after.flat_map(|after| &after.symbols).collect();
        let mut unmatched: BTreeMap<&str, Vec<&Symbol>> = BTreeMap::new();
        after.iter().for_each(|&new| unmatched.entry(&new.name).or_default().push(new));
        let rules = &before.conventions;
        let mut suspects = Vec::new();
        for (index, old) in (0..).zip(&before.symbols).filter(|(_, old)| old.kind != "module") {
            let is_alike = |new: &&Symbol| match rules.has_parameters {
                true => new.head == old.head,
                false => new.signature == old.signature,
            };
            let alike = unmatched.entry(&old.name).or_default();
            match alike.iter().position(is_alike) {
                Some(at) => drop(alike.swap_remove(at)),
                None => suspects.push(index),
            }
        }
        // A type that gains a constructor may need arguments now.
        for new in unmatched.into_values().flatten() {
            let Some((owner, name)) = new.name.rsplit_once('.') else { continue };
            let is_constructor =
                rules.constructor_words.has(name) || owner.rsplit('.').next() == Some(name);
            if is_constructor && before.symbols.iter().all(|it| it.name != new.name) {
                suspects.extend(
                    before.symbols.iter().position(|it| it.name == owner).map(|it| it as u32),
                );
            }
        }
        suspects
    }

    /// The short names of the symbols that are gone, or whose new head may break a call.
    pub fn suspect_names(&self) -> Vec<&str> {
        let Some(before) = &self.before else { return Vec::new() };
        let rules = &before.conventions;
        let keeps_calls = |old: &&Symbol| {
            let after = self.after.iter().filter(|after| after.path == before.path);
            after.flat_map(|after| &after.symbols).any(|new| {
                (new.name == old.name && new.is_function() && rules.has_parameters)
                    && new.head.takes_all_of(&old.head, rules)
            })
        };
        let suspects = self.suspects().into_iter().map(|index| &before.symbols[index as usize]);
        suspects.filter(|old| !keeps_calls(old)).map(Symbol::short_name).collect()
    }
}

impl CallGraph {
    /// In the graph from before a change, the sites that it may break.
    pub fn exposed_to(&self, changed: &[ChangedFile]) -> Vec<Exposed> {
        let mut exposed = Vec::new();
        for change in changed {
            let Some(home) = &change.before else { continue };
            let Some(file) = self.index.file_at(&home.path) else { continue };
            let suspects = BTreeSet::from_iter(change.suspects());
            let mut add = |symbol, caller: u32, site, is_guess| {
                let (home, caller) = (Arc::clone(home), Arc::clone(&self.files()[caller as usize]));
                exposed.push(Exposed { home, symbol, caller, site, is_guess });
            };
            for &caller in &self.dependents[file as usize] {
                for reach in &self.resolved[caller as usize].reaches {
                    if reach.target.file == file && suspects.contains(&reach.target.symbol) {
                        add(
                            reach.target.symbol,
                            caller,
                            reach.site,
                            reach.kind == LinkKind::Candidate,
                        );
                    }
                }
            }
            for symbol in suspects {
                for (caller, site) in self.unlisted_sites(SymbolId { file, symbol }) {
                    add(symbol, caller, site, true);
                }
            }
        }
        exposed
    }

    /// In the graph from after the change, those of the sites that it did break.
    pub fn left_behind(&self, changed: &[ChangedFile], exposed: &[Exposed]) -> Vec<Break> {
        let moves =
            changed.iter().filter_map(|it| Some((&it.before.as_ref()?.path, it.after.as_ref())));
        let moves: BTreeMap<_, _> = moves.collect();
        let (mut breaks, mut named) = (BTreeMap::new(), BTreeSet::new());
        let mut exposed: Vec<_> = exposed.iter().collect();
        exposed.sort_by_key(|it| it.is_guess);
        for old in exposed {
            let now = moves.get(&old.caller.path).copied().unwrap_or(Some(&old.caller));
            let Some(file) = now.and_then(|now| self.index.file_at(&now.path)) else { continue };
            let facts = self.index.facts(file);
            for number in old.counterparts(facts) {
                let (verdict, is_gone) = self.judge(old, file, number);
                // A class and its constructor go together, and the class comes first.
                if verdict == Verdict::Fine || !named.insert((file, number)) {
                    continue;
                }
                let name = &old.symbol().name;
                let entry = breaks.entry((&old.home.path, old.symbol, is_gone));
                let callers = BTreeSet::new();
                entry.or_insert(Break { name: name.clone(), is_gone, callers }).callers.insert(
                    LeftBehind {
                        is_guess: old.is_guess || verdict == Verdict::Perhaps,
                        path: facts.path.clone(),
                        line: facts.sites[number as usize].line,
                    },
                );
            }
        }
        breaks.into_values().collect()
    }

    /// What has become of a site, and whether that is because its symbol is gone.
    fn judge(&self, old: &Exposed, file: u32, number: u32) -> (Verdict, bool) {
        let site = &self.index.facts(file).sites[number as usize];
        let reaches = self.resolved[file as usize].of(number);
        let home = self.index.file_at(&old.home.path);
        let namesakes = home.into_iter().flat_map(|file| {
            let symbols = (0..).zip(&self.index.facts(file).symbols);
            symbols
                .filter(|it| it.1.name == old.symbol().name)
                .map(move |it| SymbolId { file, symbol: it.0 })
        });
        // What it surely reaches now, with a type's constructors. Otherwise its old target's overloads.
        let mut targets: Vec<_> = match reaches.first() {
            Some(first) if first.kind != LinkKind::Candidate => {
                reaches.iter().map(|it| it.target).collect()
            }
            _ => namesakes.collect(),
        };
        if targets.is_empty() {
            let is_lost = old.is_guess || self.misses(old, file, site);
            return (if is_lost { Verdict::Broken } else { Verdict::Fine }, true);
        }
        if targets.len() > 1 {
            targets.retain(|&id| self.index.symbol(id).is_function());
        }
        let verdicts = targets.iter().map(|&target| self.fit(old, file, site, target));
        let is_gone = targets.iter().all(|&id| !self.index.symbol(id).is_function());
        (verdicts.min().unwrap_or(Verdict::Fine), is_gone && old.symbol().is_function())
    }

    /// Whether a site now looks for the old symbol, or for its file, and finds nothing.
    fn misses(&self, old: &Exposed, file: u32, site: &Site) -> bool {
        let mut evaluator = Evaluator::new(&self.index);
        match site.kind {
            SiteKind::Call => evaluator.callable(file, site.expr),
            _ => evaluator.named(file, site.expr, Usage::Read),
        };
        let own = self.index.facts(file).names.get(site.name);
        let is_sought = |name: &&str| {
            let mut names =
                old.symbol().name.split('.').chain([own, &old.home.conventions.default_member]);
            names.any(|it| it == *name)
        };
        let is_its_file = |specifier: &&str| {
            let is_mark = |it: char| !it.is_alphanumeric() && it != '_';
            let mut names = without_extension(&old.home.path).split(is_mark);
            names.any(|name| specifier.rsplit(is_mark).next() == Some(name))
        };
        evaluator.missed_names.iter().any(is_sought)
            || self.index.file_at(&old.home.path).is_none()
                && evaluator.missed_imports.iter().any(is_its_file)
    }

    fn fit(&self, old: &Exposed, file: u32, site: &Site, target: SymbolId) -> Verdict {
        let (was, now) = (old.symbol(), self.index.symbol(target));
        let (facts, rules) = (self.index.facts(file), &old.home.conventions);
        let is_untouched = site.fingerprint == old.site().fingerprint;
        if site.kind == SiteKind::Mention || site.kind == SiteKind::Use && !was.is_function() {
            return Verdict::Fine;
        } else if !rules.has_parameters {
            let is_broken = is_untouched && was.signature != now.signature;
            return if is_broken { Verdict::Broken } else { Verdict::Fine };
        } else if was.head == now.head && was.is_function() == now.is_function() {
            return Verdict::Fine;
        }
        let is_on_type = match facts.exprs.get(site.expr as usize) {
            Some(&Expr::Member(object, _)) => {
                matches!(
                    Evaluator::new(&self.index).value(file, object, Usage::Read),
                    Value::Type(_)
                )
            }
            _ => false,
        };
        let given = site.arguments.map(|arguments| Given {
            positional: usize::from(arguments.positional)
                .saturating_sub(usize::from(is_on_type && now.head.has_receiver)),
            keywords: &facts.keywords[arguments.first_keyword as usize..]
                [..arguments.keywords.into()],
        });
        let fits = given.map(|given| now.head.fits(given));
        match (was.is_function(), now.is_function()) {
            // A type with no constructor may have one made for it.
            (true, false) if fits == Some(false) => Verdict::Perhaps,
            (true, true) | (false, false) if is_untouched => {
                now.head.judge(&was.head, given, rules)
            }
            _ if fits == Some(false) => Verdict::Broken,
            _ => Verdict::Fine,
        }
    }
}

impl Exposed {
    fn symbol(&self) -> &Symbol {
        &self.home.symbols[self.symbol as usize]
    }

    fn site(&self) -> &Site {
        &self.caller.sites[self.site as usize]
    }

    /// The sites that stand for this one in its file's new facts: those that spell the same in the
    /// same function, or in any function that is new.
    fn counterparts(&self, now: &FileFacts) -> Vec<u32> {
        if std::ptr::eq(now, &*self.caller) {
            return vec![self.site];
        }
        let spelling = |facts: &'_ FileFacts, site: &Site| {
            let name = |id| facts.names.get(id).to_owned();
            (site.kind, name(site.name), site.receiver.map(name))
        };
        let function = |facts: &FileFacts, site: &Site| {
            facts
                .symbols
                .get(site.from as usize)
                .filter(|it| it.is_function())
                .map(|it| it.name.clone())
        };
        let (own, own_function) =
            (spelling(&self.caller, self.site()), function(&self.caller, self.site()));
        let alike = (0..).zip(&now.sites).filter(|(_, site)| {
            now.names.get(site.name) == own.1 && spelling(now, site) == own && {
                let function = function(now, site);
                let is_new = |name: &String| self.caller.symbols.iter().all(|it| it.name != *name);
                function == own_function || function.as_ref().is_some_and(is_new)
            }
        });
        alike.map(|(number, _)| number).collect()
    }
}
